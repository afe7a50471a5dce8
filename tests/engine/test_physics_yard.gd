extends GutTest

const Comparison := preload("res://crashes/comparison.gd")
const FreeDrive := preload("res://play/free_drive.gd")
const Garage := preload("res://vehicles/garage.gd")
const Press := preload("res://stage/press.gd")
const Stage := preload("res://stage/stage.gd")
const Trial := preload("res://crashes/trial.gd")
const Yard := preload("res://play/yard.gd")

const LEFT_DOOR := Vector3(0.9, 0.57, 0)
const BEHIND_FRONT_WHEEL := Vector3(0.9, 0.3, 0.8)
const NOSE := Vector3(0, 0.5, 2.3)
const ROOF := Vector3(0, 1.4, -0.3)
const MUD := CrushformDeformer.DIRT_MUD

var _stage


func before_all():
	_stage = Stage.new()
	add_child(_stage)


func after_all():
	_stage.free()


func test_grinding_the_long_wall_throws_sparks_from_that_side_until_the_car_leaves():
	var car = _player()
	var heading = Basis(Vector3.UP, -0.08)
	var beside = Yard.LONG_WALL_AT + Vector3(Yard.LONG_WALL_SIZE.z / 2 + 1.2, 0, -30)
	car.place(Transform3D(heading, beside), heading.z * 15)
	await wait_physics_frames(2)
	assert_false(car.effects.has_node("Sparks"))
	car.constant_force = Vector3.LEFT * 4000
	await wait_physics_frames(40)
	var shower = car.effects.get_node("Sparks")
	for tick in 20:
		await get_tree().physics_frame
		assert_true(shower.emitting, "between reports too")
	assert_almost_eq(car.to_local(shower.global_position).x, -0.9, 0.1)
	assert_gt((shower.global_basis * shower.direction).normalized().z, 0.8)
	car.place(Transform3D.IDENTITY)
	await wait_physics_frames(30)
	assert_false(shower.emitting)


func test_each_patch_soils_the_car_and_neither_bumps_nor_scrapes_it():
	var car = _player()
	watch_signals(car.deformer)
	var places = Yard.PATCHES_AT.merged({"wet": Yard.PUDDLE_AT})
	for kind in places:
		var length = Yard.PUDDLE_SIZE.y if kind == "wet" else Yard.PATCH_SIZE.y
		var start = places[kind] + Vector3.FORWARD * (length / 2 + 3)
		car.place(Transform3D(Basis.IDENTITY, start), Vector3.BACK * 15)
		car.deformer.wash()
		var jolt = 0.0
		for tick in 70:
			await get_tree().physics_frame
			jolt = maxf(jolt, absf(car.position.y))
		assert_lt(jolt, 0.01, kind)
		assert_gt(car.deformer.get_dirt_at(BEHIND_FRONT_WHEEL, Trial.DIRT[kind]), 0.02, kind)
	assert_signal_not_emitted(car.deformer, "dented")
	assert_signal_not_emitted(car.deformer, "scraped")


func test_the_car_wash_cleans_a_car_that_rolls_through():
	var car = _player()
	car.place(Transform3D(Basis.IDENTITY, Yard.WASH_AT + Vector3.FORWARD * 7), Vector3.BACK * 4)
	car.deformer.add_dirt(MUD, 1.0)
	assert_gt(car.deformer.get_dirt_at(LEFT_DOOR, MUD), 0.9)
	await wait_physics_frames(240)
	assert_lt(car.deformer.get_dirt_at(LEFT_DOOR, MUD), 0.05)
	assert_eq(car.deformer.get_wear_at(LEFT_DOOR), 0.0)


func test_wash_and_repair_each_have_a_key_and_a_button():
	var car = _player()
	await wait_physics_frames(2)
	for events in [[_key(KEY_F), _key(KEY_R)], [_button(JOY_BUTTON_B), _button(JOY_BUTTON_X)]]:
		car.deformer.apply_scrape(car.to_global(LEFT_DOOR), Vector3.BACK * 10, 0.1)
		car.deformer.add_dirt(MUD, 1.0)
		await _tap(events[0])
		assert_eq(car.deformer.get_dirt_at(LEFT_DOOR, MUD), 0.0)
		assert_gt(car.deformer.get_wear_at(LEFT_DOOR), 0.0)
		car.deformer.add_dirt(MUD, 1.0)
		await _tap(events[1])
		assert_eq(car.deformer.get_wear_at(LEFT_DOOR), 0.0)
		assert_gt(car.deformer.get_dirt_at(LEFT_DOOR, MUD), 0.9)


