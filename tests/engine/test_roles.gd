extends GutTest

const Rig = preload("res://tests/support/mesh_rig.gd")


func _start(nodes, overrides = {}):
	var collider = CollisionShape3D.new()
	collider.shape = BoxShape3D.new()
	var body = add_child_autofree(Rig.body(nodes + [collider], overrides))
	await wait_process_frames(2)
	return Rig.deformer(body)


func _uniform(deformer, node, uniform):
	return deformer.get_wired_material(node, 0).get_shader_parameter(uniform)


func _panel(title, finish):
	return Rig.box(title, Vector3.ONE, Vector3.ZERO, finish)


func test_materials_are_told_apart_by_their_properties():
	var glass = Rig.material("", Color(1, 1, 1, 0.4))
	glass.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	var lamp = Rig.material()
	lamp.emission_enabled = true
	lamp.emission = Color.RED
	var nodes = [
		Rig.box(),
		_panel("A", glass),
		_panel("B", lamp),
		_panel("C", Rig.material("", Color.BLACK)),
		_panel("D", null)
	]
	var deformer = await _start(nodes)
	assert_eq(
		nodes.map(func(node): return str(deformer.get_role(node, 0))),
		["paint", "glass", "trim", "trim", "paint"]
	)
	assert_eq(
		nodes.map(func(node): return _uniform(deformer, node, "cf_crease")),
		[1.0, 0.0, 0.5, 0.5, 1.0]
	)


func test_unnamed_cylinders_on_the_ground_are_wheels():
	var wheels = [Rig.wheel("A", Vector3(-1, -1, 0)), Rig.wheel("B", Vector3(1, -1, 0))]
	var others = [
		Rig.wheel("C", Vector3(1, 0.5, 0)), Rig.box("D", Vector3(0.2, 0.8, 0.8), Vector3(0, -1, 0))
	]
	var deformer = await _start([Rig.box()] + wheels + others)
	for node in wheels + others:
		assert_eq(_uniform(deformer, node, "cf_rigid"), node in wheels, node.name)


func test_all_that_a_vehicle_wheel_carries_is_rigid():
	var hub = VehicleWheel3D.new()
	var spike = Rig.box("Spike", Vector3(1, 0.1, 0.1))
	hub.add_child(spike)
	var deformer = await _start([Rig.box(), hub])
	assert_eq(deformer.get_role(spike, 0), "wheel")


func test_the_parts_of_a_wheel_shift_together_and_turn_with_the_body():
	var at = Vector3(0.9, -0.9, 0.5)
	var tyre = Rig.wheel("Tyre", at)
	var caliper = Rig.box("Part", Vector3.ONE * 0.1, at + Vector3.UP * 0.2)
	var deformer = await _start([Rig.box(), tyre, caliper])
	Rig.hit(deformer.get_parent(), Vector3(0.9, -0.8, 1))
	await wait_process_frames(2)
	var offset = _uniform(deformer, tyre, "cf_rigid_offset")
	assert_lt(offset.z, -0.15)
	assert_eq(offset.y, 0.0)
	assert_eq(_uniform(deformer, caliper, "cf_rigid_offset"), offset)
	deformer.get_parent().rotation.y = 1.0
	tyre.rotate_x(0.7)
	await wait_process_frames(2)
	assert_almost_eq(
		_uniform(deformer, tyre, "cf_rigid_offset"),
		offset.rotated(Vector3.UP, 1.0),
		Vector3.ONE * 0.0001
	)
	deformer.repair()
	await wait_process_frames(2)
	assert_eq(_uniform(deformer, tyre, "cf_rigid_offset"), Vector3.ZERO)


