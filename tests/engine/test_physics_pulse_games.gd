extends "res://tests/support/pulse_test.gd"
## What a game's own code sees of the crash pulse, and what is left to the physics engine.


func ball(radius: float) -> SphereShape3D:
	var shape := SphereShape3D.new()
	shape.radius = radius
	return shape


func monitor(body: RigidBody3D) -> void:
	body.contact_monitor = true
	body.max_contacts_reported = 8


## Sets a scene that is no crash, and returns the car's velocity in it.
func stage(what: String, car: RigidBody3D) -> Vector3:
	var speed := 15.0
	match what:
		"slow":
			rig.wall(2.5)
			speed = 2.4
		"cone":
			rig.loose(Rig.box_shape(Vector3(0.3, 0.6, 0.3)), 5.0, Vector3.BACK * 4.0)
			speed = 45.0
		"kerb":
			rig.fixed(Rig.box_shape(Vector3(9.0, 0.4, 1.0)), Vector3(0.0, -0.65, 4.0))
			speed = 12.0
		"near miss":
			rig.pole(4.0, 1.08)
			speed = 40.0
		"glance":
			rig.fixed(Rig.box_shape(Vector3(2.0, 4.0, 90.0)), Vector3.RIGHT * 2.3)
			car.rotation.y = deg_to_rad(5.0)
			speed = 45.0
		"sphere":
			car.get_child(0).shape = ball(2.2)
			rig.wall(3.5)
		"ram":
			Rig.add_shape(car, ball(0.5), Rig.NOSE)
			rig.wall(3.5)
	return car.basis.z * speed


## Where a car ends up in such a scene, how fast, and how much shorter.
func ending(what: String, deforms: bool) -> Array:
	await fresh_rig(PLAIN)
	var car := rig.car()
	Rig.deformer_of(car).deform_collision = deforms
	await send(car, stage(what, car))
	while Rig.dents(car).is_empty() and car.position.length() < 6.0 and not car.sleeping:
		await get_tree().physics_frame
	return [car.position, car.linear_velocity, car.angular_velocity, shortened(car)]


func test_what_is_no_crash_moves_as_the_engine_alone_would_move_it():
	for what in ["slow", "cone", "kerb", "near miss", "glance", "sphere", "ram"]:
		var alone := await ending(what, false)
		var ours := await ending(what, true)
		for part in 3:
			assert_almost_eq(ours[part], alone[part], Vector3.ONE * 0.01, what)
		assert_almost_eq(ours[3], alone[3], 0.001, what)


func test_without_deform_collision_the_engine_stops_the_car_and_it_dents_as_deep():
	await fresh_rig(PLAIN)
	rig.wall(ahead)
	var car := rig.car()
	Rig.deformer_of(car).deform_collision = false
	var motion := await send(car, Vector3.BACK * 15.0)
	await rig.run(0.4)
	assert_gt(motion.peak_g, 60.0)
	assert_almost_eq(shortened(car), WALL_DEPTH, WALL_DEPTH * 0.15)


func test_both_bodies_hear_of_each_other_once(setup = use_parameters(SETUPS)):
	for kind in ["car", "crate", "wall"]:
		await fresh_rig(setup)
		var car := rig.car()
		var other: Node3D
		match kind:
			"car":
				other = rig.car(Vector3.BACK * 5.5)
			"crate":
				other = rig.loose(Rig.box_shape(Vector3.ONE * 2.0), 900.0, Vector3.BACK * 4.5)
			"wall":
				other = rig.wall(ahead)
		var pairs := [[car, other]] if kind == "wall" else [[car, other], [other, car]]
		var signals := []
		for pair in pairs:
			monitor(pair[0])
			var owners := []
			pair[0].body_shape_entered.connect(
				func(_rid, _body, _theirs, own):
					owners.append(pair[0].shape_owner_get_owner(pair[0].shape_find_owner(own)))
			)
			signals.append([heard(pair[0].body_entered), heard(pair[0].body_exited), owners])
		await send(car, Vector3.BACK * 20.0)
		await rig.run(0.6)
		for at in pairs.size():
			var met := [[pairs[at][1]]]
			assert_eq(signals[at], [met, met, [pairs[at][0].get_child(0)]], kind)


