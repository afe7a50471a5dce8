extends "res://tests/support/collision_test.gd"
## Collision shapes that follow the dents.


## Stops a car that has bounced back, so that its node is where the physics engine has it.
func halt(car: RigidBody3D) -> void:
	car.linear_velocity = Vector3.ZERO
	car.angular_velocity = Vector3.ZERO
	await rig.run(0.05)


func assert_at_rest(car: CollisionObject3D, what: String) -> void:
	assert_eq(PhysicsServer3D.body_get_shape_count(car.get_rid()), 1, what)
	assert_eq(PhysicsServer3D.body_get_shape(car.get_rid(), 0), shape_of(car).shape.get_rid(), what)


## The centre of mass and the moments about the body's axes, as the engine has them.
func balance(car: RigidBody3D) -> Array[Vector3]:
	var state := PhysicsServer3D.body_get_direct_state(car.get_rid())
	var turn := state.transform.basis
	var tensor := (
		turn.transposed() * state.inverse_inertia_tensor.scaled(Vector3.ONE * 1000.0) * turn
	)
	tensor = tensor.inverse()
	return [state.center_of_mass_local, Vector3(tensor.x.x, tensor.y.y, tensor.z.z)]


func assert_same_balance(car: RigidBody3D, twin: RigidBody3D, what: String) -> void:
	assert_almost_eq(balance(car)[0], balance(twin)[0], NEAR, what)
	assert_almost_eq(balance(car)[1], balance(twin)[1], NEAR, what)


func test_a_box_and_a_convex_shape_follow_a_wall_and_a_pole():
	for kind in ["box wall", "box pole", "convex wall", "convex pole"]:
		var obstacle: Node = rig.wall(3.0) if "wall" in kind else rig.pole(3.0)
		var car := soft_car(Vector3.BACK * (15.0 if "wall" in kind else 10.0))
		if "convex" in kind:
			shape_of(car).shape = car.get_child(1).mesh.create_convex_shape()
			shape_of(car).rotation.y = PI
		await rig.run(0.5)
		await halt(car)
		obstacle.free()
		assert_nose_is_solid(car, kind)
		assert_almost_eq(solid(car, Rig.TAIL, Vector3.BACK), Rig.TAIL, NEAR * 25.0, kind)
		car.free()


func test_the_shapes_stay_as_they_are_when_it_is_off():
	var car := rig.car()
	Rig.deformer_of(car).deform_collision = false
	dent(car, Rig.NOSE, Vector3.FORWARD)
	await settle()
	assert_at_rest(car, "off")


func test_a_second_crash_lands_on_the_metal_and_dents_by_the_law():
	for obstacle in ["wall", "pole"]:
		var other: Node = rig.wall(3.0) if obstacle == "wall" else rig.pole(3.0)
		var car := soft_car()
		var depths := []
		var touches := []
		Rig.deformer_of(car).dented.connect(
			func(point, _way, _depth, _other): touches.append(car.to_local(point))
		)
		for run in 2:
			car.transform = Transform3D()
			car.angular_velocity = Vector3.ZERO
			car.linear_velocity = rig.basis * Vector3.BACK * (11.0 if obstacle == "wall" else 7.0)
			await rig.run(0.4)
			depths.append(Rig.nose_depth(car))
		assert_almost_eq(touches[-1].z, 2.2 - depths[0], 0.15, obstacle)
		assert_almost_eq(depths[1], depths[0] * sqrt(2.0), depths[0] * 0.15, obstacle)
		car.free()
		other.free()


func test_the_centre_of_mass_and_the_inertia_stay_those_of_the_whole_body():
	var cars := [soft_car(), rig.car(Vector3.UP * 5.0)]
	Rig.deformer_of(cars[1]).deform_collision = false
	for car in cars:
		Rig.add_shape(car, Rig.box_shape(Vector3(1.4, 0.5, 2.0)), Vector3(0.0, 0.85, -0.4))
		car.freeze = true
		dent(car, Rig.NOSE, Vector3.FORWARD, 20.0, 1.0)
	await settle()
	assert_nose_is_solid(cars[0], "frozen")
	var changes := {
		"thawed": func(car): car.freeze = false,
		"loaded": func(car): car.mass = 2000.0,
		"without its cabin": func(car): car.get_child(-1).free(),
		"repaired": func(car): Rig.deformer_of(car).repair(),
		"unloaded": func(car): car.mass = 900.0,
	}
	for what in changes:
		cars.map(changes[what])
		await rig.run(0.35)
		assert_same_balance(cars[0], cars[1], what)
	assert_eq(cars[0].center_of_mass_mode, RigidBody3D.CENTER_OF_MASS_MODE_AUTO)


func test_neither_a_dent_nor_a_repair_launches_a_body_that_is_boxed_in():
	rig.ground(-0.6)
	rig.wall(2.2)
	rig.fixed(Rig.box_shape(Vector3(1.0, 3.0, 8.0)), Vector3(1.4, 0.0, 0.0))
	var car := soft_car()
	car.gravity_scale = 1.0
	var fastest := 0.0
	for tick in 120:
		if tick in [10, 30, 50]:
			dent(car, Rig.NOSE, Vector3.FORWARD, 15.0, 1.0)
			dent(car, Rig.DOOR, Vector3.LEFT)
		if tick == 70:
			car.position.z += 0.15
		if tick == 80:
			Rig.deformer_of(car).repair()
		await get_tree().physics_frame
		fastest = maxf(fastest, car.linear_velocity.length())
	assert_lt(fastest, 0.5)
	assert_lt(car.position.length(), 0.1)
	assert_eq(Rig.worst(car), 0.0)


