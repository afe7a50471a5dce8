extends "res://tests/support/dirt_test.gd"
## What volumes do to the bodies in them.

const RAIN := CrushformVolume.KIND_RAIN
const SNOWFALL := CrushformVolume.KIND_SNOWFALL
const PUDDLE := CrushformVolume.KIND_PUDDLE
const CAR_WASH := CrushformVolume.KIND_CAR_WASH


func test_rain_reaches_sleeping_frozen_static_and_character_bodies():
	var bodies := [Rig.floating(1200.0), Rig.floating(1200.0)]
	bodies += [StaticBody3D.new(), CharacterBody3D.new()]
	bodies[1].freeze = true
	for i in bodies.size():
		rig.put(Rig.make_car(bodies[i]), Vector3.RIGHT * 3.0 * i)
	await rig.run(1.0)
	assert_true(bodies[0].sleeping)
	volume(RAIN, Vector3.ONE * 30.0).monitorable = false
	await rig.run(2.3)
	assert_true(bodies[0].sleeping)
	for body in bodies:
		for point in [SILL, ROOF]:
			assert_almost_eq(dirt(body, point, WET), 0.5, 0.02, body.get_class())


func test_a_body_that_a_volume_does_not_act_on_never_changes():
	var car := rig.car()
	Rig.deformer_of(car).add_dirt(DUST, 0.5)
	var dusty := state(car)
	volume(RAIN, Vector3.ONE * 2.0, Vector3.RIGHT * 2.2)
	volume(RAIN).collision_mask = 2
	volume(RAIN).monitoring = false
	volume(RAIN).strength = 0.0
	volume(RAIN).get_child(0).disabled = true
	await rig.run(2.3)
	assert_eq(state(car), dusty)


func test_of_overlapping_volumes_each_kind_counts_once_at_its_strongest():
	var car := rig.car()
	volume(RAIN)
	volume(RAIN).strength = 2.0
	volume(SNOWFALL)
	await rig.run(1.3)
	assert_almost_eq(dirt(car, ROOF, WET), 0.5, 0.02)
	assert_almost_eq(dirt(car, ROOF, SNOW), 0.05, 0.005)


func test_a_freed_volume_stops():
	var car := rig.car()
	var snowfall := volume(SNOWFALL)
	volume(RAIN, Vector3.ONE, Vector3.UP * 50.0)
	await rig.run(0.5)
	snowfall.free()
	await rig.run(2.0)
	assert_almost_eq(dirt(car, ROOF, SNOW), 0.025, 0.006)


func test_a_volume_crossed_between_two_events_counts_for_its_time():
	var car := rig.car(Vector3.FORWARD * 6.0, Vector3.BACK * 20.0)
	volume(SNOWFALL, Vector3(6.0, 6.0, 1.5)).strength = 10.0
	await rig.run(1.5)
	assert_almost_eq(dirt(car, ROOF, SNOW), 0.15, 0.015)


func test_a_car_wash_leaves_a_body_clean_and_wet():
	var car := rig.car()
	for kind in [DUST, MUD, SNOW]:
		Rig.deformer_of(car).add_dirt(kind, 1.0)
	volume(CAR_WASH)
	await rig.run(3.3)
	for kind in [DUST, MUD, SNOW]:
		assert_eq(dirt(car, SILL, kind), 0.0)
	assert_almost_eq(dirt(car, ROOF, WET), 1.0, 0.001)


## Wheels are read in turn, so it starts on each wheel's tick.
func test_a_shallow_puddle_splashes_by_speed(turn = use_parameters([0, 1, 2, 3])):
	while Engine.get_physics_frames() % 4 != turn:
		await get_tree().physics_frame
	rig.ground()
	var cars := []
	for speed in [3.0, 25.0]:
		var lane := Vector3.RIGHT * 8.0 * cars.size()
		volume(PUDDLE, Vector3(4.0, 0.04, 3.0), lane)
		cars.append(rig.vehicle(lane + Vector3(0.0, 0.95, -3.5), Vector3.BACK * speed))
	await rig.run(1.0)
	assert_gt(dirt(cars[1], SILL, WET), 0.8)
	assert_eq(dirt(cars[1], ROOF, WET), 0.0)
	assert_lt(dirt(cars[0], SILL + Vector3.UP * 0.2, WET), 0.2)


func test_a_puddle_splashes_a_body_without_wheels():
	var car := rig.car(Vector3(0.0, 0.6, -5.0), Vector3.BACK * 15.0)
	volume(PUDDLE, Vector3(4.0, 0.1, 3.0))
	await rig.run(1.0)
	assert_gt(dirt(car, SILL + Vector3.UP * 0.3, WET), 0.5)
	assert_eq(dirt(car, ROOF, WET), 0.0)


func test_a_puddle_wets_only_what_stands_in_it():
	var car := rig.car(Vector3(20.0, 0.0, 0.0), Vector3.ZERO, PI / 2.0)
	var puddle := volume(PUDDLE, Vector3.ONE * 2.0, car.to_global(Vector3(0.0, -1.25, 2.0)))
	puddle.scale = Vector3.ONE * 1.1
	await rig.run(2.3)
	assert_almost_eq(dirt(car, Rig.NOSE + Vector3.DOWN * 0.5, WET), 1.0, 0.001)
	assert_eq(dirt(car, Rig.NOSE + Vector3.UP * 0.2, WET), 0.0)
	assert_eq(dirt(car, Rig.TAIL + Vector3.DOWN * 0.5, WET), 0.0)
