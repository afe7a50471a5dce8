extends "res://tests/support/crash_test.gd"
## Bodies that scripts move or hold dent by their real motion, and by the masses.


func character(at := Vector3.ZERO, yaw := 0.0) -> CharacterBody3D:
	var body := rig.put(Rig.make_car(CharacterBody3D.new()), at, Vector3.ZERO, yaw)
	Rig.deformer_of(body).mass = 1200.0
	return body


func held(kind: String) -> PhysicsBody3D:
	var body: PhysicsBody3D = ClassDB.instantiate(kind)
	if body is RigidBody3D:
		body.mass = 1200.0
		body.freeze = true
	return rig.put(Rig.make_car(body), Vector3.ZERO)


## Moves each body along its own nose.
func drive(bodies: Array, speed: float, seconds: float, slides := true) -> void:
	for tick in roundi(seconds * Engine.physics_ticks_per_second):
		await get_tree().physics_frame
		for body in bodies:
			if slides:
				body.velocity = body.global_basis.z * speed
				body.move_and_slide()
			else:
				body.move_and_collide(body.global_basis.z * speed / Engine.physics_ticks_per_second)
	await rig.run(0.15)


func test_light_things_leave_no_dent_on_a_held_car(setup = use_parameters(SETUPS)):
	for kind in ["RigidBody3D", "StaticBody3D", "AnimatableBody3D", "CharacterBody3D"]:
		await fresh_rig(setup)
		var car := held(kind)
		var ball := rig.loose(SphereShape3D.new(), 1.0, Vector3.RIGHT * 3.0, Vector3.LEFT * 20.0)
		await rig.run(0.3)
		assert_gt(ball.position.x, 0.9, "it was stopped")
		assert_whole(car, kind)


func test_the_mass_says_how_much_it_takes_to_dent_a_held_car():
	var depths := []
	for mass in [300.0, 1200.0, 0.0]:
		await fresh_rig(SETUPS[0])
		var car := held("StaticBody3D")
		Rig.deformer_of(car).mass = mass
		rig.loose(Rig.box_shape(Rig.CAR), 300.0, Vector3.BACK * 6.0, Vector3.FORWARD * 15.0)
		await rig.run(0.4)
		depths.append(Rig.nose_depth(car))
	assert_almost_eq(depths[0], WALL_DEPTH, 0.04)
	assert_almost_eq(depths[1], (7.5 - 2.5) * 0.035, 0.02)
	assert_almost_eq(depths[2], depths[1], 0.02, "a sedan's size gives about a sedan's mass")


func test_a_bad_mass_is_refused():
	var deformer: CrushformDeformer = autofree(CrushformDeformer.new())
	for bad in [-1.0, NAN, INF]:
		deformer.mass = bad
		assert_engine_error("mass is")
	assert_eq(deformer.mass, 0.0)


func test_animated_traffic_shrugs_off_a_cone_and_shares_with_a_car(setup = use_parameters(SETUPS)):
	for is_car in [false, true]:
		await fresh_rig(setup)
		var traffic := held("AnimatableBody3D")
		Rig.deformer_of(traffic).mass = 1200.0
		var at := Vector3.BACK * (ahead + Rig.NOSE.z)
		var other := (
			rig.car(at, Vector3.ZERO, PI)
			if is_car
			else rig.loose(Rig.box_shape(Vector3.ONE * 0.4), 2.0, at)
		)
		await rig.run(0.1)
		for tick in setup.hertz / 2:
			await get_tree().physics_frame
			traffic.position.z += 15.0 / setup.hertz
		assert_gt(other.position.z, at.z + 1.0)
		if is_car:
			assert_wall_dent(traffic, "traffic", SHARED_DEPTH)
			assert_wall_dent(other, "car", SHARED_DEPTH)
		else:
			assert_whole(traffic, "cone")


func test_a_character_dents_at_any_wall_however_it_is_moved(setup = use_parameters(SETUPS)):
	for kind in ["box", "triangles", "csg", "grid"]:
		for slides in [true, false]:
			await fresh_rig(setup)
			var wall := rig.wall(ahead, kind)
			var car := character()
			await rig.run(0.05)
			await drive([car], 15.0, 0.4, slides)
			assert_wall_dent(car, "%s, slides %s" % [kind, slides])
			assert_eq(Rig.dents(car)[0].other, wall)


func test_a_character_shares_the_energy_with_any_parked_car(setup = use_parameters(SETUPS)):
	for kind in ["sleeping", "frozen", "character"]:
		await fresh_rig(setup)
		var at := Vector3.BACK * (ahead + Rig.NOSE.z)
		var parked: Node3D = (
			character(at, PI) if kind == "character" else rig.car(at, Vector3.ZERO, PI)
		)
		if kind == "frozen":
			parked.freeze = true
		var car := character()
		await rig.run(1.2)
		await drive([car], 15.0, 0.12)
		assert_wall_dent(car, kind, SHARED_DEPTH)
		assert_wall_dent(parked, "parked, " + kind, SHARED_DEPTH)