func test_a_choice_for_a_mesh_reaches_its_children_and_beats_one_for_a_material():
	var finish = Rig.material("Blue")
	var nodes = [_panel("Door", finish), _panel("Roof", finish), _panel("Handle", finish)]
	nodes[0].add_child(nodes[2])
	var deformer = await _start(
		nodes.slice(0, 2), {"materials/Blue": "glass", "meshes/Door": "Trim"}
	)
	assert_eq(
		nodes.map(func(node): return str(deformer.get_role(node, 0))), ["trim", "glass", "trim"]
	)
	deformer.role_overrides = {"meshes/Door/Handle": "ignore"}
	await wait_process_frames(2)
	assert_eq(
		nodes.map(func(node): return str(deformer.get_role(node, 0))), ["paint", "paint", "ignore"]
	)
	assert_null(deformer.get_wired_material(nodes[2], 0))


func test_an_inspector_row_stores_its_choice_in_the_overrides():
	var pane = _panel("Pane", Rig.material("Car/Window:1"))
	var deformer = await _start([Rig.box(), pane])
	var row = "roles/materials/Car_Window_1"
	deformer.set(row, 3)
	await wait_process_frames(2)
	assert_eq(deformer.get(row), 3)
	assert_eq(deformer.role_overrides, {"materials/Car_Window_1": "trim"})
	assert_eq(deformer.get_role(pane, 0), "trim")
	deformer.set(row, 0)
	assert_eq(deformer.role_overrides, {})


func test_the_overrides_are_saved_and_kept_out_of_the_inspector():
	for property in ClassDB.class_get_property_list("CrushformDeformer", true):
		if property.name == "role_overrides":
			assert_eq(property.usage, PROPERTY_USAGE_STORAGE)


func test_a_huge_hidden_mesh_is_left_out_unless_it_is_given_a_role():
	var shield = Rig.box("Shield", Vector3.ONE * 30.0)
	shield.visible = false
	var deformer = await _start([Rig.box(), shield])
	assert_eq(deformer.get_role(shield, 0), "ignore")
	assert_lt(deformer.get_lattice_bounds().size.z, 6.0)
	assert_eq(deformer.get_warnings().size(), 0)
	shield.show()
	await wait_process_frames(3)
	assert_eq(deformer.get_role(shield, 0), "ignore", "also once it is shown")
	deformer.role_overrides = {"meshes/Shield": "trim"}
	assert_gt(deformer.get_lattice_bounds().size.z, 30.0)


func test_an_ordinary_body_has_no_warning():
	var label = Label3D.new()
	label.billboard = BaseMaterial3D.BILLBOARD_ENABLED
	var deformer = await _start(
		[Rig.box(), CSGBox3D.new(), CPUParticles3D.new(), label], {"meshes/Hull": "paint"}
	)
	assert_eq(deformer.get_warnings().size(), 0, str(deformer.get_warnings()))


func test_what_cannot_dent_is_named_until_it_is_ignored():
	var rivets = MultiMeshInstance3D.new()
	rivets.name = "Rivets"
	var deformer = await _start([Rig.box(), rivets])
	_assert_warns(deformer, '"Rivets" is a MultiMeshInstance3D')
	assert_engine_error("Rivets")
	deformer.set("roles/meshes/Rivets", 6)
	assert_eq(deformer.get_warnings().size(), 0)


func test_a_body_with_nothing_to_dent_is_told_the_mend():
	_assert_warns(await _start([Rig.instance("Empty", ArrayMesh.new())]), "Add a MeshInstance3D")
	_assert_warns(await _start([Rig.box()], {"meshes/.": "ignore"}), "set one to Paint")


func test_bad_overrides_are_named_and_the_others_hold():
	var hull = Rig.box()
	var deformer = await _start(
		[hull], {"meshes/Hull": "trim", "meshes/Gone": "paint", "materials/X": "wood", 7: null}
	)
	assert_eq(deformer.get_role(hull, 0), "trim")
	_assert_warns(deformer, '"meshes/Gone", which is not under the body')
	_assert_warns(deformer, 'the role "wood"')
	_assert_warns(deformer, 'gives "7"')
	assert_engine_error_count(3)


func _assert_warns(deformer, text):
	assert_string_contains("\n".join(deformer.get_warnings()), text)
