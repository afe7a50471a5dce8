extends GutTest

const CrashSetup := preload("res://crashes/crash_setup.gd")
const Garage := preload("res://vehicles/garage.gd")
const Lab := preload("res://lab/lab.gd")
const Stage := preload("res://stage/stage.gd")

var lab: Lab


func before_each():
	add_child_autofree(Stage.new())
	var garage := Garage.new()
	lab = add_child_autofree(Lab.new(garage, garage))


func test_the_instruments_measure_a_known_stop():
	lab.start("wall", 72.0)
	lab.setup.obstacle.free()
	var car = lab.setup.cars[0]
	while lab.recorder == null or lab.recorder.seconds < 0.0:
		await get_tree().physics_frame
	car.constant_force = Vector3.FORWARD * car.mass * 20.0 * 9.81
	while car.linear_velocity.z > -4.0:
		await get_tree().physics_frame
	car.constant_force = Vector3.ZERO
	await _end_of_crash()
	var figures = lab.recorder.figures
	assert_almost_eq(figures.peak_g, 20.0, 0.5)
	assert_almost_eq(figures.stop_msec, 1000.0 * 20.0 / 196.2, 3.0)
	assert_almost_eq(figures.greatest_crush, 20.0 * 20.0 / 2.0 / 196.2, 0.04)
	assert_almost_eq(figures.rebound, 0.2, 0.02)
	assert_almost_eq(figures.lasting_crush, 0.0, 0.001)


func test_the_sedan_repeats_each_real_test(index = use_parameters([0, 1, 2, 3])):
	lab.desk.real_tests.get_child(index).pressed.emit()
	await _end_of_crash()
	var shares := {lasting_crush = 0.15, greatest_crush = 0.2, stop_msec = 0.2}
	for figure in shares:
		var real: float = lab.desk.plot.real.get(figure)
		assert_almost_eq(lab.recorder.figures.get(figure), real, real * shares[figure], figure)
	assert_between(lab.recorder.figures.peak_g, 8.0, 50.0)
	assert_between(lab.recorder.figures.rebound, 0.05, 0.28)
	gut.p(lab.report())


func test_the_crash_is_slowed_unless_that_is_turned_off(is_slow = use_parameters([true, false])):
	lab.desk.slow_motion.button_pressed = is_slow
	lab.start("wall", 57.0)
	await _end_of_crash()
	assert_almost_eq(lab.recorder.curve.size(), 205 if is_slow else 10, 10 if is_slow else 2)
	assert_eq(Engine.time_scale, 1.0)


func test_a_real_tests_button_repeats_it_with_its_mass():
	lab.desk.real_tests.get_child(2).pressed.emit()
	assert_eq(lab.setup.cars[0].mass, 1690.0)
	assert_almost_eq(lab.setup.speed, 39.6 / 3.6, 0.001)
	assert_eq(lab.desk.plot.real.peak_g, 34.0)
	var real = lab.desk.rows().map(func(row): return row[2])
	assert_eq(real.slice(3), ["69 ms", "34 g", "0.15"])


func test_no_real_line_is_plotted_for_a_crash_that_no_real_test_matches():
	lab.start("wall", 57.0)
	lab.desk.speed.value = 100.0
	lab.desk.start.pressed.emit()
	assert_almost_eq(lab.setup.speed, 100.0 / 3.6, 0.001)
	assert_null(lab.desk.plot.real)
	assert_eq(lab.desk.rows()[0][2], "Real, 57.1 km/h")
	lab.desk.test.item_selected.emit(1)
	assert_eq(lab.setup.name, &"overlap")
	assert_eq(lab.desk.rows()[0][2], "No real test")


func test_every_test_runs_to_its_end(kind = use_parameters(CrashSetup.USUAL_SPEEDS.keys())):
	lab.desk.slow_motion.button_pressed = false
	lab.start(kind, CrashSetup.USUAL_SPEEDS[kind])
	await _end_of_crash()
	assert_gt(lab.recorder.figures.peak_g, 0.1 if kind == "rail" else 3.0, kind)
	if kind not in ["rail", "rollover"]:
		assert_gt(lab.recorder.figures.lasting_crush, 0.1, kind)


## The lab cannot be freed while it emits.
func _end_of_crash() -> void:
	await lab.finished
	await get_tree().process_frame
