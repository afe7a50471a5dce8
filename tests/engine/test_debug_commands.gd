extends "res://tests/support/debug_test.gd"

const SILL := AABB(Vector3(0.5, -0.6, -1.0), Vector3(0.4, 0.4, 2.0))


func overlay() -> Node:
	return get_tree().root.get_node_or_null("CrushformDebug")


func points(primitive: Mesh.PrimitiveType, array := Mesh.ARRAY_VERTEX) -> Array:
	var mesh: ArrayMesh = overlay().get_child(0).mesh
	for surface in mesh.get_surface_count():
		if mesh.surface_get_primitive_type(surface) == primitive:
			return Array(mesh.surface_get_arrays(surface)[array])
	return []


func labels() -> Array:
	return overlay().get_child(0).get_children().map(func(label): return label.text)


func test_an_impact_lands_on_the_nearest_body_where_the_camera_aims():
	var behind := rig.car(Vector3.LEFT * 5.0)
	camera.position.z = 1.2
	var depth := Crushform.debug_impact(10.0)
	assert_almost_eq(depth, 0.2625, 0.02)
	assert_almost_eq(Rig.depth(car, Rig.DOOR + Vector3.BACK * 1.2, Vector3.LEFT), depth, 0.01)
	assert_eq(Rig.worst(behind), 0.0)


func test_an_impact_skips_the_players_body():
	var mine := rig.car(Vector3.RIGHT * 6.0)
	var skips := {
		"in the group": mine.add_to_group.bind("crushform_player"),
		"with the camera": camera.reparent.bind(mine),
		"round the camera": camera.set_position.bind(mine.position),
		"hidden": mine.hide,
	}
	for why in skips:
		skips[why].call()
		assert_string_contains(Crushform.run_command("DebugImpact 5"), "Hit Target: ")
		assert_eq(Rig.worst(mine), 0.0, why)
		mine.remove_from_group("crushform_player")
		camera.reparent(rig)
		camera.position = Vector3.RIGHT * 12.0


func test_an_impact_with_nothing_to_hit_says_why():
	camera.rotation.y = 0.0
	assert_eq(Crushform.debug_impact(10.0), 0.0)
	assert_string_contains(Crushform.run_command("DebugImpact 9"), "Error: The camera aims at no")
	camera.free()
	assert_string_contains(Crushform.run_command("DebugImpact 9"), "no current Camera3D")
	assert_eq(Rig.worst(car), 0.0)


func test_bad_arguments_are_named_and_change_nothing():
	Crushform.debug(1)
	Crushform.debug(3)
	assert_engine_error("level is 3")
	assert_eq(Crushform.get_debug_level(), 1)
	for speed in [NAN, INF, -1.0]:
		assert_eq(Crushform.debug_impact(speed), 0.0)
		assert_engine_error("speed is")
	assert_string_contains(Crushform.run_command("Debug two"), "Error: Crushform.Debug takes")
	assert_eq(Crushform.run_command("Debug"), "Crushform.Debug is 1.")


func test_repair_all_and_wash_all_each_reach_every_body_and_do_one_job():
	var both = [deformer, Rig.deformer_of(rig.car(Vector3.UP * 5.0))]
	for each in both:
		each.apply_impact(each.get_parent().to_global(Rig.DOOR), Vector3.LEFT, 10.0)
		each.add_dirt(CrushformDeformer.DIRT_MUD, 1.0)
	assert_eq(Crushform.run_command("Crushform.WashAll"), "Bodies washed: 2.")
	for each in both:
		assert_eq(each.get_dirt_at(Rig.DOOR, CrushformDeformer.DIRT_MUD), 0.0)
		assert_gt(Rig.worst(each.get_parent()), 0.2)
		each.add_dirt(CrushformDeformer.DIRT_MUD, 1.0)
	Crushform.repair_all()
	for each in both:
		assert_gt(each.get_dirt_at(Rig.DOOR, CrushformDeformer.DIRT_MUD), 0.9)
		assert_eq(Rig.worst(each.get_parent()), 0.0)


func test_a_handler_may_free_a_body_that_is_yet_to_be_repaired():
	deformer.repaired.connect(rig.car(Vector3.UP * 5.0).free)
	assert_eq(Crushform.run_command("RepairAll"), "Bodies repaired: 1.")


