extends "res://tests/support/pulse_test.gd"
## The crush slows the car.

## NHTSA's tests of sedans against a rigid wall.
const WALL_TESTS := [
	{number = 10146, kg = 1719.0, kmh = 57.1, crush = 0.456, travel = 0.746, seconds = 0.074},
	{number = 8545, kg = 1664.0, kmh = 56.7, crush = 0.488, travel = 0.663, seconds = 0.071},
	{number = 9692, kg = 1690.0, kmh = 39.6, crush = 0.295, travel = 0.475, seconds = 0.069},
]


func test_a_wall_stops_a_car_as_in_the_real_tests(setup = use_parameters(SETUPS)):
	for real in WALL_TESTS:
		for has_wheels in [false, true]:
			await fresh_rig(setup)
			rig.wall(ahead)
			if has_wheels:
				rig.ground(-0.95)
			var car := rig.vehicle(Vector3.ZERO) if has_wheels else rig.car()
			car.mass = real.kg
			await rig.run(0.5 if has_wheels else 0.0)
			var motion := await send(car, Vector3.BACK * real.kmh * KMH)
			await rig.run(0.3)
			var what := "test %d, wheels %s" % [real.number, has_wheels]
			assert_almost_eq(shortened(car), real.crush, real.crush * 0.15, what)
			var travel := motion.furthest - ahead + Rig.NOSE.z
			assert_almost_eq(travel, real.travel, real.travel * 0.2, what)
			assert_almost_eq(motion.stopping_time, real.seconds, 0.025, what)
			assert_between(motion.peak_g, 20.0, 50.0, what)
			assert_between(motion.rebound(), 0.05, 0.28, what)


func test_a_pole_stops_a_sliding_car_as_in_test_7523(setup = use_parameters(SETUPS)):
	await fresh_rig(setup)
	rig.pole(1.9 + setup.slack)
	var car := rig.car(Vector3.ZERO, Vector3.ZERO, -PI / 2.0)
	car.mass = 1566.0
	var motion := await send(car, Vector3.BACK * 32.1 * KMH)
	await rig.run(0.45)
	assert_almost_eq(motion.furthest - 1.0 - setup.slack, 0.511, 0.511 * 0.2)
	assert_almost_eq(motion.stopping_time, 0.112, 0.03)
	assert_between(motion.peak_g, 8.0, 25.0)
	assert_between(motion.rebound(), 0.05, 0.28)


func test_every_kind_of_wall_gives_the_pulse(setup = use_parameters(SETUPS)):
	for kind in ["triangles", "csg", "grid"]:
		await fresh_rig(setup)
		rig.wall(ahead, kind)
		await rig.run(0.05)
		var motion := await send(rig.car(), Vector3.BACK * 15.0)
		await rig.run(0.4)
		assert_wall_pulse(motion, ahead - Rig.NOSE.z, kind)


func test_every_rate_of_ticks_gives_the_same_pulse():
	for hertz in [30, 50, 90, 144, 240]:
		await fresh_rig(PLAIN.merged({hertz = hertz}, true))
		rig.wall(ahead)
		var motion := await send(rig.car(), Vector3.BACK * 15.0)
		await rig.run(0.4)
		assert_wall_pulse(motion, 1.0, "%d Hz" % hertz)
		assert_between(motion.rebound(), 0.1, 0.2, "%d Hz" % hertz)


func test_slow_motion_and_a_pause_change_nothing():
	await fresh_rig(PLAIN)
	rig.wall(ahead)
	var motion := await send(rig.car(), Vector3.BACK * 15.0)
	Engine.time_scale = 0.1
	await rig.run(0.9)
	assert_between(motion.speed, 3.0, 14.0, "it is half way")
	get_tree().paused = true
	await rig.run(0.3)
	get_tree().paused = false
	await rig.run(2.5)
	assert_wall_pulse(motion, 1.0, "slow motion")


