extends "editor_test.gd"

const USUAL := ["Nose", "Cabin", "Sides", "Tail"]


func test_one_click_adds_the_usual_zones_and_a_second_adds_none():
	await assert_one_step("Add Usual Zones", _add_usual)
	assert_eq(_names(), ["Door"] + USUAL)
	assert_eq(session.drawings.filter(func(drawing): return drawing.is_outside), [])
	var steps := history().get_current_action()
	await _add_usual()
	assert_eq(_names(), ["Door"] + USUAL)
	assert_eq(history().get_current_action(), steps)


func test_a_zone_that_has_one_of_the_names_is_kept():
	await set_zones([zone("Nose", DOOR)])
	await _add_usual()
	assert_eq(_names(), USUAL)
	assert_eq(profile.zones[0].box, DOOR)


func test_the_same_step_gives_a_profile_to_a_deformer_with_none():
	deformer.profile = null
	await settle()
	await _add_usual()
	assert_eq(_names(), USUAL)
	await undo()
	assert_null(deformer.profile)
	await redo()
	assert_eq(_names(), USUAL)


func test_the_nose_is_where_the_model_has_its_headlights(end = use_parameters([1.0, -1.0])):
	var lamp := MeshInstance3D.new()
	lamp.name = "Headlights"
	lamp.mesh = BoxMesh.new()
	lamp.mesh.size = Vector3(1.2, 0.2, 0.1)
	lamp.position.z = 1.15 * end
	deformer.add_sibling(lamp)
	await _add_usual()
	assert_true(profile.zones[1].box.has_point(lamp.position))
	assert_true(profile.zones[4].box.has_point(-lamp.position))


func test_a_new_zone_takes_its_presets_name_until_the_user_names_it():
	await set_zones(
		[zone("Frame", AABB(-Vector3.ONE / 2.0, Vector3.ONE / 4.0)), zone("Zone 1", DOOR)]
	)
	for step in [["Crumple", "Crumple"], ["Frame", "Frame 2"]]:
		await click(on_door(), MOUSE_BUTTON_RIGHT)
		await assert_one_step("Apply Zone Preset " + step[0], choose.bind(step[0]))
		assert_eq(_names(), ["Frame", step[1]])
	profile.zones[1].resource_name = "Sill"
	await click(on_door(), MOUSE_BUTTON_RIGHT)
	await choose("Cabin")
	assert_eq(values()[1], ["Sill", DOOR, [2.0, 0.2, 0.12], false])


func _add_usual() -> void:
	await click_control(button(section(), "Add Usual Zones"))


func _names() -> Array:
	return Array(deformer.profile.zones).map(func(each): return each.resource_name)