func test_nothing_is_left_running_or_connected_while_all_is_off():
	await wait_process_frames(1)
	var census := func():
		return [
			get_tree().get_node_count(),
			get_tree().node_added.get_connections().size(),
			deformer.dented.get_connections().size(),
			deformer.damage_changed.get_connections().size(),
		]
	var before: Array = census.call()
	var bounds := deformer.get_lattice_bounds()
	Crushform.debug(2)
	await wait_process_frames(2)
	assert_ne(census.call(), before)
	assert_eq(deformer.get_lattice_bounds(), bounds)
	Crushform.debug(0)
	await wait_process_frames(1)
	assert_eq(census.call(), before)


func test_level_1_draws_the_bounds_and_each_hit_on_the_moving_body():
	Crushform.debug(1)
	await wait_process_frames(2)
	assert_eq(points(Mesh.PRIMITIVE_POINTS), [])
	assert_has(points(Mesh.PRIMITIVE_LINES), deformer.get_lattice_bounds().position)
	car.transform = Transform3D(Basis(Vector3.UP, 1.0), Vector3(5, 6, 7))
	var depth := deformer.apply_impact(car.to_global(Rig.DOOR), -car.basis.x, 10.0)
	await wait_process_frames(1)
	assert_eq(labels(), ["%.1f cm" % (depth * 100.0)])
	var tip: Vector3 = overlay().get_child(0).global_transform * points(Mesh.PRIMITIVE_LINES)[24]
	assert_almost_eq(tip, car.to_global(Rig.DOOR), Vector3.ONE * 0.001)
	await wait_seconds(10.1)
	assert_eq(labels(), [])


func test_level_2_redraws_the_nodes_when_the_damage_changes_and_only_then():
	Crushform.debug(2)
	await wait_process_frames(2)
	var whole := points(Mesh.PRIMITIVE_POINTS, Mesh.ARRAY_COLOR)
	assert_between(whole.size(), 5000, 6300)
	var mesh = overlay().get_child(0).mesh
	await wait_process_frames(3)
	assert_same(overlay().get_child(0).mesh, mesh)
	deformer.apply_scrape(Rig.DOOR, Vector3.BACK * 20.0, 0.2)
	await wait_process_frames(2)
	assert_true(points(Mesh.PRIMITIVE_POINTS, Mesh.ARRAY_COLOR) != whole)
	deformer.repair()
	await wait_process_frames(2)
	assert_true(points(Mesh.PRIMITIVE_POINTS, Mesh.ARRAY_COLOR) == whole)


func test_zones_are_drawn_with_their_twins_and_follow_edits_while_paused():
	var sill = add_zone(deformer, "[b]Sill", SILL, 4.0)
	get_tree().paused = true
	Crushform.run_command("Crushform.ShowZones 1")
	for frame in 3:
		await get_tree().process_frame
	assert_eq(labels(), ["[b]Sill ×4"])
	assert_eq(Color(points(Mesh.PRIMITIVE_TRIANGLES, Mesh.ARRAY_COLOR)[0], 1.0), Color.RED)
	sill.mirrored = true
	sill.max_depth = 0.12
	for frame in 2:
		await get_tree().process_frame
	assert_eq(labels(), ["[b]Sill ×4, at most 0.12 m", "[b]Sill ×4, at most 0.12 m"])
	assert_has(points(Mesh.PRIMITIVE_LINES), CrushformZone.mirror_box(SILL).position)


func test_bodies_may_come_go_and_return_while_it_draws():
	Crushform.debug(1)
	await wait_process_frames(1)
	var late := rig.car(Vector3.UP * 5.0)
	await wait_process_frames(1)
	assert_eq(overlay().get_child_count(), 2)
	rig.remove_child(late)
	car.free()
	await wait_process_frames(2)
	assert_eq(overlay().get_child_count(), 0)
	rig.add_child(late)
	await wait_process_frames(1)
	assert_eq(overlay().get_child(0).global_position, Vector3.UP * 5.0)


func test_turning_it_off_and_on_within_a_frame_leaves_one_view():
	for level in [1, 0, 2, 0, 1]:
		Crushform.debug(level)
	await wait_process_frames(2)
	assert_eq(get_tree().root.find_children("*", "CrushformDebugOverlay", false, false).size(), 1)
	assert_eq(Crushform.get_debug_level(), 1)
