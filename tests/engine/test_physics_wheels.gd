extends "res://tests/support/wreck_test.gd"
## VehicleWheel3Ds that move with their arches.

const CORNER := Vector3(0.7, -0.3, 2.2)

var car: VehicleBody3D
var wheel: VehicleWheel3D


func before_each():
	super()
	rig.ground()
	car = rig.vehicle(Vector3.UP * 0.95)
	wheel = wheels()[0]
	# Deep enough to reach the axle.
	Rig.deformer_of(car).profile = CrushformProfile.new()
	Rig.deformer_of(car).profile.max_displacement = 0.8


func wheels() -> Array[Node]:
	return car.find_children("", "VehicleWheel3D", false, false)


## How far the wheel's ray meets the ground from where it did on the whole car.
func shift() -> Vector3:
	var moved := car.to_local(wheel.get_contact_point()) - Vector3(0.8, 0.0, 1.35)
	return moved * Vector3(1, 0, 1)


func bend() -> void:
	dent(car, CORNER, Vector3.FORWARD, 25.0, 0.6)
	await settle()


func test_a_wheel_moves_with_its_arch_and_comes_back():
	var hub := attach(wheel, Vector3.ZERO)
	watch_signals(wheel)
	await bend()
	var arch := Rig.deformer_of(car).get_displacement_at(Vector3(0.8, -0.6, 1.68))
	assert_lt(arch.z, -0.15)
	assert_almost_eq(shift().z, arch.z, 0.06)
	assert_almost_eq(wheel.position.z, 1.35 + shift().z, 0.01)
	assert_almost_eq(wheel.basis.get_scale().abs(), Vector3.ONE, NEAR)
	assert_eq(hub.transform, Transform3D())
	assert_almost_eq(wheels()[3].position.z, -1.35, 0.02)
	assert_signal_not_emitted(wheel, "tree_exiting")
	Rig.deformer_of(car).repair()
	await settle()
	assert_almost_eq(shift(), Vector3.ZERO, NEAR * 5.0)
	await bend()
	Rig.deformer_of(car).free()
	await rig.run(0.5)
	assert_almost_eq(shift(), Vector3.ZERO, NEAR * 5.0)
	assert_almost_eq(car.position.y, 0.95, 0.03)


func test_the_mesh_of_a_wheel_is_not_moved_twice():
	var tyre := Rig.add_box_mesh(wheel, Vector3(0.2, 0.66, 0.66))
	var plain := Rig.add_box_mesh(car, Vector3(0.2, 0.66, 0.66))
	plain.name = "Wheel"
	plain.material_override = StandardMaterial3D.new()
	plain.position = Vector3(-0.8, -0.62, 1.35)
	dent(car, Rig.NOSE, Vector3.FORWARD, 25.0, 3.0)
	await settle()
	var drawn_off := func(mesh):
		var material := Rig.deformer_of(car).get_wired_material(mesh, 0) as ShaderMaterial
		return car.global_basis.inverse() * material.get_shader_parameter("cf_rigid_offset")
	assert_lt(shift().z, -0.15)
	assert_true(Rig.deformer_of(car).get_wired_material(plain, 0).get_shader_parameter("cf_rigid"))
	assert_eq(drawn_off.call(tyre), Vector3.ZERO)
	assert_almost_eq(drawn_off.call(plain).z, shift().z, 0.05)


func test_a_bent_corner_pulls_the_car_its_way_only_if_asked():
	for each in wheels():
		each.use_as_steering = each.position.z > 0.0
	await bend()
	var turns := []
	for pull in [0.0, 1.0]:
		Rig.deformer_of(car).steering_pull = pull
		car.transform = Transform3D(Basis(), Vector3(0.0, 0.95, -10.0))
		car.angular_velocity = Vector3.ZERO
		car.linear_velocity = rig.basis * Vector3.BACK * 10.0
		for tick in 60:
			car.steering = 0.0
			await get_tree().physics_frame
		turns.append(car.rotation.y)
	assert_almost_eq(turns[0], 0.0, 0.02)
	assert_between(turns[1], 0.05, 0.4)
	assert_eq([car.steering, wheel.steering], [0.0, 0.0])


func test_a_pooled_wreck_keeps_its_bent_wheel():
	car.linear_velocity = rig.basis * Vector3.BACK * 3.0
	await bend()
	var before := shift()
	rig.remove_child(car)
	rig.add_child(car)
	await settle()
	assert_almost_eq(shift(), before, NEAR * 15.0)
	rig.remove_child(car)
	Rig.deformer_of(car).repair()
	rig.add_child(car)
	await settle()
	assert_almost_eq(shift(), Vector3.ZERO, NEAR * 15.0)


func test_a_wheel_that_the_game_mounts_again_rests_at_its_new_place():
	await bend()
	car.remove_child(wheel)
	wheel.transform = Transform3D(Basis(), Vector3(0.8, -0.35, 1.45))
	car.add_child(wheel)
	await settle()
	assert_lt(shift().z, -0.05)
	Rig.deformer_of(car).repair()
	await settle()
	assert_almost_eq(shift().z, 0.1, 0.005)


func test_wheels_that_rolled_before_the_deformer_came_keep_their_mounts():
	Rig.deformer_of(car).free()
	await settle()
	Rig.add_deformer(car)
	await bend()
	assert_almost_eq(shift(), Vector3.ZERO, NEAR * 5.0)
	assert_almost_eq(car.position.y, 0.95, 0.03)