func test_several_shapes_and_convex_hulls_give_way(setup = use_parameters(SETUPS)):
	var wedge := ConvexPolygonShape3D.new()
	var points := []
	for x in [-0.9, 0.9]:
		for side in [Vector2(-0.6, 2.2), Vector2(0.2, 2.2), Vector2(0.6, 0.5), Vector2(0.6, -2.2)]:
			points.append(Vector3(x, side.x, side.y))
		points.append(Vector3(x, -0.6, -2.2))
	wedge.points = points
	var boxes := {
		Rig.box_shape(Vector3(1.8, 0.8, 0.2)): Vector3(0.0, -0.2, 2.1),
		Rig.box_shape(Vector3(1.8, 0.8, 4.2)): Vector3(0.0, -0.2, -0.1),
		Rig.box_shape(Vector3(1.5, 0.4, 2.0)): Vector3(0.0, 0.4, -0.3),
	}
	for shapes in [{wedge: Vector3.ZERO}, boxes]:
		await fresh_rig(setup)
		rig.wall(ahead)
		var car := Rig.floating(1200.0)
		for shape in shapes:
			Rig.add_shape(car, shape, shapes[shape])
		Rig.add_box_mesh(car, Rig.CAR)
		Rig.add_deformer(car)
		rig.put(car, Vector3.ZERO)
		var motion := await send(car, Vector3.BACK * 15.0)
		await rig.run(0.4)
		assert_wall_pulse(motion, ahead - Rig.NOSE.z, "%d shapes" % shapes.size())
		assert_lt(car.angular_velocity.length(), 0.3)


func test_a_floor_and_a_wall_in_one_body_hold_the_car_up(setup = use_parameters(SETUPS)):
	await fresh_rig(setup)
	var level := rig.wall(ahead)
	Rig.add_shape(level, Rig.box_shape(Vector3(20.0, 2.0, 20.0)), Vector3(0.0, -1.6, -ahead))
	var car := rig.car()
	car.gravity_scale = 1.0
	car.physics_material_override = PhysicsMaterial.new()
	car.physics_material_override.friction = 0.05
	await rig.run(0.2)
	var motion := await send(car, Vector3.BACK * 15.0)
	var lowest := 0.0
	for tick in setup.hertz:
		await get_tree().physics_frame
		lowest = minf(lowest, car.position.y)
	assert_wall_pulse(motion, ahead - Rig.NOSE.z, "sliding")
	assert_gt(lowest, -0.04)


func test_the_drawn_metal_meets_what_it_hits_in_every_frame(setup = use_parameters(SETUPS)):
	for crash in [["wall", 8.0], ["wall", 16.0], ["wall", 45.0], ["pole", 9.0], ["pole", 19.0]]:
		await fresh_rig(setup)
		rig.call(crash[0], ahead)
		var car := rig.car()
		var nose := marker(car, Rig.NOSE)
		await send(car, Vector3.BACK * crash[1])
		var crushed_frames := 0
		for frame in 30:
			await rig.run(0.0)
			var past: float = rig.to_local(nose.global_position).z - ahead
			assert_lt(past, 0.06, "%s: inside it" % [crash])
			if metal(car, Rig.NOSE).z > ahead or car.linear_velocity.dot(rig.global_basis.z) > 0.0:
				var has_touched: bool = car.position.z + Rig.NOSE.z > ahead
				crushed_frames += int(has_touched)
				assert_true(past > -0.06 or not has_touched, "%s: a gap of %f" % [crash, -past])
		assert_gt(crushed_frames, 3, str(crash))
		var lasting := Rig.NOSE + Rig.deformer_of(car).get_displacement_at(Rig.NOSE)
		assert_almost_eq(nose.position, lasting, Vector3.ONE * 0.005, "it has sprung back")


func test_the_drawn_metal_keeps_up_with_an_interpolated_body():
	await fresh_rig(PLAIN.merged({hertz = 25}, true))
	get_tree().physics_interpolation = true
	rig.wall(ahead)
	var car := rig.car()
	var nose := marker(car, Rig.NOSE)
	await send(car, Vector3.BACK * 15.0)
	var pasts := []
	for frame in 25:
		await get_tree().process_frame
		var drawn := nose.get_global_transform_interpolated().origin
		if (car.get_global_transform_interpolated() * Rig.NOSE).z > ahead + WALL_DEPTH:
			pasts.append(drawn.z - ahead)
	assert_gt(pasts.size(), 3)
	assert_lt(pasts.map(absf).max(), 0.06)