func test_the_signals_come_at_the_start_with_what_the_crash_will_leave():
	await fresh_rig(PLAIN)
	var wall := rig.wall(ahead)
	var car := rig.car()
	var crashes := heard(Rig.deformer_of(car).crashed)
	await send(car, Vector3.BACK * 15.0)
	await rig.run(1.0 / 15.0 + 0.05)
	assert_eq([crashes.size(), Rig.dents(car).size()], [1, 1])
	await rig.run(0.5)
	assert_eq([crashes.size(), Rig.dents(car).size()], [1, 1])
	assert_almost_eq(Rig.dents(car)[0].depth, Rig.nose_depth(car), 0.02)
	assert_almost_eq(crashes[0][0], Vector3.BACK * ahead, Vector3.ONE * 0.3)
	assert_almost_eq(crashes[0][1], Vector3.FORWARD, Vector3.ONE * 0.02)
	assert_almost_eq(crashes[0][2], 15.0, 0.3)
	assert_eq(crashes[0][3], wall)


func test_crashed_tells_the_barrier_speed_even_when_nothing_dents():
	for kind in ["wall", "pole", "no pulse", "no dents"]:
		await fresh_rig(PLAIN)
		rig.call("pole" if kind == "pole" else "wall", 4.5)
		var car := rig.car()
		var deformer := Rig.deformer_of(car)
		deformer.deform_collision = kind != "no pulse"
		deformer.profile = CrushformProfile.new()
		deformer.profile.dents = kind != "no dents"
		deformer.profile.max_displacement = 0.3
		var crashes := heard(deformer.crashed)
		for crash in 4:
			car.transform = Transform3D()
			car.angular_velocity = Vector3.ZERO
			car.linear_velocity = Vector3.BACK * 28.0
			await rig.run(0.7)
		assert_eq(crashes.size(), 4, kind)
		for crash in crashes:
			assert_between(crash[2], 22.0, 28.5, kind)
		assert_lt(Rig.dents(car).size(), 4, kind)


func test_a_car_that_a_script_drives_on_is_held_by_its_crushed_hull(setup = use_parameters(SETUPS)):
	for is_forced in [false, true]:
		await fresh_rig(setup)
		rig.wall(ahead)
		var car := rig.car()
		await send(car, Vector3.BACK * 15.0)
		car.constant_force = rig.global_basis.z * 8000.0 * float(is_forced)
		for tick in setup.hertz * 2:
			if not is_forced:
				car.linear_velocity = rig.global_basis.z * 15.0
			await get_tree().physics_frame
		assert_almost_eq(shortened(car), WALL_DEPTH, WALL_DEPTH * 0.15, "force %s" % is_forced)
		assert_almost_eq(metal(car, Rig.NOSE).z, ahead, 0.06, "force %s" % is_forced)
		assert_eq(Rig.dents(car).size(), 1)


func test_a_wreck_keeps_its_mass_and_inertia_and_comes_to_rest():
	await fresh_rig(PLAIN)
	rig.ground(-0.6)
	rig.wall(ahead)
	var car := rig.car()
	car.gravity_scale = 1.0
	await rig.run(0.2)
	var state := PhysicsServer3D.body_get_direct_state(car.get_rid())
	var before := [state.inverse_mass, state.inverse_inertia, state.center_of_mass_local]
	await send(car, Vector3.BACK * 25.0)
	for tick in 240:
		await get_tree().physics_frame
		assert_eq(state.inverse_mass, before[0])
		assert_almost_eq(state.inverse_inertia, before[1], before[1] * 0.01)
		assert_almost_eq(state.center_of_mass_local, before[2], Vector3.ONE * 0.001)
	assert_gt(shortened(car), 0.6)
	assert_true(car.sleeping)