func test_a_wreck_comes_to_rest_on_its_crushed_roof():
	rig.ground(-0.6)
	var car := soft_car()
	car.rotation.z = PI
	Rig.deformer_of(car).apply_crush(car.to_global(Vector3.UP * 0.3), -car.global_basis.y)
	car.gravity_scale = 1.0
	await rig.run(1.0)
	assert_almost_eq(car.position.y, -0.3, 0.05)


func test_the_shapes_are_changed_at_most_ten_times_a_second():
	var car := soft_car()
	var changes := 0
	var before := PackedVector3Array()
	for tick in 60:
		dent(car, Rig.NOSE, Vector3.FORWARD, 4.5, 1.0)
		await get_tree().physics_frame
		var now := PackedVector3Array()
		for i in car.shape_owner_get_shape_count(0):
			var shape := car.shape_owner_get_shape(0, i)
			now += shape.points if shape is ConvexPolygonShape3D else PackedVector3Array()
		changes += int(now != before)
		before = now
	assert_between(changes, 5, 10)
	await settle()
	assert_nose_is_solid(car, "after the last hit")


func test_repairing_turning_it_off_and_removing_the_deformer_restore_the_shape():
	var car := soft_car()
	var deformer := Rig.deformer_of(car)
	var undo := {
		"repair": deformer.repair,
		"off": deformer.set.bind("deform_collision", false),
		"removed": deformer.free,
	}
	for what in undo:
		deformer.deform_collision = true
		if deformer.get_damage() == 0.0:
			dent(car, Rig.NOSE, Vector3.FORWARD)
		await settle()
		assert_nose_is_solid(car, what)
		undo[what].call()
		await rig.run(0.04)
		assert_at_rest(car, what)
		assert_almost_eq(solid(car, Rig.NOSE, Vector3.FORWARD), Rig.NOSE, NEAR, what)


func test_a_shared_shape_the_saved_scene_and_the_lattice_are_left_alone():
	var car := soft_car()
	var other := rig.car(Vector3.UP * 5.0)
	var shape := shape_of(car).shape
	shape_of(other).shape = shape
	var bounds := Rig.deformer_of(car).get_lattice_bounds()
	dent(car, Rig.NOSE, Vector3.FORWARD, 20.0, 2.0)
	await settle()
	assert_same(shape_of(car).shape, shape)
	assert_eq(shape.size, Rig.CAR)
	assert_almost_eq(solid(other, Rig.NOSE, Vector3.FORWARD), Rig.NOSE, NEAR)
	assert_eq([car.get_child_count(true), car.inertia], [3, Vector3.ZERO])
	for index in PhysicsServer3D.body_get_shape_count(car.get_rid()):
		assert_same(car.shape_owner_get_owner(car.shape_find_owner(index)), shape_of(car))
	car.get_child(1).free()
	Rig.deformer_of(car).repair()
	assert_eq(Rig.deformer_of(car).get_lattice_bounds(), bounds)


func test_an_area_does_not_see_the_body_leave_when_its_shapes_change():
	var area := Area3D.new()
	Rig.add_shape(area, Rig.box_shape(Vector3.ONE * 10.0))
	rig.put(area, Vector3.ZERO)
	var car := soft_car()
	watch_signals(area)
	await rig.run(0.05)
	for point in [Rig.NOSE, Rig.DOOR]:
		dent(car, point, -point.normalized())
		await settle()
	Rig.deformer_of(car).repair()
	await settle()
	assert_signal_emit_count(area, "body_entered", 1)
	assert_signal_not_emitted(area, "body_exited")


func test_a_scrape_on_a_crushed_face_marks_its_paint():
	rig.ground(-0.1)
	var car := soft_car(Vector3.ZERO, Vector3.UP * 0.6)
	car.rotation.z = PI
	Rig.deformer_of(car).apply_crush(car.to_global(Vector3.UP * 0.05), -car.global_basis.y)
	await settle()
	car.position.y = 0.0
	car.gravity_scale = 1.0
	car.linear_velocity = rig.basis * Vector3.BACK * 8.0
	await rig.run(0.6)
	assert_gt(Rig.deformer_of(car).get_scratch_at(Vector3.UP * 0.6), 0.02)


func test_a_car_that_sleeps_on_its_wheels_sleeps_on_when_it_is_dented():
	rig.ground()
	var car := rig.vehicle(Vector3.UP * 0.95)
	await rig.run(1.0)
	await get_tree().physics_frame
	car.sleeping = true
	await rig.run(0.5)
	dent(car, Rig.NOSE, Vector3.FORWARD)
	await rig.run(0.4)
	assert_gt(PhysicsServer3D.body_get_shape_count(car.get_rid()), 1)
	assert_true(PhysicsServer3D.body_get_state(car.get_rid(), PhysicsServer3D.BODY_STATE_SLEEPING))
