extends "res://tests/support/crash_test.gd"
## Loads that pass through a third body.


func test_the_third_car_of_a_queue_dents(setup = use_parameters(SETUPS)):
	for gap in [0.0, 0.01, 0.3]:
		await fresh_rig(setup)
		rig.car()
		var third := rig.car(Vector3.BACK * (Rig.CAR.z + gap))
		rig.car(Vector3.FORWARD * (ahead + Rig.NOSE.z), Vector3.BACK * 20.0)
		await rig.run(0.8)
		assert_between(Rig.depth(third, Rig.TAIL, Vector3.BACK), 0.05, 0.25, "gap %s" % gap)
		assert_lt(Rig.nose_depth(third), 0.01)


func test_a_crate_before_a_wall_does_not_spare_the_car(setup = use_parameters(SETUPS)):
	for mass in [5.0, 20.0, 200.0]:
		for gap in [0.01, 1.5]:
			await fresh_rig(setup)
			rig.wall(ahead + 1.0 + gap)
			rig.loose(Rig.box_shape(Vector3(1.6, 1.0, 1.0)), mass, Vector3.BACK * (ahead + 0.5))
			var car := rig.car(Vector3.ZERO, Vector3.BACK * 15.0)
			await rig.run(0.8)
			assert_between(Rig.nose_depth(car), 0.3, 0.62, "%s kg, %s m" % [mass, gap])


func test_a_crate_in_the_open_does_spare_it(setup = use_parameters(SETUPS)):
	for bounce in [0.0, 0.8]:
		await fresh_rig(setup)
		for row in 3:
			rig.loose(Rig.box_shape(Vector3(1.6, 1.0, 0.5)), 10.0, Vector3.BACK * (ahead + row))
		var car := rig.car(Vector3.ZERO, Vector3.BACK * 15.0)
		car.physics_material_override = PhysicsMaterial.new()
		car.physics_material_override.bounce = bounce
		await rig.run(0.8)
		assert_lt(Rig.worst(car), 0.02, "bounce %s" % bounce)


## Stacks the bodies, each as high as a car, and presses them by `depth`.
func press_stack(kinds: Array, depth: float, deforms_collision := false) -> Array:
	await fresh_rig(SETUPS[0])
	rig.ground(-0.6)
	var cars := []
	for level in kinds.size():
		var at := Vector3.UP * Rig.CAR.y * level
		var is_car: bool = kinds[level] == "car"
		var body := rig.car(at) if is_car else rig.loose(Rig.box_shape(Rig.CAR), 3000.0, at)
		body.gravity_scale = 1.0
		# As in a crusher with walls. Godot Physics may squeeze a free car out of the stack.
		body.axis_lock_linear_x = true
		body.axis_lock_linear_z = true
		body.lock_rotation = true
		if is_car:
			Rig.deformer_of(body).deform_collision = deforms_collision
			cars.append(body)
	var plate := AnimatableBody3D.new()
	Rig.add_shape(plate, Rig.box_shape(Vector3(6.0, 2.0, 6.0)))
	rig.put(plate, Vector3.UP * (Rig.CAR.y * kinds.size() + 0.5))
	await rig.run(1.0)
	for tick in roundi((depth + 0.1) / 0.01):
		await get_tree().physics_frame
		plate.position.y -= 0.01
	await rig.run(0.1)
	return cars.map(height_lost)


func height_lost(car: Node) -> float:
	var half := Vector3.UP * Rig.CAR.y / 2.0
	return Rig.depth(car, half, Vector3.DOWN) + Rig.depth(car, -half, Vector3.UP)


func test_a_stack_in_a_press_gives_evenly(deforms_collision = use_parameters([false, true])):
	for count in [2, 3]:
		var kinds := range(count).map(func(_level): return "car")
		for lost in await press_stack(kinds, 0.4 * count, deforms_collision):
			assert_almost_eq(lost, 0.4, 0.12, "%d cars" % count)


func test_a_press_reaches_a_car_through_a_block():
	var lost := await press_stack(["car", "block"], 0.3)
	# The engine may drive the block further down than the plate has come.
	var block: RigidBody3D = rig.get_child(2)
	assert_gt(lost[0], 0.2)
	assert_almost_eq(lost[0], Rig.CAR.y - block.position.y, 0.1)
