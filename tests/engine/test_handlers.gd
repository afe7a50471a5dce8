extends "res://tests/support/deformer_test.gd"
## What a signal's handler may do.


func test_a_handler_may_call_back_into_the_deformer():
	var seen := []
	deformer.dented.connect(
		func(_point, _direction, _depth, _other):
			seen.append(door_depth(car))
			deformer.repair()
	)
	var added := hit(car)
	assert_almost_eq(seen[0], added, 0.001)
	assert_eq(Rig.worst(car), 0.0)


func test_handlers_that_feed_each_other_are_stopped():
	deformer.repaired.connect(deformer.repair)
	deformer.repair()
	assert_engine_error("signals in a row")
	assert_gt(hit(car), 0.2)


func test_a_handler_may_free_the_body_in_mid_crash():
	for method in ["queue_free", "free"]:
		var wall := rig.wall(3.0)
		var doomed := rig.car(Vector3.ZERO, Vector3.BACK * 15.0)
		Rig.deformer_of(doomed).dented.connect(Callable(doomed, method).unbind(4))
		await rig.run(0.5)
		assert_false(is_instance_valid(doomed), method)
		wall.free()
	# Godot says this of any node that `free` destroys while it emits.
	assert_engine_error("while a signal is being emitted")


func test_a_collider_may_be_freed_in_mid_crash():
	var wall := rig.wall(3.0)
	var crasher := rig.car(Vector3.ZERO, Vector3.BACK * 15.0)
	while Rig.nose_depth(crasher) == 0.0:
		await get_tree().process_frame
	wall.free()
	await rig.run(0.2)
	assert_eq(Rig.dents(crasher).size(), 1)
	assert_null(Rig.dents(crasher)[0].other)
