extends "editor_test.gd"

## The middle of the door's +Z face, and a place further along that axis.
const FRONT := Vector3(0.575, 0.0, 1.0)
const FURTHER := Vector3(0.575, 0.0, 1.17)


func test_a_click_selects_a_zone_and_esc_lets_go_of_it_but_not_of_the_node():
	await click(on_door())
	assert_eq(session.selected, 0)
	await press_key(KEY_ESCAPE)
	assert_eq(session.selected, -1)
	assert_eq(EditorInterface.get_selection().get_selected_nodes(), [deformer] as Array[Node])

	var label: Rect2 = plugin()._overlay._labels[camera][0].rect
	await click(camera.get_viewport().get_parent().global_position + label.get_center())
	assert_eq(session.selected, 0, "a click on its label")


func test_clicks_reach_a_zone_inside_another_and_then_the_outer_one():
	await set_zones([zone("All", AABB(-BODY_SIZE * 0.55, BODY_SIZE * 1.1)), zone("Door", DOOR)])
	await click(on_door())
	assert_eq(session.selected, 1)
	await click(on_door())
	assert_eq(session.selected, 0)


func test_dragging_a_face_moves_that_face_alone_in_one_step_and_esc_cancels_it():
	await assert_one_step("Resize Zone", drag.bind(on_screen(FRONT), on_screen(FURTHER)))
	assert_eq(profile.zones[0].box.position, DOOR.position)
	assert_almost_eq(profile.zones[0].box.end, Vector3(0.85, 0.3, 1.17), CLOSE)

	var before := values()
	await start_drag(on_screen(FURTHER), on_screen(Vector3(0.575, 0.0, -1.0)))
	assert_almost_eq(profile.zones[0].box.size.z, 0.01, 0.001, "it never turns inside out")
	await press_key(KEY_ESCAPE)
	await mouse_button(MOUSE_BUTTON_LEFT, false)
	assert_eq(values(), before)


func test_a_selected_zone_alone_has_handles():
	await set_zones([zone("Door", DOOR), zone("Boot", AABB(-BODY_SIZE / 2.0, Vector3.ONE / 2.0))])
	session.select(1)
	await settle()
	await drag(on_screen(FRONT), on_screen(FURTHER))
	assert_eq(profile.zones[0].box, DOOR)


func test_a_drag_honours_the_editors_snap():
	await move_mouse(on_door())
	await press_key(KEY_Y)
	await drag(on_screen(FRONT), on_screen(Vector3(0.575, 0.0, 1.7)))
	await press_key(KEY_Y)
	assert_almost_eq(profile.zones[0].box.end.z, 2.0, 0.0001)


func test_dragging_the_twin_of_a_turned_and_scaled_body_edits_its_zone():
	deformer.get_parent().transform = Transform3D(Basis(Vector3.UP, 0.4) * 1.2, Vector3(0.1, 0, 0))
	deformer.transform = Transform3D(Basis(Vector3.RIGHT, 1.0), Vector3(0.0, 0.9, -0.5))
	profile.zones[0].mirrored = true
	await settle()
	await drag(on_screen(Vector3(-0.85, 0.0, 0.6)), on_screen(Vector3(-0.7, 0.0, 0.6)))
	assert_almost_eq(profile.zones[0].box.position, DOOR.position, CLOSE)
	assert_almost_eq(profile.zones[0].box.end, Vector3(0.7, 0.3, 1.0), CLOSE)


func test_the_editors_arrows_move_the_zone_and_not_the_node():
	await click(on_door())
	var centre := on_screen(DOOR.get_center())
	var up := centre.direction_to(on_screen(DOOR.get_center() + Vector3.UP * 0.1))
	await assert_one_step("Move Zone", drag.bind(centre + up * 100.0, centre + up * 130.0))
	var box := profile.zones[0].box
	assert_gt(box.position.y, DOOR.position.y + 0.05)
	assert_eq(
		[box.position.x, box.position.z, box.size], [DOOR.position.x, DOOR.position.z, DOOR.size]
	)
	assert_eq(deformer.transform, Transform3D.IDENTITY)


