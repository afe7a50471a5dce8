extends GutTest

const Rig = preload("res://tests/support/mesh_rig.gd")

const CLOSE = Vector3.ONE * 0.002


func _start(nodes):
	var body = add_child_autofree(Rig.body(nodes))
	await _notice()
	return Rig.deformer(body)


func _notice():
	await wait_process_frames(Rig.FRAMES_TO_NOTICE)


func _rest_pose(deformer, node):
	return Transform3D(deformer.get_wired_material(node, 0).get_shader_parameter("cf_mesh_to_body"))


func _assert_spans_the_hull(deformer, why = ""):
	var usual = (await _start([Rig.box()])).get_lattice_bounds()
	assert_almost_eq(deformer.get_lattice_bounds().position, usual.position, CLOSE, why)
	assert_almost_eq(deformer.get_lattice_bounds().size, usual.size, CLOSE, why)


func test_the_nodes_and_their_resources_stay_the_users():
	var hull = Rig.box()
	hull.material_overlay = Rig.material()
	var properties = [
		"mesh",
		"material_override",
		"material_overlay",
		"surface_material_override/0",
		"lod_bias",
		"extra_cull_margin"
	]
	var before = properties.map(hull.get)
	var paint = hull.mesh.material
	var deformer = await _start([hull])
	Rig.hit(deformer.get_parent())
	await _notice()
	assert_is(deformer.get_wired_material(hull, 0), ShaderMaterial)
	assert_eq(properties.map(hull.get), before)
	assert_same(hull.get_active_material(0), paint)


func test_a_duplicate_of_a_dented_body_has_materials_of_its_own():
	var hull = Rig.box()
	var deformer = await _start([hull])
	Rig.hit(deformer.get_parent())
	var twin = add_child_autofree(deformer.get_parent().duplicate())
	await _notice()
	var wired = Rig.deformer(twin).get_wired_material(twin.get_node("Hull"), 0)
	assert_not_null(wired)
	assert_not_same(wired, deformer.get_wired_material(hull, 0))


func test_surfaces_share_a_copy_whatever_their_pose():
	var paint = Rig.material()
	var nodes = [Vector3.ZERO, Vector3.ZERO, Vector3.UP].map(
		func(at): return Rig.box("Hull", Rig.HULL, at, paint)
	)
	var deformer = await _start(nodes)
	var wired = nodes.map(func(node): return deformer.get_wired_material(node, 0))
	assert_same(wired[0], wired[1])
	assert_same(wired[0], wired[2])


func test_bounds_are_in_metres_at_any_scale():
	for scale in [Vector3.ONE * 0.0001, Vector3.ONE * 100, Vector3(0.1, 5, 40), Vector3(-1, 1, 1)]:
		await _assert_spans_the_hull(await _start([Rig.scaled_box(scale)]), str(scale))


func test_bounds_follow_the_skeleton():
	await _assert_spans_the_hull(await _start([Rig.skinned_hull()]))


func test_bounds_follow_a_csg_shape():
	var shape = CSGBox3D.new()
	shape.size = Rig.HULL
	await _assert_spans_the_hull(await _start([shape]))


func test_bounds_leave_out_wheels_effects_and_other_bodies():
	var beam = Rig.box("Beam", Vector3(1, 1, 30))
	beam.mesh.material.blend_mode = BaseMaterial3D.BLEND_MODE_ADD
	var skid = Rig.box("Skid", Vector3(1, 0.1, 50))
	skid.top_level = true
	var trailer = RigidBody3D.new()
	trailer.add_child(Rig.box("Trailer", Rig.HULL * 3))
	var sign_post = StaticBody3D.new()
	sign_post.add_child(Rig.box("Sign", Rig.HULL * 4))
	sign_post.add_child(CrushformDeformer.new())
	var deformer = await _start(
		[Rig.box(), Rig.wheel("Wheel", Vector3(1, -1, 1)), beam, skid, trailer, sign_post]
	)
	await _assert_spans_the_hull(deformer)
	for node in [beam, skid, trailer.get_child(0), sign_post.get_child(0)]:
		assert_null(deformer.get_wired_material(node, 0), node.name)


func test_a_rest_pose_is_exact_far_from_the_origin():
	var hull = Rig.box("Hull", Rig.HULL, Vector3(0.123, 0.456, 0.789))
	var body = Rig.body([hull])
	body.transform = Transform3D(Basis.from_euler(Vector3(1, 2, 3)), Vector3.ONE * 50000)
	add_child_autofree(body)
	await _notice()
	assert_eq(_rest_pose(Rig.deformer(body), hull), hull.transform)


func test_a_moved_mesh_takes_a_new_rest_pose_only_while_the_body_is_whole():
	var door = Rig.box("Door", Vector3.ONE)
	var deformer = await _start([Rig.box(), door])
	door.position.x = 0.25
	await _notice()
	assert_eq(_rest_pose(deformer, door).origin.x, 0.25)
	door.position.x = 0.5
	await _notice()
	Rig.hit(deformer.get_parent())
	await _notice()
	door.position.x = 2.0
	deformer.get_parent().add_child(Rig.box("Aerial", Vector3.ONE))
	await _notice()
	assert_eq(_rest_pose(deformer, door).origin.x, 0.5)


