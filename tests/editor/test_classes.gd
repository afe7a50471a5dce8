extends GutTest
## What the editor shows of every class that a script can name, so a new one is covered too.

const ADDON := "res://addons/crushform/"
## How F1 words a lack: "There is currently no description for this method."
const UNDESCRIBED := "no description"

var _classes: Array


func before_all():
	var ours := func(type): return type.begins_with("Crushform") and _is_public(type)
	_classes = Array(ClassDB.get_class_list()).filter(ours)


func test_the_public_classes_are_found_and_the_internal_ones_are_not():
	assert_has(_classes, "CrushformDeformer")
	assert_true(ClassDB.class_exists("CrushformDebugOverlay"))
	assert_does_not_have(_classes, "CrushformDebugOverlay")


func test_every_class_has_an_icon():
	var extension := ConfigFile.new()
	extension.load(ADDON + "crushform.gdextension")
	var icons := {}
	for type in _classes:
		icons[type] = ADDON + extension.get_value("icons", type, "")
	for script in _script_classes():
		icons[script["class"]] = script.icon
	for type in icons:
		assert_true(icons[type].ends_with(".svg") and load(icons[type]) is Texture2D, type)


func test_f1_describes_every_class_member_signal_and_constant():
	for type in _classes:
		var page := await _help_on(type)
		var lines := page.split("\n", false)
		for index in lines.size():
			if UNDESCRIBED in lines[index]:
				fail_test("%s: %s" % [type, " ".join(lines.slice(index - 2, index + 1))])
		for member in _members_of(type):
			assert_string_contains(page, member)
		for constant in ClassDB.class_get_integer_constant_list(type, true):
			var described := RegEx.create_from_string("● %s\\W.*\\n\\t[^●\\n]" % constant)
			assert_not_null(described.search(page), "%s.%s" % [type, constant])
		for leak in [
			"Gd<", "Gd <", "f64", "GString", "r#", "[code]", "[member", "[method", "[param"
		]:
			assert_false(leak in page, "%s shows %s" % [type, leak])


func test_f1_gives_every_number_of_a_profile_its_default_and_range():
	var page := await _help_on("CrushformProfile")
	var profile := CrushformProfile.new()
	for property in ClassDB.class_get_property_list("CrushformProfile", true):
		if property.type != TYPE_FLOAT:
			continue
		var help := page.get_slice("● float%s " % property.name, 1).get_slice("●", 0)
		assert_string_contains(help, "[default: %s]" % profile.get(property.name))
		profile.from_ron("(%s: -1)" % property.name)
		assert_string_contains(help, "must be " + profile.get_ron_error().get_slice("must be ", 1))


func test_every_number_has_a_range_and_a_unit():
	var properties := ProjectSettings.get_property_list().filter(
		func(setting): return setting.name.begins_with("crushform/")
	)
	for type in _classes:
		properties.append_array(ClassDB.class_get_property_list(type, true))
	for property in properties:
		var hints: String = property.hint_string
		var has_unit := "suffix:" in hints or "degrees" in hints
		match property.type:
			TYPE_INT:
				var kinds := [
					PROPERTY_HINT_RANGE, PROPERTY_HINT_ENUM, PROPERTY_HINT_LAYERS_3D_PHYSICS
				]
				assert_has(kinds, property.hint, property.name)
			TYPE_FLOAT:
				assert_eq(property.hint, PROPERTY_HINT_RANGE, property.name)
				assert_true(has_unit or _is_share(hints), property.name)
			TYPE_AABB, TYPE_VECTOR3:
				assert_true(has_unit or property.name.ends_with("_normal"), property.name)
			TYPE_PACKED_FLOAT32_ARRAY, TYPE_PACKED_FLOAT64_ARRAY:
				var element := "%d/%d:" % [TYPE_FLOAT, PROPERTY_HINT_RANGE]
				assert_true(hints.begins_with(element), property.name)


## A number from 0 to 1 has no unit.
func _is_share(hints: String) -> bool:
	var parts := hints.split(",")
	return parts.size() == 3 and float(parts[0]) == 0.0 and float(parts[1]) == 1.0


func _script_classes() -> Array:
	var all := ProjectSettings.get_global_class_list()
	return all.filter(func(script): return script.path.begins_with(ADDON))


## The names of its properties, signals and methods, less those of accessors and private ones.
func _members_of(type: String) -> Array:
	var members := ClassDB.class_get_signal_list(type, true)
	var accessors := []
	for property in ClassDB.class_get_property_list(type, true):
		if property.usage & PROPERTY_USAGE_EDITOR:
			members.append(property)
		accessors.append(str(ClassDB.class_get_property_getter(type, property.name)))
		accessors.append(str(ClassDB.class_get_property_setter(type, property.name)))
	members.append_array(ClassDB.class_get_method_list(type, true))
	var names := members.map(func(member): return member.name)
	return names.filter(func(one): return one not in accessors and not one.begins_with("_"))


func _help_on(type: String) -> String:
	EditorInterface.get_script_editor().goto_help("class_name:" + type)
	await wait_process_frames(2)
	for help in EditorInterface.get_script_editor().find_children(type, "EditorHelp", true, false):
		var text: RichTextLabel = help.find_children("", "RichTextLabel", false, false)[0]
		while not text.is_finished():
			await get_tree().process_frame
		return text.get_parsed_text()
	return ""


## A script cannot name an internal class.
func _is_public(type: String) -> bool:
	var expression := GDScript.new()
	expression.source_code = "var one: %s" % type
	Engine.print_error_messages = false
	var error := expression.reload()
	Engine.print_error_messages = true
	return error == OK