func test_the_keys_mirror_duplicate_and_delete_the_zone_and_never_the_node():
	await click(on_door())
	await assert_one_step("Mirror Zone", press_key.bind(KEY_M))
	assert_eq(session.drawings[1].box, CrushformZone.mirror_box(DOOR))
	var labels: Array = plugin()._overlay._labels[camera]
	assert_eq(labels.map(func(label): return label.drawing.is_twin), [false], "the nearer label")
	await assert_one_step("Duplicate Zone", press_key.bind(KEY_D | KEY_MASK_CTRL))
	assert_eq(values()[1], ["Door 2"] + values()[0].slice(1))
	assert_not_same(profile.zones[0], profile.zones[1])
	await click(on_door())
	await assert_one_step("Delete Zone", press_key.bind(KEY_DELETE | KEY_MASK_SHIFT))
	await press_key(KEY_DELETE | KEY_MASK_SHIFT, true)
	assert_eq(profile.zones.size(), 1)
	assert_eq(deformer.get_parent().get_child_count(), 3)


func test_with_no_zone_selected_the_keys_are_the_editors():
	var before := values()
	await move_mouse(on_door())
	await press_key(KEY_D | KEY_MASK_CTRL)
	assert_eq(deformer.get_parent().get_child_count(), 4)
	assert_eq(values(), before)


func test_f_centres_the_view_on_the_zone():
	await click(on_door())
	await press_key(KEY_F)
	await wait_seconds(0.5)
	var middle: Vector2 = camera.get_viewport().get_parent().get_global_rect().get_center()
	assert_almost_eq(on_screen(DOOR.get_center()), middle, Vector2.ONE * 3.0)


func test_a_right_click_opens_the_menu_and_a_right_drag_flies_the_camera():
	await click(on_door(), MOUSE_BUTTON_RIGHT)
	await assert_one_step("Apply Zone Preset Cabin", choose.bind("Cabin"))
	assert_eq(values()[0][2], [2.0, 0.2, 0.12])
	assert_eq(session.drawings[0].detail, "×2, at most 0.12 m")
	for item in [
		["Mirror Left and Right", "Mirror"], ["Duplicate", "Duplicate"], ["Delete", "Delete"]
	]:
		await click(on_door(), MOUSE_BUTTON_RIGHT)
		await assert_one_step(item[1] + " Zone", choose.bind(item[0]))

	var view := camera.global_basis
	await drag(on_door(), on_door() + Vector2(40, 0), MOUSE_BUTTON_RIGHT)
	assert_null(open_menu())
	assert_ne(camera.global_basis, view)


func test_the_menu_has_the_projects_presets_and_disables_a_faulty_one():
	var usual = ProjectSettings.get_setting("crushform/zone_presets")
	var presets := {
		"[b]Foam": {"stiffness": 0.25}, "Broken": {"stiffness": -1}, "Typo": {"stif": 1}
	}
	ProjectSettings.set_setting("crushform/zone_presets", presets)
	await click(on_door(), MOUSE_BUTTON_RIGHT)
	ProjectSettings.set_setting("crushform/zone_presets", usual)
	assert_eq([1, 2, 3].map(open_menu().is_item_disabled), [false, true, true])
	assert_string_contains(open_menu().get_item_tooltip(2), "Broken needs its stiffness")
	await choose("[b]Foam")
	assert_eq(values()[0][2], [0.25, 0.2, 0.0])
	assert_eq(session.drawings[0].colour, Color.BLUE)


func test_h_steps_the_heatmap_through_the_zone_and_every_node():
	profile.zones[0].stiffness = 4.0
	await click(on_door())
	var dots := []
	for step in 3:
		await press_key(KEY_H)
		dots.append(plugin()._gizmos._meshes._heatmap(session))
	assert_between(dots[0].points.size(), 200, 1500)
	assert_between(dots[1].points.size(), 5000, 7000)
	assert_eq(dots[2].points.size(), 0)
	for node in dots[1].points.size():
		if dots[1].colours[node].r > 0.01:
			assert_has(dots[0].points, dots[1].points[node])
	assert_has(dots[0].colours, Color.RED)


func test_nothing_is_drawn_for_an_unselected_deformer():
	assert_eq(plugin()._overlay._labels[camera].size(), 1)
	assert_true(toolbar().visible)
	var handle := on_screen(FRONT)
	await select_node(deformer.get_parent())
	assert_eq(plugin()._overlay._labels[camera], [])
	assert_eq(plugin()._gizmos._meshes.of(session).size(), 0)
	assert_false(toolbar().visible)
	await click(handle, MOUSE_BUTTON_RIGHT)
	assert_null(open_menu())
