extends "res://tests/support/crash_test.gd"
## Contacts that dent.


func test_any_wall_at_15_crushes_the_nose_once(setup = use_parameters(SETUPS)):
	for kind in ["box", "triangles", "csg", "grid"]:
		for bounce in [0.0, 0.6]:
			await fresh_rig(setup)
			var wall := rig.wall(ahead, kind)
			await rig.run(0.05)
			var car := rig.car(Vector3.ZERO, Vector3.BACK * 15.0)
			car.physics_material_override = PhysicsMaterial.new()
			car.physics_material_override.bounce = bounce
			await rig.run(0.5)
			assert_wall_dent(car, "%s, bounce %s" % [kind, bounce])
			assert_eq(Rig.dents(car)[0].other, wall)


func test_the_signal_says_where_which_way_and_how_deep(setup = use_parameters(SETUPS)):
	await fresh_rig(setup)
	rig.wall(ahead)
	var car := rig.car(Vector3.ZERO, Vector3.BACK * 15.0)
	await rig.run(0.5)
	var dent: Dictionary = Rig.dents(car)[0]
	assert_almost_eq(rig.to_local(dent.point), Vector3.BACK * ahead, Vector3.ONE * 0.25)
	assert_gt(dent.direction.dot(-rig.global_basis.z), 0.99)
	assert_almost_eq(dent.depth, Rig.nose_depth(car), 0.03)


func test_a_vehicle_on_its_wheels_crushes_as_deep(setup = use_parameters(SETUPS)):
	await fresh_rig(setup)
	rig.ground(-0.95)
	rig.wall(ahead)
	var car := rig.vehicle(Vector3.ZERO, Vector3.BACK * 15.0)
	await rig.run(1.0)
	assert_wall_dent(car, "vehicle")


func test_twins_meeting_head_on_dent_as_from_a_wall(setup = use_parameters(SETUPS)):
	await fresh_rig(setup)
	var car := rig.car(Vector3.ZERO, Vector3.BACK * 15.0)
	var twin := rig.car(Vector3.BACK * (ahead + Rig.NOSE.z), Vector3.FORWARD * 15.0, PI)
	await rig.run(0.5)
	assert_wall_dent(car, "car")
	assert_wall_dent(twin, "twin")


func test_a_pole_leaves_a_deep_notch_and_the_corners_stand(setup = use_parameters(SETUPS)):
	await fresh_rig(setup)
	rig.pole(ahead)
	var car := rig.car(Vector3.ZERO, Vector3.BACK * 10.0)
	await rig.run(0.5)
	var notch := Rig.nose_depth(car)
	assert_between(notch / ((10.0 - 2.5) * 0.035), 1.1, 2.5)
	for side in [-1.0, 1.0]:
		assert_lt(absf(Rig.nose_depth(car, side * 0.9)), 0.03, "corner")
		assert_lt(Rig.nose_depth(car, side * 0.45), notch * 0.6, "flank")
		var along := Rig.depth(car, Rig.NOSE + Vector3.UP * side * 0.5, Vector3.FORWARD)
		assert_gt(along, notch * 0.8, "the notch runs up the pole")


func test_a_beam_leaves_a_band(setup = use_parameters(SETUPS)):
	await fresh_rig(setup)
	rig.fixed(Rig.box_shape(Vector3(8.0, 0.2, 2.0)), Vector3(0.0, -0.3, ahead + 1.0))
	var car := rig.car(Vector3.ZERO, Vector3.BACK * 8.0)
	await rig.run(0.3)
	for x in [-0.8, 0.0, 0.8]:
		assert_gt(Rig.depth(car, Rig.NOSE + Vector3(x, -0.3, 0.0), Vector3.FORWARD), 0.18, "band")
		assert_lt(Rig.depth(car, Rig.NOSE + Vector3(x, 0.5, 0.0), Vector3.FORWARD), 0.03, "above")


func test_a_wall_met_at_an_angle_shears_the_corner_flat(setup = use_parameters(SETUPS)):
	await fresh_rig(setup)
	rig.wall(ahead)
	var car := rig.car(Vector3.ZERO, Vector3.BACK * 15.0, PI / 5.0)
	car.physics_material_override = PhysicsMaterial.new()
	car.physics_material_override.friction = 0.0
	await rig.run(0.13)
	var outward := Vector3.BACK.rotated(Vector3.UP, -PI / 5.0)
	var corner := Rig.NOSE + Vector3.LEFT * 0.9
	var reach := func(point):
		return (point + Rig.deformer_of(car).get_displacement_at(point) - corner).dot(outward)
	assert_lt(reach.call(corner), -0.3)
	# At rest these stand 0.24 m behind the corner.
	for point in [corner + Vector3.RIGHT * 0.4, corner + Vector3.FORWARD * 0.3]:
		assert_almost_eq(reach.call(point), reach.call(corner), 0.12)
	assert_lt(Rig.nose_depth(car, 0.9), 0.06, "the other corner stands")


