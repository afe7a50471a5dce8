extends GutTest
## The yard's press, and its pair of cars with zones and without.

const Comparison := preload("res://crashes/comparison.gd")
const FreeDrive := preload("res://play/free_drive.gd")
const Garage := preload("res://vehicles/garage.gd")
const Press := preload("res://stage/press.gd")
const Stage := preload("res://stage/stage.gd")
const Yard := preload("res://play/yard.gd")

const NOSE := Vector3(0, 0.5, 2.3)
const ROOF := Vector3(0, 1.4, -0.3)

var _stage


func before_all():
	_stage = Stage.new()
	add_child(_stage)


func after_all():
	_stage.free()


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
