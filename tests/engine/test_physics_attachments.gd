extends "res://tests/support/wreck_test.gd"
## CrushformAttachment.

const LAMP := Vector3(0.55, 0.1, 2.2)

var car: RigidBody3D
var deformer: CrushformDeformer


func before_each():
	super()
	car = rig.car()
	deformer = Rig.deformer_of(car)


func in_car(node: Node3D) -> Transform3D:
	return car.global_transform.affine_inverse() * node.global_transform


func assert_rides(node: Node3D, rest: Vector3, what := "") -> void:
	assert_gt(metal(car, rest).distance_to(rest), 0.05, what)
	assert_almost_eq(in_car(node).origin, metal(car, rest), NEAR, what)


func test_a_light_stays_on_its_panel_and_turns_with_it():
	var light := SpotLight3D.new()
	attach(car, LAMP).add_child(light)
	assert_almost_eq(dent(car, Vector3(0.25, 0.1, 2.2), Vector3.FORWARD), 0.3, 0.03)
	await settle()
	assert_rides(light, LAMP)
	var along := func(step): return metal(car, LAMP + step) - metal(car, LAMP - step)
	var normal: Vector3 = along.call(Vector3.RIGHT * 0.05).cross(along.call(Vector3.UP * 0.05))
	assert_gt(normal.angle_to(Vector3.BACK), 0.4)
	assert_lt(in_car(light).basis.z.angle_to(normal), 0.08)
	assert_almost_eq(in_car(light).basis.get_scale(), Vector3.ONE, NEAR)


func test_it_follows_a_crash():
	var lamp := attach(car, LAMP)
	rig.wall(3.0)
	car.linear_velocity = rig.basis * Vector3.BACK * 15.0
	await rig.run(0.3)
	assert_rides(lamp, LAMP)


func test_it_can_keep_its_heading_or_be_told_which_panel_it_is_on():
	var spot := Vector3(0.3, 0.3, 2.1)
	var nodes := [attach(car, spot), attach(car, spot), attach(car, spot)]
	nodes[1].follow_rotation = false
	nodes[2].panel_normal = Vector3.UP
	dent(car, Vector3(0.3, 0.0, 2.2), Vector3.FORWARD)
	await settle()
	assert_rides(nodes[1], spot)
	assert_eq(nodes[1].basis, Basis())
	var along := func(step): return metal(car, spot + step) - metal(car, spot - step)
	var up: Vector3 = along.call(Vector3.BACK * 0.07).cross(along.call(Vector3.RIGHT * 0.07))
	assert_lt(nodes[2].basis.y.angle_to(up), 0.03)
	assert_gt(nodes[0].basis.y.angle_to(up), 0.1)


func test_it_works_under_a_turned_and_scaled_node_or_another_attachment():
	var model := Node3D.new()
	model.transform = Transform3D(Basis(Vector3.UP, 2.0).scaled(Vector3.ONE * 0.01), Vector3.UP)
	car.add_child(model)
	var outer := attach(model, model.transform.affine_inverse() * LAMP)
	var inner := attach(outer, in_car(outer).affine_inverse() * Rig.NOSE)
	dent(car, Vector3(0.25, 0.1, 2.2), Vector3.FORWARD)
	await settle()
	assert_rides(outer, LAMP)
	assert_rides(inner, Rig.NOSE)


func test_one_added_or_moved_on_a_wreck_finds_its_metal():
	dent(car, Rig.NOSE, Vector3.FORWARD, DEEP, 1.0)
	await settle()
	var lamp := attach(car, LAMP)
	await rig.run(0.02)
	assert_rides(lamp, LAMP, "added")
	lamp.position.x = -LAMP.x
	await rig.run(0.02)
	assert_rides(lamp, LAMP * Vector3(-1, 1, 1), "moved")
	deformer.repair()
	await settle()
	assert_eq(lamp.transform, Transform3D(Basis(), LAMP * Vector3(-1, 1, 1)))


func test_one_on_an_open_door_keeps_the_dent_of_the_door():
	var hinge := Node3D.new()
	hinge.position = Vector3(0.9, 0.0, 0.6)
	car.add_child(hinge)
	var handle := attach(hinge, Rig.DOOR - hinge.position)
	await rig.run(0.02)
	hinge.rotation.y = -1.0
	dent(car, Rig.DOOR, Vector3.LEFT)
	await settle()
	hinge.rotation.y = 0.0
	assert_rides(handle, Rig.DOOR)


func test_it_never_leads_a_dent_that_eases_in():
	deformer.ease_time = 0.2
	var lamp := attach(car, Rig.NOSE)
	await rig.run(0.02)
	var depth := dent(car, Rig.NOSE, Vector3.FORWARD)
	var shares := []
	for frame in 16:
		await get_tree().process_frame
		shares.append((Rig.NOSE.z - lamp.position.z) / depth)
	assert_lt(shares[0], 0.4)
	assert_between(shares[4], shares[0] + 0.1, 0.95)
	assert_almost_eq(shares[-1], 1.0, 0.001)


func test_it_follows_on_a_hidden_body_and_in_a_paused_game():
	deformer.ease_time = 0.1
	var lamp := attach(car, LAMP)
	car.hide()
	dent(car, LAMP, Vector3.FORWARD)
	await settle()
	assert_rides(lamp, LAMP)
	car.show()
	await settle()
	get_tree().paused = true
	deformer.repair()
	for frame in 10:
		await get_tree().process_frame
	get_tree().paused = false
	assert_eq(lamp.transform, Transform3D(Basis(), LAMP))


func test_a_mesh_under_it_is_carried_whole_and_is_no_part_of_the_fit():
	var bounds := deformer.get_lattice_bounds()
	var aerial := Rig.add_box_mesh(attach(car, LAMP), Vector3(0.1, 3.0, 0.1))
	aerial.material_override = StandardMaterial3D.new()
	dent(car, LAMP, Vector3.FORWARD)
	await settle()
	assert_rides(aerial, LAMP)
	assert_true(deformer.get_wired_material(aerial, 0).get_shader_parameter("cf_rigid"))
	deformer.repair()
	await settle()
	assert_eq(deformer.get_lattice_bounds(), bounds)


func test_removing_the_deformer_puts_it_back():
	var lamp := attach(car, LAMP)
	dent(car, Rig.NOSE, Vector3.FORWARD, DEEP, 1.0)
	await settle()
	rig.remove_child(car)
	rig.add_child(car)
	await settle()
	assert_rides(lamp, LAMP)
	deformer.free()
	assert_eq(lamp.transform, Transform3D(Basis(), LAMP))


func test_a_copy_of_a_wreck_does_not_take_the_dent_for_its_rest_pose():
	var lamp := attach(car, LAMP)
	lamp.name = "Lamp"
	dent(car, Rig.NOSE, Vector3.FORWARD, DEEP, 1.0)
	await settle()
	for child in car.get_children():
		child.owner = car
	var scene := PackedScene.new()
	scene.pack(car)
	for copy in [car.duplicate(), scene.instantiate()]:
		rig.put(copy, Vector3.UP * 5.0 * rig.get_child_count())
		await rig.run(0.02)
		assert_eq(copy.get_node("Lamp").transform, Transform3D(Basis(), LAMP))
	assert_rides(lamp, LAMP)