func test_a_model_rescaled_after_the_start_gets_new_bounds():
	var hull = Rig.box("Hull", Rig.HULL * 100)
	var deformer = await _start([hull])
	hull.scale = Vector3.ONE * 0.01
	await _notice()
	await _assert_spans_the_hull(deformer)


func test_a_mesh_hidden_by_a_scale_of_zero_is_wired_when_it_grows():
	var spoiler = Rig.box("Spoiler", Vector3.ONE)
	spoiler.basis = Basis.from_scale(Vector3.ZERO)
	var deformer = await _start([Rig.box(), spoiler])
	Rig.hit(deformer.get_parent())
	await _notice()
	spoiler.basis = Basis()
	await _notice()
	assert_eq(_rest_pose(deformer, spoiler), Transform3D())


func test_meshes_may_be_added_removed_and_freed():
	var hull = Rig.box()
	var deformer = await _start([hull])
	var kept = deformer.get_wired_material(hull, 0)
	var late = autofree(Rig.box("Late", Vector3.ONE))
	var doomed = Rig.box("Doomed", Vector3.ONE)
	hull.add_child(late)
	hull.add_child(doomed)
	await _notice()
	assert_not_null(deformer.get_wired_material(late, 0))
	hull.remove_child(late)
	doomed.free()
	Rig.hit(deformer.get_parent())
	deformer.sync_materials()
	await _notice()
	assert_null(deformer.get_wired_material(late, 0))
	assert_same(deformer.get_wired_material(hull, 0), kept)


func test_a_swapped_material_or_mesh_is_noticed():
	var hull = Rig.box()
	var deformer = await _start([hull])
	Rig.hit(deformer.get_parent())
	var swaps = [
		["glass", func(): hull.mesh.material = Rig.material("Glass")],
		["trim", func(): hull.set_surface_override_material(0, Rig.material("Chrome"))],
		["paint", func(): hull.material_override = Rig.material("Paint")],
	]
	for swap in swaps:
		swap[1].call()
		await _notice()
		assert_eq(deformer.get_role(hull, 0), swap[0])
	hull.mesh = null
	Rig.hit(deformer.get_parent())
	await _notice()
	assert_null(deformer.get_wired_material(hull, 0))
	hull.mesh = SphereMesh.new()
	await _notice()
	assert_not_null(deformer.get_wired_material(hull, 0))


func test_odd_meshes_are_wired_without_complaint():
	var corners = [Vector3.ZERO, Vector3.RIGHT, Vector3.UP, Vector3.ONE]
	var meshes = [PlaneMesh.new(), CapsuleMesh.new(), TorusMesh.new(), RibbonTrailMesh.new()]
	for primitive in [Mesh.PRIMITIVE_POINTS, Mesh.PRIMITIVE_LINES, Mesh.PRIMITIVE_LINE_STRIP]:
		var mesh = Rig.mesh_of(Rig.only_vertices(corners), primitive)
		mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, Rig.box_arrays())
		meshes.append(mesh)
	var flat = Rig.only_vertices([])
	flat[Mesh.ARRAY_VERTEX] = PackedVector2Array([Vector2.ZERO, Vector2.RIGHT, Vector2.UP])
	var empties = [
		null,
		ArrayMesh.new(),
		ImmediateMesh.new(),
		PlaceholderMesh.new(),
		PointMesh.new(),
		Rig.mesh_of(flat)
	]
	var nodes = (meshes + empties).map(func(mesh): return Rig.instance("Odd", mesh))
	var deformer = await _start(nodes)
	Rig.hit(deformer.get_parent())
	await _notice()
	for node in nodes.slice(0, meshes.size()):
		assert_not_null(deformer.get_wired_material(node, 0), str(node.mesh))


func test_a_mesh_stripped_for_a_server_still_gives_its_box():
	var stripped = BoxMesh.new()
	stripped.size = Rig.HULL
	await _assert_spans_the_hull(
		await _start([Rig.instance("Hull", stripped.create_placeholder())])
	)


func test_bodies_share_one_subdivided_mesh():
	var hull = Rig.box()
	await _start([hull])
	var objects_made = []
	var other = hull.mesh.duplicate()
	for mesh in [hull.mesh, hull.mesh, other]:
		var before = Performance.get_monitor(Performance.OBJECT_COUNT)
		await _start([Rig.instance("Hull", mesh)])
		objects_made.append(Performance.get_monitor(Performance.OBJECT_COUNT) - before)
	assert_eq(objects_made[2] - objects_made[1], 2.0, "a listener and a finer mesh")


func test_subdivided_meshes_do_not_pile_up():
	var hull = Rig.box()
	await _start([hull])
	var counts = []
	for turn in 8:
		hull.mesh = hull.mesh.duplicate()
		await _notice()
		counts.append(Performance.get_monitor(Performance.OBJECT_COUNT))
	assert_eq(counts[7], counts[2])
