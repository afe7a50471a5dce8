extends "editor_test.gd"


func test_a_test_hit_follows_zone_edits_and_clears_with_one_click():
	profile.zones[0].edge_width = 0.0
	await _hit_the_door()
	var expected := (15.0 - profile.min_impact_speed) * profile.depth_per_speed
	var hit: Dictionary = session.preview.get_hits()[0]
	assert_almost_eq(hit.depth, expected, 0.005)
	assert_almost_eq(hit.point, Vector3(0.8 - expected, 0.0, 0.45), Vector3.ONE * 0.08)
	profile.zones[0].stiffness = 2.0
	await settle()
	assert_almost_eq(session.preview.get_hits()[0].depth, expected / 2.0, 0.005)
	await click_control(button(toolbar(), "Clear"))
	assert_eq(session.preview.get_hits().size(), 0)
	await click(on_screen(Vector3(0.0, 1.3, 0.0)))
	assert_eq(session.preview.get_hits().size(), 0, "a click beside the body")
	await press_key(KEY_ESCAPE)
	assert_false(button(toolbar(), "Test Hit").button_pressed)


func test_a_test_hit_reaches_neither_the_saved_scene_nor_the_history():
	await save_scene()
	var saved := FileAccess.get_file_as_string(scene_path)
	await _hit_the_door()
	assert_eq(session.preview.get_hits().size(), 1)
	await save_scene()
	assert_eq(FileAccess.get_file_as_string(scene_path), saved)
	assert_false(history().has_undo())
	deformer.get_parent().get_child(0).free()
	await wait_seconds(0.6)


func test_the_plugin_turns_off_and_on_and_its_edits_can_be_undone_without_it():
	var layers := camera.cull_mask
	await click(on_door())
	await press_key(KEY_M)
	await _hit_the_door()
	assert_ne(camera.cull_mask, layers, "the editor's arrows are hidden")
	var parts := [
		session, session.preview, toolbar(), section(), plugin()._gizmos, plugin()._inspector
	]
	parts = parts.map(weakref)
	EditorInterface.set_plugin_enabled("crushform", false)
	await settle()
	assert_eq(parts.filter(func(part): return part.get_ref() != null), [])
	assert_eq(camera.cull_mask, layers)
	await undo()
	assert_false(profile.zones[0].mirrored)
	EditorInterface.set_plugin_enabled("crushform", true)
	await settle()
	assert_eq(cards().size(), 1)
	var top := Vector3(0.575, 0.3, 0.6)
	await assert_one_step(
		"Resize Zone", drag.bind(on_screen(top), on_screen(top + Vector3.UP * 0.2))
	)


func test_ron_goes_out_and_comes_back_in_one_step():
	var path := ProjectSettings.globalize_path(new_path("ron"))
	profile.depth_per_speed = 0.02
	var exported := values()
	await _use_ron("Export RON", path)
	profile.depth_per_speed = 0.05
	await set_zones([])
	await assert_one_step("Import RON", _use_ron.bind("Import RON", path))
	assert_eq(values(), exported)
	assert_eq(profile.depth_per_speed, 0.02)
	await undo()
	assert_eq(profile.depth_per_speed, 0.05)


func test_a_bad_ron_file_opens_a_dialog_and_changes_nothing():
	var before := profile.to_ron()
	var files := {
		"line 2, column 1": "(\ndepht: 1)".to_utf8_buffer(),
		"Line 2 is not UTF-8": PackedByteArray([40, 10, 255, 41]),
		"1 MiB": " ".repeat(2 << 20).to_utf8_buffer(),
	}
	for why in files:
		var path := ProjectSettings.globalize_path(new_path("ron"))
		var file := FileAccess.open(path, FileAccess.WRITE)
		file.store_buffer(files[why])
		file.close()
		var buttons := await _use_ron("Import RON", path)
		var dialog: AcceptDialog = buttons.get_child(-1)
		assert_true(dialog.visible)
		assert_string_contains(dialog.dialog_text, why)
		dialog.get_ok_button().pressed.emit()
		await settle()
	assert_eq(profile.to_ron(), before)
	assert_false(history().has_undo())


func _hit_the_door() -> void:
	await click_control(button(toolbar(), "Test Hit"))
	await click(on_screen(Vector3(0.8, 0.0, 0.45)))


func _use_ron(text: String, path: String) -> Control:
	EditorInterface.edit_resource(profile)
	await settle()
	var buttons: Control = EditorInterface.get_inspector().find_child("RonButtons", true, false)
	await click_control(button(buttons, text))
	var dialog: EditorFileDialog = buttons.get_child(-1)
	dialog.hide()
	dialog.file_selected.emit(path)
	await settle()
	return buttons
