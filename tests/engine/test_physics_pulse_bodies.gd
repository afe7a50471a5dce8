extends "res://tests/support/pulse_test.gd"
## The crash pulse between bodies that can move.

const TRUCK := Vector3(2.4, 2.0, 6.0)


func test_two_cars_keep_their_momentum(setup = use_parameters(SETUPS)):
	var crashes := {
		head_on = [Vector3(0.0, 0.0, 7.0), PI, Vector3.FORWARD * 10.0, 2000.0],
		offset = [Vector3(1.1, 0.0, 7.0), PI, Vector3.FORWARD * 15.0, 1200.0],
		t_bone = [Vector3(-0.5, 0.0, 4.5), PI / 2.0, Vector3.RIGHT * 6.0, 1000.0],
		shunt = [Vector3(0.0, 0.0, 5.5), 0.0, Vector3.ZERO, 1500.0],
	}
	for kind in crashes:
		await fresh_rig(setup)
		var cars := [rig.car(), rig.car(crashes[kind][0], Vector3.ZERO, crashes[kind][1])]
		cars[1].mass = crashes[kind][3]
		var motion := await send(cars[0], Vector3.BACK * 20.0)
		cars[1].linear_velocity = rig.global_basis * crashes[kind][2]
		var before := momentum(cars)
		for tick in setup.hertz * 0.4:
			await get_tree().physics_frame
			assert_lt(momentum(cars).distance_to(before), 0.01 * 24000.0, kind)
		assert_between(motion.peak_g, 8.0, 50.0, kind)
		for car in cars:
			assert_gt(Rig.worst(car), 0.15, kind)
			assert_eq(Rig.dents(car).size(), 1, kind)
			if kind == "offset":
				assert_gt(absf(car.angular_velocity.y), 1.0, "it spins")


func test_the_drawn_noses_of_two_cars_meet(setup = use_parameters(SETUPS)):
	await fresh_rig(setup)
	var cars := [rig.car(), rig.car(Vector3.BACK * 7.0, Vector3.ZERO, PI)]
	cars[1].mass = 2400.0
	var noses := cars.map(marker.bind(Rig.NOSE))
	await send(cars[0], Vector3.BACK * 30.0)
	var frames := 0
	for frame in 20:
		await rig.run(0.0)
		var lasting := metal(cars[1], Rig.NOSE).z - metal(cars[0], Rig.NOSE).z
		var is_closing: bool = cars[0].linear_velocity.length() > cars[1].linear_velocity.length()
		if lasting < 0.0 or is_closing and cars[1].position.z - cars[0].position.z < Rig.CAR.z:
			frames += 1
			assert_lt(noses[0].global_position.distance_to(noses[1].global_position), 0.06)
	assert_gt(frames, 4)


func test_a_sleeping_car_is_crushed_by_a_car_or_by_a_truck_with_no_deformer():
	for is_truck in [false, true]:
		await fresh_rig(PLAIN)
		var parked := rig.car(Vector3.BACK * 12.0)
		var rammer := (
			rig.loose(Rig.box_shape(TRUCK), 4000.0, Vector3.ZERO) if is_truck else rig.car()
		)
		await rig.run(1.5)
		assert_true(parked.sleeping)
		var motion := follow(parked)
		await send(rammer, Vector3.BACK * 20.0)
		await rig.run(0.7)
		assert_between(motion.peak_g, 10.0, 50.0, "truck %s" % is_truck)
		assert_almost_eq(momentum([parked, rammer]).z, rammer.mass * 20.0, rammer.mass * 0.2)
		assert_gt(shortened(parked), 0.22)


func test_a_car_drives_into_a_truck_and_into_a_crate_before_a_wall(setup = use_parameters(SETUPS)):
	await fresh_rig(setup)
	var truck := rig.loose(Rig.box_shape(TRUCK), 12000.0, Vector3.BACK * (ahead + 3.0))
	var motion := await send(rig.car(), Vector3.BACK * 15.0)
	await rig.run(0.4)
	assert_between(motion.peak_g, 15.0, 50.0)
	assert_almost_eq(momentum([motion.body, truck]).length(), 18000.0, 180.0)

	for room in [0.0, 0.4]:
		await fresh_rig(setup)
		rig.loose(Rig.box_shape(Vector3(2.0, 1.4, 1.0)), 200.0, Vector3.BACK * (ahead + 0.5))
		rig.wall(ahead + 1.0 + room)
		motion = await send(rig.car(), Vector3.BACK * 15.0)
		await rig.run(0.6)
		assert_between(shortened(motion.body), 0.3, 0.6, "room %s" % room)
		assert_lt(metal(motion.body, Rig.NOSE).z, ahead + room + 0.06, "room %s" % room)
		assert_between(motion.speed, -4.0, 0.1, "room %s" % room)


