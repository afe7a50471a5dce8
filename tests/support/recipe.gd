extends RefCounted
## Builds a scene that the manual draws as a tree, as a reader would in the editor. A line is
## `Name (Type)   Property: value; Group > Property: value`, and may go on in the next lines.

const Manual := preload("res://tests/support/manual.gd")

## The width of one level of the tree, in characters.
const INDENT := 3


## Each car of cars.md: its `tree`, and the block of the script that follows that.
static func cars() -> Array:
	var blocks := _blocks_of("cars.md")
	var found := []
	for index in range(0, blocks.size(), 2):
		found.append({tree = blocks[index].code, script = blocks[index + 1]})
	return found


## The quick start's level, with a car of `cars()` in it.
static func level(car: Dictionary) -> Node3D:
	var built := build(car.tree)
	built.set_script(Manual.compile(car.script))
	var model := MeshInstance3D.new()
	model.mesh = BoxMesh.new()
	model.mesh.size = Vector3(1.8, 1.0, 4.4)
	model.position.y = 0.8
	built.get_node("Model").add_child(model)
	model.owner = built
	return build(_blocks_of("quick-start.md")[0].code, {"car.tscn": built})


static func build(tree: String, scenes := {}) -> Node:
	var pattern := RegEx.create_from_string("^([│├└─ ]*)(\\w+)(?: \\((.+?)\\))? *(.*)$")
	var parents: Array[Node] = []
	var original: Node
	for line in RegEx.create_from_string(";\\n[│ ]+").sub(tree, "; ", true).split("\n", false):
		var found := pattern.search(line)
		var type := found.get_string(3) if found.get_string(3) else found.get_string(2)
		var node: Node = original.duplicate() if type == "duplicate" else scenes.get(type)
		if node == null:
			node = ClassDB.instantiate(type)
			original = node
		node.name = found.get_string(2)
		for setting in found.get_string(4).split("; ", false):
			_set_as_in_inspector(node, setting.get_slice(": ", 0), setting.get_slice(": ", 1))
		parents.resize(found.get_string(1).length() / INDENT)
		if parents:
			parents.back().add_child(node)
			node.owner = parents[0]
		parents.append(node)
	return parents[0]


static func _set_as_in_inspector(object: Object, label: String, text: String) -> void:
	var words := label.to_lower().replace(" > ", ">").replace(" ", "_").split(">")
	if words.size() == 2 and object.get(words[0]) is Resource:
		object = object.get(words[0])
		words.remove_at(0)
	var property := "_".join(words).replace("rotation", "rotation_degrees")
	if not property in object:
		push_error("%s has no property %s." % [object, label])
	object.set(property, _value_of(text))


static func _value_of(text: String) -> Variant:
	if text in ["On", "Off"]:
		return text == "On"
	if ClassDB.class_exists(text):
		return ClassDB.instantiate(text)
	return str_to_var("Vector3" + text if text.begins_with("(") else text)


static func _blocks_of(page: String) -> Array:
	return Manual.blocks().filter(func(block): return ("/%s::" % page) in block.place)