func test_nothing_passes_through_at_180(setup = use_parameters(SETUPS)):
	for kind in ["thin", "triangles", "pole", "car"]:
		var travels := []
		for is_continuous in [false, true]:
			await fresh_rig(setup)
			var car := rig.car()
			var other: RigidBody3D
			match kind:
				"car":
					other = rig.car(Vector3.BACK * (ahead + 4.0), Vector3.ZERO, PI)
				"thin":
					rig.fixed(Rig.box_shape(Vector3(9.0, 9.0, 0.1)), Vector3.BACK * (ahead + 0.05))
				"triangles":
					rig.wall(ahead, kind)
				"pole":
					rig.pole(ahead)
			car.continuous_cd = is_continuous
			var motion := await send(car, Vector3.BACK * 180.0 * KMH)
			if kind == "car":
				other.linear_velocity = -car.linear_velocity
			await rig.run(0.4)
			var front: float = metal(other, Rig.NOSE).z if kind == "car" else ahead
			assert_lt(metal(car, Rig.NOSE).z, front + 0.06, kind)
			assert_between(motion.speed, -8.0, 0.0, kind)
			assert_gt(shortened(car), 1.4, kind)
			travels.append(motion.furthest)
		assert_almost_eq(travels[0], travels[1], 0.01, kind)


func test_the_nose_dips_and_the_tail_lifts():
	await fresh_rig(PLAIN)
	rig.ground(-0.95)
	rig.wall(ahead)
	var car := rig.vehicle(Vector3.ZERO)
	await rig.run(0.7)
	var tail := car.to_global(Rig.TAIL).y
	await send(car, Vector3.BACK * 57.0 * KMH)
	var pitch := 0.0
	var lift := 0.0
	for tick in 30:
		await get_tree().physics_frame
		pitch = maxf(pitch, rad_to_deg(car.rotation.x))
		lift = maxf(lift, car.to_global(Rig.TAIL).y - tail)
	assert_between(pitch, 1.5, 6.0)
	assert_between(lift, 0.05, 0.4)


func test_an_offset_hit_spins_the_car_and_mirrors(setup = use_parameters(SETUPS)):
	var spins := []
	for side in [-1.0, 1.0]:
		await fresh_rig(setup)
		rig.fixed(Rig.box_shape(Vector3(4.0, 6.0, 2.0)), Vector3(side * 2.45, 0.0, ahead + 1.0))
		var car := rig.car()
		var motion := await send(car, Vector3.BACK * 64.0 * KMH)
		await rig.run(0.25)
		assert_lt(motion.peak_g, 50.0)
		spins.append(car.angular_velocity.y * side)
	assert_gt(spins[0], 1.0)
	assert_almost_eq(spins[0], spins[1], spins[0] * 0.1)


func test_a_bouncy_material_still_bounces():
	await fresh_rig(PLAIN)
	rig.wall(ahead)
	var car := rig.car()
	car.physics_material_override = PhysicsMaterial.new()
	car.physics_material_override.bounce = 0.6
	var motion := await send(car, Vector3.BACK * 15.0)
	await rig.run(0.4)
	assert_almost_eq(motion.rebound(), 0.6, 0.06)


func test_a_skidding_car_is_never_left_with_a_pole_or_a_wall_inside_it():
	var random := RandomNumberGenerator.new()
	random.seed = 3
	var hits := 0
	for crash in 16:
		await fresh_rig(PLAIN)
		rig.ground(-0.95)
		var is_pole := crash % 4 > 0
		var obstacle := rig.pole(5.0, random.randf_range(-0.7, 0.7)) if is_pole else rig.wall(5.0)
		var car := rig.vehicle(Vector3.ZERO)
		car.rotation.y = random.randf_range(-1.1, 1.1)
		for wheel in car.find_children("*", "VehicleWheel3D", false, false):
			wheel.wheel_friction_slip = 1.0
		await rig.run(0.3)
		await send(car, Vector3.BACK * random.randf_range(10.0, 40.0))
		var worst_jump := 0.0
		for tick in 70:
			var before := car.position
			await get_tree().physics_frame
			worst_jump = maxf(
				worst_jump, (car.position - car.linear_velocity / 60.0).distance_to(before)
			)
		var touch := KinematicCollision3D.new()
		car.test_move(car.global_transform, Vector3.ZERO, touch, 0.001, true)
		hits += int(Rig.dents(car).any(func(dent): return dent.other == obstacle))
		assert_lt(worst_jump, 0.25, "crash %d: pushed out" % crash)
		assert_lt(touch.get_travel().length(), 0.06, "crash %d: stuck" % crash)
	assert_gt(hits, 11, "few of the cars skid past")
