extends "editor_test.gd"

const DEFAULT_PROFILE := "crushform/default_profile"


func test_each_new_zone_pokes_out_of_the_body_in_a_place_of_its_own():
	await assert_one_step("Add Zone", click_control.bind(button(section(), "Add Zone")))
	await click_control(button(section(), "Add Zone"))
	for added in profile.zones.slice(1):
		assert_gt(added.box.size.x, BODY_SIZE.x)
		assert_gt(added.box.size.y, BODY_SIZE.y)
		assert_almost_eq(added.box.size.z, BODY_SIZE.z / 4.0, 0.05)
	assert_false(profile.zones[1].box.grow(-0.01).intersects(profile.zones[2].box))
	assert_eq(session.drawings.filter(func(drawing): return drawing.is_outside), [])
	assert_eq(cards().size(), 3)


func test_a_card_has_every_field_and_a_whole_drag_of_one_is_one_step():
	var fields: Array = cards()[0]._fields.get_children()
	var names := fields.map(func(field): return str(field.get_edited_property()))
	assert_eq(names, ["box", "stiffness", "edge_width", "max_depth", "mirrored"])
	var slider: Control = fields[2].find_children("", "EditorSpinSlider", true, false)[0]
	EditorInterface.get_inspector().ensure_control_visible(slider)
	await settle()
	var from := slider.get_global_rect().get_center() - Vector2(0, 4)
	await assert_one_step("Set Zone Edge Width", drag.bind(from, from + Vector2(60, 0)))
	assert_eq(slider.value, profile.zones[0].edge_width)
	var tick: Control = fields[4].find_children("", "CheckBox", true, false)[0]
	await assert_one_step("Set Zone Mirrored", click_control.bind(tick))


func test_a_typed_number_is_one_step_as_soon_as_it_is_entered():
	var field: Control = cards()[0]._fields.get_node("stiffness")
	var type := func():
		await click_control(field.find_children("", "EditorSpinSlider", true, false)[0])
		get_viewport().gui_get_focus_owner().text = "0.5"
		await press_key(KEY_ENTER)
	await assert_one_step("Set Zone Stiffness", type)
	assert_eq(profile.zones[0].stiffness, 0.5)


func test_keys_edit_a_name_that_is_being_typed_and_afterwards_the_zone():
	var rename := func():
		await click_control(cards()[0]._title)
		for code in [KEY_HOME, KEY_DELETE, KEY_ENTER]:
			await press_key(code)
	await assert_one_step("Rename Zone", rename)
	assert_eq(profile.zones[0].resource_name, "oor")
	await assert_one_step("Delete Zone", press_key.bind(KEY_DELETE))
	assert_true(deformer.is_inside_tree())


func test_zones_are_the_same_after_saving_and_reopening(in_file = use_parameters([false, true])):
	if in_file:
		await _move_profile_to_a_file()
	await click_control(button(section(), "Add Zone"))
	await save_scene()
	await click(on_door(), MOUSE_BUTTON_RIGHT)
	await choose("Cabin")
	await press_key(KEY_M)
	await save_scene()
	var saved := values()
	var old: Array = [profile] + Array(profile.zones)
	await close_scene()
	# The editor may still hold them, and would reuse them in place of what is on the disk.
	for resource in old:
		resource.resource_path = ""
	await open_scene()
	assert_does_not_have(old, profile.zones[0])
	assert_eq(values(), saved)
	assert_eq(saved[0], ["Door", DOOR, [2.0, 0.2, 0.12], true])
	assert_eq(cards().size(), 2)


func test_the_section_names_the_profile_and_counts_its_scenes():
	assert_string_contains(words(section()), "Built into this scene")
	await _move_profile_to_a_file()
	assert_string_contains(
		words(section()), profile.resource_path.get_file() + "\nUsed by 1 scene\n"
	)
	var other := CrushformDeformer.new()
	other.profile = profile
	save_as_scene(other, new_path("tscn"))
	await settle()
	assert_string_contains(words(section()), "Shared by 2 scenes")


func test_the_projects_default_is_never_edited(is_assigned = use_parameters([false, true])):
	await _move_profile_to_a_file()
	ProjectSettings.set_setting(DEFAULT_PROFILE, profile.resource_path)
	if not is_assigned:
		deformer.profile = null
	await settle()
	var before := values()
	assert_string_contains(
		words(section()),
		"default profile. Create a copy" if is_assigned else "no profile of its own"
	)
	assert_null(button(section(), "Add Zone"))
	await click(on_door())
	assert_eq(session.selected, 0)
	for code in [KEY_M, KEY_DELETE | KEY_MASK_SHIFT, KEY_D | KEY_MASK_CTRL]:
		await press_key(code)
	await click_control(button(section(), "Create Profile"))
	await click(on_door())
	await press_key(KEY_M)
	ProjectSettings.set_setting(DEFAULT_PROFILE, "")
	assert_eq(values(), before)
	assert_true(deformer.profile.zones[0].mirrored, "the copy has the default's zones, as its own")
	await undo()
	await undo()
	assert_eq(deformer.profile, profile if is_assigned else null)


func test_a_profile_inside_another_scene_is_not_edited_where_it_would_be_lost():
	var level := Node3D.new()
	level.name = "Level"
	var car: Node = load(scene_path).instantiate(PackedScene.GEN_EDIT_STATE_INSTANCE)
	level.add_child(car)
	car.owner = level
	level.set_editable_instance(car, true)
	await close_scene()
	scene_path = new_path("tscn")
	save_as_scene(level, scene_path)
	await open_scene()
	assert_string_contains(words(section()), "saved in another scene")
	assert_null(button(section(), "Add Zone"))


func test_faulty_zones_say_why_and_leave_the_others_working():
	var far := AABB(Vector3(0.5, 0, 0), Vector3.ONE)
	await set_zones([null, zone("Flat", AABB()), zone("Limp", DOOR, 0.0), zone("Far", far)])
	var said := cards().map(words)
	assert_string_contains(said[0], "zone 0 is empty")
	assert_string_contains(said[1], '"Flat") has an empty or negative box')
	assert_string_contains(said[2], '"Limp") has a stiffness of 0')
	assert_string_contains(said[3], "outside the lattice")
	assert_eq(session.drawings.size(), 1)
	assert_string_contains(session.drawings[0].warning, "lattice_margin")
	await click_control(cards()[0]._more)
	assert_eq(profile.zones.size(), 3)
	profile.lattice_margin = 0.8
	await settle()
	assert_eq(session.drawings[0].warning, "")


func test_the_zone_after_the_limit_is_refused():
	var zones: Array[CrushformZone] = []
	zones.resize(256)
	zones.fill(profile.zones[0])
	await set_zones(zones)
	await click_control(button(section(), "Add Zone"))
	assert_eq(profile.zones.size(), 256)
	await set_zones(zones + zones.slice(0, 1))
	assert_string_contains(words(section()), "257 zones, and the limit is 256")


func _move_profile_to_a_file() -> void:
	var path := new_path("tres")
	profile.take_over_path(path)
	ResourceSaver.save(profile, path, ResourceSaver.FLAG_REPLACE_SUBRESOURCE_PATHS)
	EditorInterface.get_resource_filesystem().update_file(path)
	await settle()
