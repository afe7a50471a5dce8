extends GutTest
## What real contacts do. Each test runs at 60 and 120 Hz, at the origin and far from it facing
## askew, and with the bodies meeting early and late in a tick.

const Rig := preload("res://tests/support/rig.gd")
const WALL_DEPTH := 0.44
const SETUPS := [
	{hertz = 60, origin = Vector3.ZERO, yaw = 0.0, slack = 0.01},
	{hertz = 60, origin = Vector3(1500.0, 80.0, -2200.0), yaw = 2.2, slack = 0.13},
	{hertz = 120, origin = Vector3.ZERO, yaw = -0.7, slack = 0.22},
	{hertz = 120, origin = Vector3(-900.0, -40.0, 700.0), yaw = PI, slack = 0.07},
]

var rig: Rig
## A gap of about a metre from the nose of a car at the rig's origin.
var ahead: float


func after_each():
	Engine.physics_ticks_per_second = 60


func fresh_rig(setup: Dictionary) -> void:
	if is_instance_valid(rig):
		rig.free()
	Engine.physics_ticks_per_second = setup.hertz
	rig = Rig.new()
	rig.position = setup.origin
	rig.rotation.y = setup.yaw
	ahead = Rig.NOSE.z + 1.0 + setup.slack
	add_child_autofree(rig)
	await wait_physics_frames(1)


func assert_wall_dent(car: Node, what: String) -> void:
	for x in [-0.7, 0.0, 0.7]:
		assert_almost_eq(Rig.nose_depth(car, x), WALL_DEPTH, WALL_DEPTH * 0.15, "%s, x %s" % [what, x])
	assert_eq(Rig.dents(car).size(), 1, what)


func assert_whole(car: Node, what: String) -> void:
	assert_eq(Rig.worst(car), 0.0, what)
	assert_eq(Rig.dents(car).size(), 0, what)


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


func test_a_drop_of_half_a_metre_on_wheels_leaves_no_dent(setup = use_parameters(SETUPS)):
	await fresh_rig(setup)
	rig.ground()
	var car := rig.vehicle(Vector3.UP * 1.5)
	await rig.run(2.0)
	assert_almost_eq(car.position.y, 0.95, 0.1, "it stands on its wheels")
	assert_whole(car, "dropped")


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
	await fresh_rig(setup)
	var car := rig.car()
	var ball := SphereShape3D.new()
	ball.radius = 0.11
	rig.loose(ball, 5.0, Rig.DOOR + Vector3.RIGHT * (ahead - 1.0), Vector3.LEFT * 30.0)
	await rig.run(0.4)
	assert_between(Rig.depth(car, Rig.DOOR, Vector3.LEFT), 0.01, 0.1)
	assert_lt(Rig.depth(car, Rig.DOOR + Vector3.BACK * 0.7, Vector3.LEFT), 0.003)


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


func test_a_static_or_frozen_body_with_a_deformer_dents_too(setup = use_parameters(SETUPS)):
	for freeze_mode in [null, RigidBody3D.FREEZE_MODE_STATIC, RigidBody3D.FREEZE_MODE_KINEMATIC]:
		await fresh_rig(setup)
		var target: PhysicsBody3D = StaticBody3D.new()
		if freeze_mode != null:
			target.free()
			target = RigidBody3D.new()
			target.freeze_mode = freeze_mode
			target.freeze = true
		rig.put(Rig.make_car(target), Vector3.BACK * (ahead + Rig.NOSE.z), Vector3.ZERO, PI)
		var car := rig.car(Vector3.ZERO, Vector3.BACK * 15.0)
		await rig.run(1.0)
		assert_wall_dent(car, "car, mode %s" % freeze_mode)
		assert_wall_dent(target, "target, mode %s" % freeze_mode)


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
