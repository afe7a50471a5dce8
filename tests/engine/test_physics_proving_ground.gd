extends GutTest

const Crash := preload("res://crashes/crash.gd")
const FreeDrive := preload("res://play/free_drive.gd")
const Garage := preload("res://vehicles/garage.gd")
const Stage := preload("res://stage/stage.gd")
const Yard := preload("res://play/yard.gd")

## Far from the wall, the pole and the parked cars.
const OPEN_GROUND := Transform3D(Basis.IDENTITY, Vector3(200, 0, 0))

var _stage


func before_all():
	_stage = Stage.new()
	add_child(_stage)


func after_all():
	_stage.free()


func test_the_keys_accelerate_brake_and_reverse_without_a_dent():
	var car = _player(OPEN_GROUND)
	await _hold([KEY_W], 180)
	assert_between(car.forward_speed(), 12.0, 20.0)
	await _hold([KEY_S], 210)
	assert_between(car.forward_speed(), -12.0, -3.0)
	assert_almost_eq(car.position.x, OPEN_GROUND.origin.x, 0.1)
	assert_signal_not_emitted(car.deformer, "dented")


func test_a_gamepad_drives_and_steers_right():
	var car = _player(OPEN_GROUND)
	_push_sticks(1.0)
	await wait_physics_frames(60)
	_push_sticks(0.0)
	assert_gt(car.forward_speed(), 3.0)
	assert_lt(car.rotation.y, -0.3)


func test_full_lock_at_speed_turns_left_and_never_tips_the_car():
	var car = _player(OPEN_GROUND, Vector3(0, 0, 35))
	await _hold([KEY_W, KEY_A], 90)
	assert_gt(car.rotation.y, 0.25)
	for keys in [[KEY_D], [KEY_A], [KEY_D, KEY_SPACE], [KEY_A, KEY_SPACE]]:
		await _hold(keys, 40)
		assert_gt(car.basis.y.y, 0.98)
	assert_signal_not_emitted(car.deformer, "dented")


func test_the_handbrake_stops_the_car():
	var car = _player(OPEN_GROUND, Vector3(0, 0, 6))
	await _hold([KEY_SPACE], 120)
	assert_almost_eq(car.forward_speed(), 0.0, 0.1)


func test_the_springs_take_a_half_metre_drop_and_settle_level():
	var car = _player(OPEN_GROUND.translated(Vector3.UP * 0.5))
	var lowest = INF
	for tick in 120:
		await get_tree().physics_frame
		lowest = minf(lowest, car.position.y + car.bounds.position.y)
	assert_gt(lowest, 0.05)
	assert_almost_eq(car.position.y, 0.0, 0.01)
	assert_signal_not_emitted(car.deformer, "dented")


func test_driving_into_the_wall_dents_and_the_keys_repair_and_reset():
	var car = _player(Transform3D(Basis.IDENTITY, Yard.WALL_AT + Vector3.FORWARD * 10))
	await _hold([KEY_W], 130)
	var nose = Vector3(0, 0.5, 2.3)
	assert_gt(car.deformer.get_displacement_at(nose).length(), 0.1)
	await _hold([KEY_R, KEY_BACKSPACE], 2)
	assert_eq(car.deformer.get_displacement_at(nose), Vector3.ZERO)
	assert_almost_eq(car.position, Vector3.ZERO, Vector3.ONE * 0.05)


func test_each_scripted_crash_dents_every_car_where_it_was_aimed():
	var garage = Garage.new()
	for crash_name in Crash.NAMES:
		var crash = Crash.new(crash_name, garage, garage)
		add_child(crash)
		await crash.run()
		for car in crash.cars:
			var spot = crash.worst_spots.get(car, Vector3.ZERO)
			if crash_name in ["side_pole", "t_bone"] and car == crash.cars[0]:
				assert_gt(spot.x, 0.6, crash_name)
			else:
				assert_gt(spot.z, 1.8, crash_name)
		remove_child(crash)
		autofree(crash)


func _player(where, velocity = Vector3.ZERO):
	var car = add_child_autofree(FreeDrive.new(Garage.new(), Garage.new())).player
	car.place(where, velocity)
	watch_signals(car.deformer)
	return car


func _hold(keys, ticks):
	_press(keys, true)
	await wait_physics_frames(ticks)
	_press(keys, false)


func _press(keys, pressed):
	for key in keys:
		var event = InputEventKey.new()
		event.physical_keycode = key
		event.pressed = pressed
		Input.parse_input_event(event)
	Input.flush_buffered_events()


func _push_sticks(amount):
	for axis in [JOY_AXIS_TRIGGER_RIGHT, JOY_AXIS_LEFT_X]:
		var event = InputEventJoypadMotion.new()
		event.device = 1
		event.axis = axis
		event.axis_value = amount
		Input.parse_input_event(event)
	Input.flush_buffered_events()