## Each acts on a car in the middle of its crash.
func test_a_game_may_do_anything_in_the_middle_of_a_crash():
	var acts := {
		respawn = func(car, _wall): car.transform = Transform3D(Basis(), Vector3.UP * 30.0),
		break_the_wall = func(_car, wall): wall.free(),
		open_the_wall = func(_car, wall): wall.collision_layer = 0,
		repair = func(car, _wall): Rig.deformer_of(car).repair(),
		turn_it_off = func(car, _wall): Rig.deformer_of(car).deform_collision = false,
		remove_the_deformer = func(car, _wall): Rig.deformer_of(car).free(),
		swap_the_shape = func(car, _wall): car.get_child(0).shape = Rig.box_shape(Rig.CAR),
		free_the_car = func(car, _wall): car.free(),
	}
	for what in acts:
		await fresh_rig(PLAIN)
		var wall := rig.wall(ahead)
		var car := rig.car()
		(await send(car, Vector3.BACK * 15.0)).free()
		while car.linear_velocity.z > 14.0:
			await get_tree().physics_frame
		var speed := car.linear_velocity.z
		acts[what].call(car, wall)
		await rig.run(0.8)
		if what == "free_the_car":
			continue
		if what in ["respawn", "break_the_wall", "open_the_wall"]:
			assert_almost_eq(car.linear_velocity.z, speed, 0.01, what)
		else:
			assert_between(car.linear_velocity.z, -4.0, 0.1, what)
		if what in ["repair", "turn_it_off", "remove_the_deformer"]:
			assert_lt(car.position.z + Rig.NOSE.z, ahead + 0.03, what)
			assert_eq(PhysicsServer3D.body_get_shape_count(car.get_rid()), 1, what)
		if what == "repair":
			assert_eq(Rig.worst(car), 0.0)


func test_a_car_that_only_follows_events_feels_the_same_pulse():
	await fresh_rig(PLAIN)
	rig.wall(ahead)
	var cars := [rig.car(Vector3.LEFT * 2.0), rig.car(Vector3.RIGHT * 2.0), rig.car(Vector3.UP * 2)]
	await rig.run(0.05)
	for follower in [1, 2]:
		Rig.deformer_of(cars[follower]).events_only = true
	Rig.deformer_of(cars[0]).event_applied.connect(Rig.deformer_of(cars[1]).apply_event)
	var motions := []
	for car in cars:
		car.linear_velocity = Vector3.BACK * 15.0
		motions.append(follow(car))
	await rig.run(0.6)
	for follower in [1, 2]:
		assert_almost_eq(motions[follower].furthest, motions[0].furthest, 0.01)
		assert_almost_eq(motions[follower].peak_g, motions[0].peak_g, 1.0)
		assert_almost_eq(motions[follower].speed, motions[0].speed, 0.1)
	assert_wall_pulse(motions[1], 1.0, "with the authority's events")
	assert_eq(Rig.worst(cars[2]), 0.0, "it makes no events of its own")


func test_cars_that_the_engine_lets_through_each_other_do_not_crash():
	for kind in ["layers", "exception"]:
		await fresh_rig(PLAIN)
		var cars := [rig.car(), rig.car(Vector3.BACK * 6.0)]
		if kind == "layers":
			cars[1].collision_layer = 2
			cars[1].collision_mask = 2
		else:
			cars[1].add_collision_exception_with(cars[0])
		var motion := await send(cars[0], Vector3.BACK * 20.0)
		await rig.run(0.5)
		assert_eq(motion.speed, 20.0, kind)
		cars.map(assert_whole.bind(kind))


func test_a_fence_that_the_game_thaws_when_it_is_hit_lets_the_car_through():
	await fresh_rig(PLAIN)
	var fence := rig.loose(Rig.box_shape(Vector3(4.0, 2.0, 0.2)), 15.0, Vector3.BACK * 4.0)
	fence.freeze = true
	var car := rig.car()
	monitor(car)
	car.body_entered.connect(func(other): other.freeze = false)
	var motion := await send(car, Vector3.BACK * 15.0)
	await rig.run(0.5)
	assert_gt(motion.speed, 13.0)


func test_a_lamp_breaks_when_the_crush_has_reached_it_and_not_at_the_first_touch():
	await fresh_rig(PLAIN.merged({hertz = 240}, true))
	rig.wall(ahead)
	var car := rig.car()
	var lamp := Rig.add_box_mesh(car, Vector3(0.3, 0.15, 0.05))
	lamp.name = "Headlight"
	lamp.position = Rig.NOSE + Vector3.RIGHT * 0.6
	var travels := []
	Rig.deformer_of(car).part_changed.connect(
		func(_part, _debris): travels.append(car.position.z - 1.0)
	)
	await send(car, Vector3.BACK * 15.0)
	await rig.run(0.4)
	assert_eq(travels.size(), 1)
	assert_almost_eq(travels[0], WALL_DEPTH, 0.08)
