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


func test_a_bent_wheel_leans_in_at_the_top():
	await bend()
	assert_between(wheel.basis.x.y, 0.05, 0.3)
	var offset := Rig.deformer_of(car).get_wheel_offset(wheel)
	assert_almost_eq(offset.basis.x, wheel.basis.x, NEAR * 10.0)
	assert_almost_eq(offset.origin.z, shift().z, 0.02)
	assert_eq(Rig.deformer_of(car).get_wheel_offset(wheels()[3]).basis, Basis())


func test_falls_on_a_sill_leave_no_car_on_stilts():
	var height := car.position.y
	for fall in 3:
		car.transform = Transform3D(Basis(Vector3.BACK, -0.8), Vector3.UP * 1.6)
		car.angular_velocity = Vector3.ZERO
		car.linear_velocity = Vector3.DOWN * 14.0
		await rig.run(0.25)
	car.transform = Transform3D(Basis(), Vector3.UP * height)
	car.angular_velocity = Vector3.ZERO
	car.linear_velocity = Vector3.ZERO
	await rig.run(2.0)
	var sill := metal(car, Vector3(0.9, -0.6, 1.35))
	assert_gt(sill.y, -0.5)
	assert_almost_eq((car.transform * sill).y, height - 0.6, 0.08)


func test_a_ray_that_follows_its_offset_goes_with_the_arch_and_comes_back():
	var body := rig.car(Vector3.UP * 9.0)
	var deformer := Rig.deformer_of(body)
	var rest := Vector3(0.8, -0.3, 1.35)
	var ray := RayCast3D.new()
	ray.position = rest
	body.add_child(ray)
	await settle()
	assert_eq(deformer.get_wheel_offset(ray), Transform3D())
	crash(body, Vector3(0.7, -0.3, 2.2), Vector3.FORWARD, 25.0)
	var first := deformer.get_wheel_offset(ray)
	for tick in 10:
		ray.position = rest + deformer.get_wheel_offset(ray).origin
		await get_tree().physics_frame
	assert_eq(deformer.get_wheel_offset(ray), first)
	assert_almost_eq(first.origin.z, metal(body, Vector3(0.8, -0.5, 1.6)).z - 1.6, 0.08)
	assert_lt(first.origin.z, -0.15)
	assert_eq(ray.get_parent(), body)
	deformer.repair()
	assert_eq(deformer.get_wheel_offset(ray), Transform3D())


func test_a_mesh_that_a_script_moves_by_its_offset_is_not_moved_twice():
	var body := rig.car(Vector3.UP * 9.0)
	var tyre := Rig.add_box_mesh(body, Vector3(0.2, 0.66, 0.66))
	tyre.name = "Wheel"
	tyre.position = Vector3(0.8, -0.62, 1.35)
	await settle()
	dent(body, Rig.NOSE, Vector3.FORWARD, 25.0, 3.0)
	var material := Rig.deformer_of(body).get_wired_material(tyre, 0) as ShaderMaterial
	var offset := Rig.deformer_of(body).get_wheel_offset(tyre)
	await settle()
	var drawn: Vector3 = material.get_shader_parameter("cf_rigid_offset")
	assert_almost_eq(body.global_basis.inverse() * drawn, offset.origin, NEAR * 3.0)
	tyre.position += offset.origin
	body.position.y += 1.0
	await settle()
	assert_eq(material.get_shader_parameter("cf_rigid_offset"), Vector3.ZERO)
	assert_eq(Rig.deformer_of(body).get_wheel_offset(tyre), offset)


func test_the_offset_of_a_node_that_is_not_on_the_body_is_refused():
	for each in [[null, "node"], [rig, "is not under the deformer's body"]]:
		assert_eq(Rig.deformer_of(car).get_wheel_offset(each[0]), Transform3D())
		assert_engine_error(each[1])
