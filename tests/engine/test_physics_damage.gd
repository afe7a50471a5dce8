extends "res://tests/support/wreck_test.gd"
## Damage as numbers, the zones' signal, and explosions.

var car: RigidBody3D
var deformer: CrushformDeformer
var passed: Array


func before_each():
	super()
	car = rig.car()
	deformer = Rig.deformer_of(car)
	add_zones(car)
	passed = []
	deformer.zone_threshold_passed.connect(
		func(zone, side, threshold): passed.append([zone, side, threshold])
	)


func test_a_crash_shows_in_the_numbers_of_the_end_that_took_it():
	assert_eq(deformer.get_damage(), 0.0)
	rig.wall(3.0)
	car.linear_velocity = rig.basis * Vector3.BACK * 15.0
	await rig.run(0.3)
	var share := Rig.nose_depth(car) / 0.6
	assert_almost_eq(deformer.get_zone_damage("Nose"), share, 0.08)
	assert_almost_eq(deformer.get_side_damage(Vector3.BACK), share, 0.08)
	var lamp := AABB(Vector3(0.4, -0.2, 2.0), Vector3.ONE * 0.4)
	assert_almost_eq(deformer.get_region_damage(lamp), share, 0.08)
	assert_between(deformer.get_damage(), 0.1, 0.3)
	assert_lt(deformer.get_side_damage(Vector3.FORWARD), 0.04)
	assert_lt(deformer.get_zone_damage("Door"), 0.04)
	assert_eq(passed, [["Nose", 0, 0.25], ["Nose", 0, 0.5]])


func test_the_numbers_change_as_soon_as_a_call_returns():
	var before := 0.0
	for i in 3:
		dent(car, Rig.DOOR, Vector3.LEFT)
		assert_gt(deformer.get_zone_damage("Door", 1), before)
		before = deformer.get_zone_damage("Door", 1)
		if i == 1:
			await settle()
	assert_lt(deformer.get_zone_damage("Door", -1), 0.05)
	deformer.repair()
	assert_eq(deformer.get_zone_damage("Door", 1), 0.0)
	assert_eq(deformer.get_damage(), 0.0)


func test_a_body_with_no_mesh_has_the_same_numbers():
	var bare := Rig.floating(1200.0)
	Rig.add_shape(bare, Rig.box_shape(Rig.CAR))
	Rig.add_deformer(bare)
	rig.put(bare, Vector3.UP * 5.0)
	for body in [car, bare]:
		dent(body, Rig.NOSE, Vector3.FORWARD)
	assert_gt(deformer.get_damage(), 0.0)
	assert_almost_eq(Rig.deformer_of(bare).get_damage(), deformer.get_damage(), 0.0001)


func test_a_threshold_is_passed_once_and_again_after_a_repair():
	deformer.zone_thresholds = [0.2]
	for i in 2:
		dent(car, -Rig.DOOR, Vector3.RIGHT)
		await rig.run(0.02)
	assert_eq(passed, [["Door", -1, 0.2]])
	deformer.repair()
	dent(car, -Rig.DOOR, Vector3.RIGHT, 20.0)
	await rig.run(0.02)
	assert_eq(passed.size(), 2)


func test_an_explosion_dents_the_side_that_faces_it_and_fades_with_distance():
	var depths := []
	for distance in [0.5, 2.0, 4.5]:
		deformer.repair()
		var at := car.to_global(Rig.DOOR + Vector3.RIGHT * distance)
		depths.append(deformer.apply_explosion(at, 15.0, 4.0))
		assert_almost_eq(Rig.depth(car, Rig.DOOR, Vector3.LEFT), depths[-1], 0.001)
		assert_lt(deformer.get_displacement_at(-Rig.DOOR).length(), 0.025)
	assert_almost_eq(depths[0], 0.372, 0.037)
	assert_almost_eq(depths[1], 0.175, 0.018)
	assert_eq(depths[2], 0.0)
	assert_eq(Rig.dents(car).size(), 2)
	assert_almost_eq(Rig.dents(car)[0].point, car.to_global(Rig.DOOR), NEAR)
	assert_almost_eq(Rig.dents(car)[0].direction, -car.global_basis.x, NEAR)


func test_an_explosion_of_any_strength_or_place_keeps_to_the_limits():
	Rig.limit(car, 0.6)
	for at in [Vector3.ZERO, Rig.NOSE, Vector3(3.0, -3.0, 3.0), Vector3.ONE * 1e30]:
		for size in [1e-30, 3.0, 1e300]:
			deformer.apply_explosion(car.to_global(at), 1e300, size)
	assert_between(Rig.worst(car), 0.5, 0.6)
	assert_between(deformer.get_damage(), 0.1, 1.0)


func test_a_bad_argument_is_named_and_changes_nothing():
	var at := car.to_global(Rig.DOOR)
	deformer.apply_explosion(Vector3.INF, 15.0, 4.0)
	deformer.apply_explosion(at, NAN, 4.0)
	deformer.apply_explosion(at, 15.0, 0.0)
	assert_eq(deformer.get_zone_damage("Boot"), 0.0)
	assert_eq(deformer.get_zone_damage("Door", 2), 0.0)
	assert_eq(deformer.get_side_damage(Vector3.ZERO), 0.0)
	assert_eq(deformer.get_region_damage(AABB()), 0.0)
	for text in ["global_point", "speed is", "radius", '"Nose"', "side is", "direction", "_box"]:
		assert_engine_error(text)
	assert_eq(Rig.worst(car), 0.0)