func test_each_scripted_trial_leaves_its_mark_and_no_dent():
	for trial_name in Trial.NAMES:
		var trial = Trial.new(trial_name, Garage.new())
		add_child(trial)
		watch_signals(trial.car.deformer)
		await trial.run()
		assert_true(trial.has_left_mark, trial_name + ": " + trial.finding)
		assert_signal_not_emitted(trial.car.deformer, "dented")
		remove_child(trial)
		autofree(trial)


func test_a_trial_on_a_car_that_takes_no_marks_says_so():
	for trial_name in ["scrape", "mud"]:
		var trial = Trial.new(trial_name, Garage.new())
		trial.car.deformer.profile = CrushformProfile.new()
		trial.car.deformer.profile.dents = false
		trial.car.deformer.profile.dirt = false
		add_child(trial)
		await trial.run()
		assert_false(trial.has_left_mark, trial_name)
		remove_child(trial)
		autofree(trial)


func test_the_press_flattens_a_car_that_stops_under_it_once_and_the_car_drives_out():
	var drive = _drive()
	var car = drive.player
	var press = drive.yard.press
	watch_signals(car.deformer)
	watch_signals(press)
	car.place(Transform3D(Basis.IDENTITY, Yard.PRESS_AT + Vector3.FORWARD * 5), Vector3.BACK * 10)
	await wait_physics_frames(70)
	assert_false(press.is_running(), "a car may drive through")
	car.place(Transform3D(Basis.IDENTITY, Yard.PRESS_AT))
	await wait_seconds(7.0)
	assert_signal_emit_count(press, "finished", 1)
	assert_false(press.is_running())
	assert_between(car.deformer.get_displacement_at(ROOF).y, -0.61, -0.35)
	assert_signal_not_emitted(car.deformer, "dented")
	assert_almost_eq(car.position, Yard.PRESS_AT, Vector3(0.4, 0.1, 0.6))
	Input.action_press("accelerate")
	await wait_seconds(2.0)
	Input.action_release("accelerate")
	assert_gt(car.position.z, Yard.PRESS_AT.z + Press.PLATE.z)


func test_the_pair_meets_its_wall_together_and_the_crumple_zone_gives_more():
	var drive = _drive()
	drive.act("crash_pair")
	assert_same(drive.player, drive.fleet.zoned)
	await wait_seconds(1.2)
	var plain = drive.fleet.plain.deformer.get_displacement_at(NOSE).length()
	assert_between(plain, 0.2, 0.35)
	assert_gt(drive.fleet.zoned.deformer.get_displacement_at(NOSE).length(), plain * 1.5)
	assert_eq(drive.fleet.zoned.deformer.get_warnings(), PackedStringArray())
	drive.act("crash_pair")
	assert_eq(drive.fleet.plain.deformer.get_displacement_at(NOSE), Vector3.ZERO)


func test_each_scripted_comparison_shows_the_zones_and_says_so_if_there_are_none():
	for trial_name in Comparison.NAMES:
		for has_zones in [true, false]:
			var comparison = Comparison.new(trial_name, Garage.new())
			if not has_zones:
				comparison.zoned.deformer.profile = null
			add_child(comparison)
			await comparison.run()
			assert_eq(comparison.has_left_mark, has_zones, comparison.finding)
			remove_child(comparison)
			autofree(comparison)


func _drive():
	return add_child_autofree(FreeDrive.new(Garage.new(), Garage.new()))


func _player():
	return _drive().player


func _key(key):
	var event = InputEventKey.new()
	event.physical_keycode = key
	return event


func _button(button):
	var event = InputEventJoypadButton.new()
	event.button_index = button
	return event


func _tap(event):
	for pressed in [true, false]:
		var change = event.duplicate()
		change.pressed = pressed
		Input.parse_input_event(change)
	Input.flush_buffered_events()
	await wait_physics_frames(1)
