extends "res://tests/support/deformer_test.gd"
## The totals and the debugger's monitors, and the uploads that they count.


## What `work` and the frames after it add to the totals.
func added_by(work: Callable, frames := 3) -> Dictionary:
	await wait_process_frames(2)
	var added := Crushform.get_totals()
	work.call()
	await wait_process_frames(frames)
	for key in added:
		added[key] = Crushform.get_totals()[key] - added[key]
	return added


func test_a_hit_shows_in_the_monitors_and_then_leaves_them():
	var monitors := ["Solve ms", "Events", "Uploaded bytes", "Sent bytes", "Received bytes"]
	var is_busy := func(monitor):
		return Performance.get_custom_monitor("Crushform/%s per second" % monitor) > 0.0
	await wait_process_frames(2)
	monitors.map(is_busy)
	await added_by(hit.bind(car))
	assert_eq(monitors.map(is_busy), [true, true, true, false, false])
	await wait_process_frames(2)
	assert_eq(monitors.filter(is_busy), [])


func test_any_number_of_hits_in_a_frame_make_one_upload():
	var one := await added_by(hit.bind(car))
	var five := await added_by(func(): [4.0, 5.0, 6.0, 7.0, 8.0].map(func(speed): hit(car, speed)))
	assert_eq([one.events, five.events], [1, 5])
	assert_gt(one.solve_usec, 0)
	assert_gt(one.uploaded_bytes, 8 * 4000)
	assert_eq(five.uploaded_bytes, one.uploaded_bytes)


func test_a_hidden_body_uploads_nothing_until_it_is_shown():
	car.hide()
	assert_eq((await added_by(hit.bind(car))).uploaded_bytes, 0)
	assert_gt((await added_by(car.show)).uploaded_bytes, 0)


func test_a_wreck_at_rest_does_no_work():
	hit(car)
	deformer.add_dirt(CrushformDeformer.DIRT_MUD, 0.5)
	assert_eq((await added_by(func(): pass, 90)).values(), [0, 0, 0, 0, 0])