func test_a_car_that_is_rammed_into_a_wall_folds_at_both_ends(setup = use_parameters(SETUPS)):
	await fresh_rig(setup)
	var parked := rig.car(Vector3.BACK * (ahead + Rig.NOSE.z))
	rig.wall(ahead + Rig.CAR.z + 0.02)
	var motion := await send(rig.car(), Vector3.BACK * 20.0)
	await rig.run(0.6)
	assert_lt(motion.peak_g, 50.0)
	for end in [Rig.NOSE, Rig.TAIL]:
		assert_between(shortened(parked, end, Vector3.ZERO), 0.2, 0.45)
	assert_lt(metal(parked, Rig.NOSE).z, ahead + Rig.CAR.z + 0.08)
	assert_lt(metal(motion.body, Rig.NOSE).z, metal(parked, Rig.TAIL).z + 0.06)


func test_a_trailer_stays_on_its_joint(setup = use_parameters(SETUPS)):
	await fresh_rig(setup)
	rig.wall(ahead)
	var car := rig.car()
	var trailer := rig.loose(Rig.box_shape(Vector3(1.6, 1.0, 3.0)), 800.0, Vector3.FORWARD * 4.5)
	var hitch := PinJoint3D.new()
	rig.put(hitch, Vector3.FORWARD * 2.6)
	hitch.node_a = car.get_path()
	hitch.node_b = trailer.get_path()
	var motion := await send(car, Vector3.BACK * 15.0)
	trailer.linear_velocity = car.linear_velocity
	for tick in setup.hertz * 0.6:
		await get_tree().physics_frame
		var ends := [car.to_global(Vector3.FORWARD * 2.6), trailer.to_global(Vector3.BACK * 1.9)]
		assert_lt(ends[0].distance_to(ends[1]), 0.08)
	assert_between(shortened(car), WALL_DEPTH * 0.85, 0.7)
	assert_lt(motion.furthest - ahead + Rig.NOSE.z, shortened(car) + 0.35)
	assert_lt(motion.peak_g, 50.0)
	assert_between(motion.speed, -4.0, 0.1)
	assert_eq(Rig.dents(car).size(), 1)


func test_a_car_that_a_script_moves_is_dented_and_keeps_its_motion():
	await fresh_rig(PLAIN)
	var moved := rig.car(Vector3.BACK * 8.0, Vector3.ZERO, PI)
	moved.freeze_mode = RigidBody3D.FREEZE_MODE_KINEMATIC
	moved.freeze = true
	var motion := await send(rig.car(), Vector3.BACK * 10.0)
	for tick in 30:
		moved.position.z -= 5.0 / 60.0
		await get_tree().physics_frame
	assert_almost_eq(moved.position, Vector3.BACK * 5.5, Vector3.ONE * 0.1)
	assert_between(motion.peak_g, 10.0, 50.0)
	assert_lt(motion.speed, -5.0)
	for car in [motion.body, moved]:
		assert_almost_eq(shortened(car), SHARED_DEPTH, SHARED_DEPTH * 0.15)


func test_in_a_derby_of_24_no_car_is_thrown_stuck_or_sunk():
	await fresh_rig(PLAIN)
	# A pile-up is chaotic, and the engines order bodies by what their world has held before.
	var world: SubViewport = add_child_autofree(SubViewport.new())
	world.own_world_3d = true
	rig.reparent(world)
	rig.ground(-0.95)
	for side in 4:
		var turn := side * PI / 2.0
		rig.fixed(
			Rig.box_shape(Vector3(52, 9, 2)), Vector3(0, 2, 25).rotated(Vector3.UP, turn), turn
		)
	var random := RandomNumberGenerator.new()
	random.seed = 13
	var cars := []
	for index in 24:
		var turn := index * TAU / 24.0
		var car := rig.vehicle(Vector3(0.0, 0.0, -20.0).rotated(Vector3.UP, turn))
		car.rotation.y = turn + random.randf_range(-0.4, 0.4)
		car.center_of_mass_mode = RigidBody3D.CENTER_OF_MASS_MODE_CUSTOM
		car.center_of_mass = Vector3.DOWN * 0.35
		cars.append(car)
	var fastest := 0.0
	var rising := 0.0
	var heights := []
	for heat in 5:
		await rig.run(0.3)
		for car in cars:
			var way: Vector3 = (car.global_basis.z * Vector3(1, 0, 1)).normalized()
			car.linear_velocity = (
				way * random.randf_range(10.0, 20.0) * (1 if heat % 2 == 0 else -1)
			)
		for tick in 120:
			await get_tree().physics_frame
			for car in cars:
				fastest = maxf(fastest, car.linear_velocity.length())
				rising = maxf(rising, car.linear_velocity.y)
				heights.append(car.position.y)
	await rig.run(1.0)
	assert_lt(fastest, 25.0, "thrown")
	assert_lt(rising, 5.0, "thrown up")
	assert_lt(heights.max(), 2.0, "thrown up")
	assert_gt(heights.min(), -0.6, "sunk")
	assert_gt(cars.reduce(func(sum, car): return sum + Rig.dents(car).size(), 0), 72)
	for car in cars:
		assert_lt(maxf(absf(car.position.x), absf(car.position.z)), 23.8, "in a wall")
		var touch := KinematicCollision3D.new()
		car.test_move(car.global_transform, Vector3.ZERO, touch, 0.001, true)
		assert_lt(touch.get_travel().length(), 0.1, "stuck in another")
