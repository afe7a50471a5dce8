extends GutTest
## A body has one copy of a material for each role that it has.

const Rig = preload("res://tests/support/mesh_rig.gd")

const SLOTS_A_COPY = 128

var paint
var glass


func before_each():
	paint = Rig.material("Paint")
	glass = Rig.material("Glass")


func test_panels_wheels_panes_skins_and_attachments_share_their_copies():
	var nodes = [Rig.box("Hull", Rig.HULL, Vector3.ZERO, paint)] + _panels(100)
	for index in 8:
		var at = Vector3(1.1 if index % 2 else -1.1, -0.9, index * 0.25 - 0.9)
		nodes.append(Rig.wheel("Wheel", at, 0.2))
		nodes[-1].material_override = paint
		nodes.append(Rig.box("Pane", Vector3(0.01, 0.3, 0.2), at + Vector3.UP * 1.5, glass))
	for weights in [4, 8]:
		nodes.append(Rig.skinned_hull(weights))
		nodes[-1].get_child(0).material_override = paint
	nodes.append(CrushformAttachment.new())
	nodes[-1].add_child(Rig.box("Aerial", Vector3(0.1, 1, 0.1), Vector3.UP, paint))
	var body = await _start(nodes)
	var expected = {[paint, "paint"]: 1, [paint, "wheel"]: 1, [glass, "glass"]: 1}
	assert_eq(Rig.copy_counts(body), expected)
	Rig.hit(body)
	await wait_process_frames(2)
	assert_eq(Rig.copy_counts(body), expected)


func test_only_a_full_copy_leads_to_a_further_one():
	assert_eq(Rig.copy_counts(await _start(_panels(SLOTS_A_COPY))).values(), [1])
	assert_eq(Rig.copy_counts(await _start(_panels(SLOTS_A_COPY + 1))).values(), [2])


func test_a_mesh_that_uses_the_last_attribute_has_a_copy_to_itself():
	var nodes = _panels(4)
	nodes[2].mesh = Rig.mesh_of(Rig.with_custom(Rig.box_arrays(), 3))
	nodes[2].material_override = paint
	assert_eq(Rig.copy_counts(await _start(nodes)).values(), [2])


func test_a_mesh_that_slides_and_a_second_body_make_no_further_mesh_or_copy():
	var nodes = [Rig.box("Hull", Rig.HULL * 2, Vector3.ZERO, paint)] + _panels(3)
	var body = await _start(nodes)
	var copy = Rig.deformer(body).get_wired_material(nodes[2], 0)
	var before = Performance.get_monitor(Performance.OBJECT_COUNT)
	var slots = copy.get_shader_parameter("cf_slots")
	nodes[2].position.y += 0.3
	await wait_process_frames(Rig.FRAMES_TO_NOTICE)
	assert_same(Rig.deformer(body).get_wired_material(nodes[2], 0), copy)
	assert_ne(copy.get_shader_parameter("cf_slots"), slots)
	assert_eq(Performance.get_monitor(Performance.OBJECT_COUNT), before)

	var objects_made = []
	for gap in [0.0, 0.1]:
		var twin = body.duplicate()
		for index in range(1, 4):
			twin.get_child(index).position = Vector3.UP * gap * index
		before = Performance.get_monitor(Performance.OBJECT_COUNT)
		add_child_autofree(twin)
		await wait_process_frames(Rig.FRAMES_TO_NOTICE)
		objects_made.append(Performance.get_monitor(Performance.OBJECT_COUNT) - before)
	assert_eq(objects_made[1], objects_made[0], "with meshes in three slots, and all in one")


func _start(nodes):
	var body = add_child_autofree(Rig.body(nodes))
	await wait_process_frames(2)
	return body


func _panels(count):
	var mesh = BoxMesh.new()
	mesh.size = Vector3.ONE * 0.2
	mesh.material = paint
	return range(count).map(func(at): return Rig.instance("Panel", mesh, Vector3(at * 0.01, 0, 1)))