func test_two_characters_head_on_dent_as_from_a_wall(setup = use_parameters(SETUPS)):
	await fresh_rig(setup)
	var cars := [character(), character(Vector3.BACK * (ahead + Rig.NOSE.z + 2.0), PI)]
	await rig.run(0.05)
	await drive(cars, 15.0, 0.3)
	for car in cars:
		assert_wall_dent(car, "head-on")


func test_a_character_is_not_dented_by_a_cone_a_landing_or_its_own_brakes():
	await fresh_rig(SETUPS[0])
	rig.ground(-0.6)
	var car := character(Vector3.UP * 3.0)
	for tick in 60:
		await get_tree().physics_frame
		car.velocity.y -= 9.8 / 60.0
		car.move_and_slide()
	assert_true(car.is_on_floor())
	rig.loose(Rig.box_shape(Vector3.ONE * 0.4), 2.0, Vector3.BACK * 9.0)
	await drive([car], 15.0, 0.2)
	await drive([car], 15.0, 0.5)
	assert_gt(car.position.z, 6.0, "it reached the cone")
	assert_whole(car, "character")


func test_a_character_that_is_put_beside_a_wall_is_not_dented():
	await fresh_rig(SETUPS[0])
	rig.wall(ahead)
	var car := character()
	await rig.run(0.1)
	car.position.z = ahead - Rig.NOSE.z - 0.002
	await rig.run(0.1)
	await drive([car], 15.0, 0.3)
	assert_whole(car, "put there")


func test_a_character_that_slides_along_a_wall_is_scraped():
	await fresh_rig(SETUPS[0])
	rig.fixed(Rig.box_shape(Vector3(2.0, 4.0, 80.0)), Vector3(2.2, 0.0, 30.0))
	var car := character()
	for tick in 90:
		await get_tree().physics_frame
		car.velocity = Vector3(1.0, 0.0, 10.0)
		car.move_and_slide()
	var wear := [-2.1, 0.0, 2.1].map(func(z): return wear_on_side(car, 0.9, z))
	assert_gt(wear.max(), 0.1)
	assert_eq(wear_on_side(car, -0.9, 0.0), 0.0)
	assert_eq(Rig.dents(car).size(), 0)


func wear_on_side(car: Node, x: float, z: float) -> float:
	var wear_at := func(y): return Rig.deformer_of(car).get_wear_at(Vector3(x, y, z))
	return [-0.6, 0.0, 0.6].map(wear_at).max()


func test_an_assigned_velocity_does_not_wreck_a_car_at_a_wall(setup = use_parameters(SETUPS)):
	for ramp_seconds in [0.0, 1.0]:
		await fresh_rig(setup)
		rig.wall(Rig.NOSE.z + (0.01 if ramp_seconds > 0.0 else 0.0))
		var car := rig.car()
		await rig.run(0.05)
		for tick in setup.hertz * 2:
			await get_tree().physics_frame
			var share := minf(1.0, (tick + 1.0) / maxf(1.0, ramp_seconds * setup.hertz))
			car.linear_velocity = rig.basis.z * 12.0 * share
		assert_whole(car, "ramp of %s s" % ramp_seconds)


func test_an_assigned_velocity_does_not_wreck_a_car_that_is_pushed_at_a_wall():
	await fresh_rig(SETUPS[0])
	rig.wall(Rig.NOSE.z)
	var cars := [rig.car(), rig.car(Vector3.FORWARD * Rig.CAR.z)]
	await rig.run(0.05)
	for tick in 180:
		await get_tree().physics_frame
		cars[1].linear_velocity = Vector3.BACK * minf(10.0, tick * 0.1)
	for car in cars:
		assert_whole(car, "pushing")


func test_a_player_on_the_roof_is_no_press(platform_layers = use_parameters([0, 0xFFFFFFFF])):
	await fresh_rig(SETUPS[0])
	var lift := AnimatableBody3D.new()
	Rig.add_shape(lift, Rig.box_shape(Vector3(8.0, 1.0, 8.0)))
	rig.put(lift, Vector3.DOWN * 1.1)
	var car := rig.car()
	car.gravity_scale = 1.0
	var player := CharacterBody3D.new()
	player.platform_floor_layers = platform_layers
	Rig.add_shape(player, CapsuleShape3D.new())
	rig.put(player, Vector3.UP * 1.61)
	await rig.run(0.3)
	for tick in 240:
		await get_tree().physics_frame
		lift.position.y = -0.1 - cos(tick / 50.0)
		player.velocity.y -= 9.8 / 60.0
		player.move_and_slide()
	assert_whole(car, "ridden")