func test_a_fast_ball_leaves_a_small_dent_in_a_door(setup = use_parameters(SETUPS)):
	for spot in [Rig.DOOR, Rig.DOOR + Vector3(0.0, 0.15, 0.6)]:
		for distance in [1.05, 1.2, 1.35]:
			await fresh_rig(setup)
			var car := rig.car()
			var ball := SphereShape3D.new()
			ball.radius = 0.11
			rig.loose(ball, 5.0, spot + Vector3.RIGHT * distance, Vector3.LEFT * 30.0)
			await rig.run(0.3)
			var what := "%s from %s m" % [spot, distance]
			assert_between(Rig.depth(car, spot, Vector3.LEFT), 0.01, 0.1, what)
			assert_lt(Rig.depth(car, spot + Vector3.BACK * 0.7, Vector3.LEFT), 0.003, what)
			assert_eq(Rig.dents(car).size(), 1, what)


func test_a_car_rammed_against_a_wall_dents_at_both_ends(setup = use_parameters(SETUPS)):
	for gap in [-0.003, 0.0, 0.03]:
		await fresh_rig(setup)
		rig.ground(-0.6)
		rig.wall(Rig.NOSE.z + gap)
		var parked := rig.car()
		parked.gravity_scale = 1.0
		await rig.run(1.2)
		assert_true(parked.sleeping)
		rig.car(Vector3(0.0, 0.05, -ahead - Rig.NOSE.z), Vector3.BACK * 15.0)
		await rig.run(0.6)
		assert_gt(Rig.depth(parked, Rig.TAIL, Vector3.BACK), 0.08, "tail, gap %s" % gap)
		assert_gt(Rig.nose_depth(parked), 0.08, "nose, gap %s" % gap)


func test_a_static_or_frozen_body_with_a_deformer_takes_half_the_energy(
	setup = use_parameters(SETUPS)
):
	for freeze_mode in [null, RigidBody3D.FREEZE_MODE_STATIC, RigidBody3D.FREEZE_MODE_KINEMATIC]:
		await fresh_rig(setup)
		var target: PhysicsBody3D = StaticBody3D.new()
		if freeze_mode != null:
			target.free()
			target = Rig.floating(1200.0)
			target.freeze_mode = freeze_mode
			target.freeze = true
		rig.put(Rig.make_car(target), Vector3.BACK * (ahead + Rig.NOSE.z), Vector3.ZERO, PI)
		Rig.deformer_of(target).mass = 1200.0
		var car := rig.car(Vector3.ZERO, Vector3.BACK * 15.0)
		await rig.run(1.0)
		assert_wall_dent(car, "car, mode %s" % freeze_mode, SHARED_DEPTH)
		assert_wall_dent(target, "target, mode %s" % freeze_mode, SHARED_DEPTH)


func test_a_moving_barrier_dents_a_parked_car(setup = use_parameters(SETUPS)):
	await fresh_rig(setup)
	var car := rig.car()
	var barrier := AnimatableBody3D.new()
	barrier.sync_to_physics = false
	Rig.add_shape(barrier, Rig.box_shape(Vector3(4.0, 4.0, 2.0)))
	rig.put(barrier, Vector3.BACK * (ahead + 1.0))
	await rig.run(0.1)
	for i in setup.hertz / 3:
		await get_tree().physics_frame
		barrier.position.z -= 15.0 / setup.hertz
	await rig.run(0.2)
	assert_wall_dent(car, "barrier")


func test_a_second_crash_adds_as_a_square(setup = use_parameters(SETUPS)):
	await fresh_rig(setup)
	rig.wall(ahead)
	var car := rig.car(Vector3.ZERO, Vector3.BACK * 10.0)
	await rig.run(0.5)
	var first := Rig.nose_depth(car)
	car.transform = Transform3D()
	car.angular_velocity = Vector3.ZERO
	car.linear_velocity = rig.basis.z * 10.0
	await rig.run(0.5)
	assert_almost_eq(Rig.nose_depth(car), first * sqrt(2.0), first * 0.1)
	assert_eq(Rig.dents(car).size(), 2)


func test_a_velocity_set_every_tick_dents_no_deeper_than_one_hit(setup = use_parameters(SETUPS)):
	await fresh_rig(setup)
	rig.wall(ahead)
	var car := rig.car()
	for i in setup.hertz * 2:
		await get_tree().physics_frame
		car.linear_velocity = rig.basis.z * 6.0
	assert_almost_eq(Rig.nose_depth(car), (6.0 - 2.5) * 0.035, 0.03)
	assert_eq(Rig.dents(car).size(), 1)


func test_a_body_with_no_deformer_dents_a_static_one(setup = use_parameters(SETUPS)):
	await fresh_rig(setup)
	var target := rig.put(Rig.make_car(StaticBody3D.new()), Vector3.ZERO)
	Rig.deformer_of(target).mass = 900.0
	rig.loose(
		Rig.box_shape(Rig.CAR), 900.0, Vector3.BACK * (ahead + Rig.NOSE.z), Vector3.FORWARD * 15.0
	)
	await rig.run(1.0)
	assert_wall_dent(target, "static")
