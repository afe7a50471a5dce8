extends GutTest
## Bodies that are made alike share what was found out about them, and nothing else.

const Rig = preload("res://tests/support/mesh_rig.gd")

var paint
var cover
var first


func before_each():
	paint = Rig.material("Paint")
	cover = Rig.material("Cover")
	var nodes = [Rig.box("Hull", Rig.HULL, Vector3.ZERO, paint)]
	nodes.append(Rig.box("Top", Vector3(1, 0.01, 1), Vector3.UP * 1.02, cover))
	nodes.append(Rig.wheel("Wheel", Vector3(1.1, -0.9, 0.6)))
	nodes.append(Rig.box("Glass", Vector3(1, 1, 0.01), Vector3.BACK * 1.02, Rig.material("Glass")))
	first = await _start(Rig.body(nodes))


func test_a_second_body_has_no_texture_or_material_until_it_is_damaged():
	var uploaded = Crushform.get_totals().uploaded_bytes
	var twin = await _start(first.duplicate())
	var objects = _objects()
	assert_eq(Crushform.get_totals().uploaded_bytes, uploaded)
	Rig.hit(twin)
	await wait_process_frames(2)
	var damaged = _objects()
	assert_gte(damaged, objects + 5, "a texture and four copies")
	Rig.deformer(twin).repair()
	await wait_process_frames(2)
	assert_lte(_objects(), damaged - 4)


func test_a_hit_shows_on_its_own_body_alone():
	var bodies = [first, await _start(first.duplicate())]
	Rig.hit(bodies[1], Vector3(0.8, -0.6, 1))
	Rig.hit(bodies[1], Vector3.BACK)
	await wait_process_frames(2)
	assert_eq(bodies.map(_uniform.bind("Glass", "cf_pane_count")), [0, 1])
	var offsets = bodies.map(_uniform.bind("Wheel", "cf_rigid_offset"))
	assert_eq(offsets[0], Vector3.ZERO)
	assert_gt(offsets[1].length(), 0.05)
	assert_not_same(
		_uniform(first, "Hull", "cf_lattice"), _uniform(bodies[1], "Hull", "cf_lattice")
	)


func test_whatever_sets_a_body_apart_gives_it_its_own_roles():
	var edits = {
		"ignore": func(body): body.get_node("Top").top_level = true,
		"trim": func(body): Rig.deformer(body).role_overrides = {"meshes/Top": "trim"},
		"interior": func(body): body.get_node("Top").name = "Interior",
		"glass": func(body): body.get_node("Top").material_override = Rig.material("Window"),
	}
	for role in edits:
		var twin = first.duplicate()
		edits[role].call(twin)
		assert_eq(_role_of_top(await _start(twin)), role)
		assert_eq(_role_of_top(await _start(first.duplicate())), "paint")


func test_a_material_that_was_edited_since_the_first_body_counts_as_it_is_now():
	cover.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	cover.albedo_color.a = 0.3
	assert_eq(_role_of_top(await _start(first.duplicate())), "glass")


func test_a_mesh_that_moves_on_one_body_rests_as_before_on_the_other():
	var twin = await _start(first.duplicate())
	twin.get_node("Top").position.x = 0.25
	await wait_process_frames(2 * Rig.FRAMES_TO_NOTICE)
	var poses = [first, twin].map(_uniform.bind("Top", "cf_mesh_to_body"))
	assert_eq(poses.map(func(pose): return pose.w.x), [0.0, 0.25])


func test_a_copy_that_is_first_asked_for_on_a_wreck_tells_all_its_parameters():
	Rig.hit(first)
	await wait_process_frames(2)
	paint.albedo_color = Color.BLUE
	await wait_process_frames(2)
	assert_eq(_uniform(first, "Hull", "albedo_color"), Color.BLUE)
	assert_eq(_uniform(first, "Hull", "cf_last_slot"), 0)
	assert_is(_uniform(first, "Hull", "cf_lattice"), ImageTexture3D)


func test_a_copy_stays_the_same_material_when_it_needs_room_for_more_meshes():
	var copy = Rig.deformer(first).get_wired_material(first.get_node("Hull"), 0)
	assert_string_contains(copy.shader.code, "#define CF_SMALL")
	for index in 20:
		first.add_child(Rig.box("Panel", Vector3.ONE * 0.2, Vector3(index * 0.01, 0, 1), paint))
	await wait_process_frames(Rig.FRAMES_TO_NOTICE)
	assert_same(Rig.deformer(first).get_wired_material(first.get_node("Hull"), 0), copy)
	assert_false(copy.shader.code.contains("#define CF_SMALL"))
	assert_eq(copy.get_shader_parameter("cf_last_slot"), 20)


func _start(body):
	add_child_autofree(body)
	await wait_process_frames(2)
	return body


func _objects():
	return Performance.get_monitor(Performance.OBJECT_COUNT)


func _uniform(body, title, uniform):
	var copy = Rig.deformer(body).get_wired_material(body.get_node(title), 0)
	return copy.get_shader_parameter(uniform)


func _role_of_top(body):
	return str(Rig.deformer(body).get_role(body.get_child(1), 0))
