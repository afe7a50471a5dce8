extends "res://tests/support/crash_test.gd"
## Contacts that leave no dent.


func test_a_wall_at_2_leaves_no_dent(setup = use_parameters(SETUPS)):
	await fresh_rig(setup)
	rig.wall(ahead)
	var car := rig.car(Vector3.ZERO, Vector3.BACK * 2.0)
	await rig.run(1.0)
	assert_lt(car.linear_velocity.length(), 0.5, "it reached the wall")
	assert_whole(car, "2 m/s")


func test_resting_and_pushing_leave_no_dent(setup = use_parameters(SETUPS)):
	await fresh_rig(setup)
	rig.ground(-0.6)
	rig.wall(Rig.NOSE.z + 0.01)
	var car := rig.car()
	car.gravity_scale = 1.0
	await rig.run(1.0)
	assert_whole(car, "resting")
	car.constant_force = rig.basis.z * 40000.0
	await rig.run(2.0)
	assert_whole(car, "pushing")


func test_spawning_inside_a_wall_leaves_no_dent(setup = use_parameters(SETUPS)):
	await fresh_rig(setup)
	rig.wall(Rig.NOSE.z - 0.6)
	var car := rig.car()
	await rig.run(1.0)
	assert_lt(car.position.z, -0.3, "the wall pushed it out")
	assert_whole(car, "spawned")


func test_teleporting_leaves_no_dent(setup = use_parameters(SETUPS)):
	await fresh_rig(setup)
	rig.wall(ahead)
	var car := rig.car(Vector3.FORWARD * 50.0)
	await rig.run(0.1)
	car.position = Vector3.BACK * (ahead - Rig.NOSE.z + 0.3)
	await rig.run(0.5)
	assert_whole(car, "teleported into a wall")

	var platform := AnimatableBody3D.new()
	platform.sync_to_physics = false
	Rig.add_shape(platform, Rig.box_shape(Vector3.ONE * 2.0))
	rig.put(platform, Vector3.RIGHT * 30.0)
	await rig.run(0.1)
	platform.position = car.position + Vector3.RIGHT * 1.8
	await rig.run(0.05)
	assert_whole(car, "a platform teleported into it")


func test_a_repair_covers_the_hit_of_the_step_before_it(setup = use_parameters(SETUPS)):
	for moment in [get_tree().physics_frame, get_tree().process_frame]:
		await fresh_rig(setup)
		rig.wall(ahead)
		var car := rig.car(Vector3.ZERO, Vector3.BACK * 15.0)
		var state := PhysicsServer3D.body_get_direct_state(car.get_rid())
		for tick in 60:
			await moment
			if state.linear_velocity.length() < 10.0:
				break
		assert_lt(state.linear_velocity.length(), 10.0, "it reached the wall")
		Rig.deformer_of(car).repair()
		car.transform = Transform3D.IDENTITY
		car.linear_velocity = Vector3.ZERO
		await rig.run(0.3)
		assert_eq(Rig.worst(car), 0.0, moment.get_name())


func test_a_drop_of_half_a_metre_on_wheels_leaves_no_dent(setup = use_parameters(SETUPS)):
	await fresh_rig(setup)
	rig.ground()
	var car := rig.vehicle(Vector3.UP * 1.5)
	await rig.run(2.0)
	assert_almost_eq(car.position.y, 0.95, 0.1, "it stands on its wheels")
	assert_whole(car, "dropped")


func test_a_cone_run_over_leaves_no_dent(setup = use_parameters(SETUPS)):
	await fresh_rig(setup)
	rig.ground(-0.95)
	var shape := CylinderMesh.new()
	shape.top_radius = 0.03
	shape.bottom_radius = 0.18
	shape.height = 0.7
	shape.radial_segments = 8
	var cone := rig.loose(shape.create_convex_shape(), 5.0, Vector3(0.1, -0.6, ahead))
	cone.gravity_scale = 1.0
	var car := rig.vehicle(Vector3.ZERO, Vector3.BACK * 10.0)
	await rig.run(1.5)
	assert_gt(cone.position.z, ahead + 1.0, "it hit the cone")
	assert_whole(car, "cone")


func test_sliding_100_metres_on_triangles_leaves_no_dent(setup = use_parameters(SETUPS)):
	await fresh_rig(setup)
	var plane := PlaneMesh.new()
	plane.size = Vector2(20.0, 140.0)
	plane.subdivide_width = 9
	plane.subdivide_depth = 69
	rig.fixed(plane.create_trimesh_shape(), Vector3(0.3, -0.6, 60.0))
	var car := rig.car(Vector3.ZERO, Vector3.BACK * 20.0)
	car.gravity_scale = 1.0
	car.physics_material_override = PhysicsMaterial.new()
	car.physics_material_override.friction = 0.0
	await rig.run(5.3)
	assert_gt(car.position.z, 100.0)
	assert_whole(car, "slid")
