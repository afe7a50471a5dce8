extends Node3D
## Runs one GDScript block of the manual as the script of a car, in a scene that holds what the
## manual's examples take for granted. Whatever goes wrong is in the log, which fails the test.

const Rig := preload("res://tests/support/rig.gd")

## A block with this line is the script of a node beside the car.
const LEVEL := "extends Node3D"
## For a parameter whose name is not in `_names`.
const SAMPLES := {
	TYPE_BOOL: true,
	TYPE_INT: 1,
	TYPE_FLOAT: 0.5,
	TYPE_STRING: "Nose",
	TYPE_VECTOR3: Vector3(0.9, 0.1, 0.2),
}

var car: VehicleBody3D

## The variables that an example may use and not declare, and the arguments of its functions.
var _names := {}
var _folder := DirAccess.create_temp("example")


func _exit_tree() -> void:
	get_tree().set_multiplayer(null, get_path())


## `test` serves an example that is itself a test. Returns whether the code compiled.
func run(block: Dictionary, test: Node) -> bool:
	name = block.place.get_file().validate_node_name()
	get_tree().set_multiplayer(SceneMultiplayer.new(), get_path())
	_build_scene()
	_names.test = test
	var script := GDScript.new()
	script.source_code = _as_script(block.code, test)
	script.resource_path = block.place
	if script.reload() != OK:
		return false
	var host: Node = _add(self, Node3D.new(), "Level") if LEVEL in block.code else car
	remove_child(host)
	host.set_script(script)
	for property in script.get_script_property_list():
		if property.name in _names and not property.name in _declared(block.code):
			host.set(property.name, _names[property.name])
	host.request_ready()
	add_child(host)
	await _ticks(2)
	for method in script.get_script_method_list():
		if _is_for_us(method.name):
			await host.callv(method.name, method.args.map(_argument))
	await _ticks(2)
	return true


func _build_scene() -> void:
	car = Rig.make_car(Rig.floating(1200.0, VehicleBody3D.new()))
	var deformer := Rig.deformer_of(car)
	deformer.name = "CrushformDeformer"
	deformer.profile = CrushformProfile.new()
	for title in ["Nose", "Cabin"]:
		var zone := CrushformZone.new()
		zone.resource_name = title
		zone.box = AABB(Vector3(-0.9, -0.6, 1.2 if title == "Nose" else -1), Vector3(1.8, 1.2, 1))
		deformer.profile.zones.append(zone)
	var paint := StandardMaterial3D.new()
	paint.resource_name = "Carbon"
	_add(car, Node3D.new(), "Model")
	_add(car.get_node("Model"), _panel(paint), "Driver")
	_add(_add(car, CrushformPart.new(), "Door"), _panel(paint), "Skin")
	_add(car, AudioStreamPlayer3D.new(), "Creak")
	_add(car, RayCast3D.new(), "Ray")
	var other: RigidBody3D = Rig.make_car(Rig.floating(1200.0))
	Rig.deformer_of(other).name = "CrushformDeformer"
	other.position.x = 3.0
	var blast_area := Area3D.new()
	Rig.add_shape(blast_area, Rig.box_shape(Vector3.ONE * 8.0))
	var ray := RayCast3D.new()
	ray.target_position = Vector3.RIGHT * 3.0
	var path := _folder.get_current_dir().path_join("car.ron")
	var stream := FileAccess.open(path, FileAccess.WRITE)
	stream.store_string(deformer.profile.to_ron())
	stream.close()
	var peer := ENetMultiplayerPeer.new()
	peer.set_bind_ip("127.0.0.1")
	_names = {
		car = car,
		body = car,
		deformer = deformer,
		profile = deformer.profile,
		paint = paint,
		sticker = StandardMaterial3D.new(),
		decal = _add(self, _panel(null), "Decal"),
		smoke = _add(self, CPUParticles3D.new(), "Smoke"),
		blast_area = _add(self, blast_area, "Blast"),
		wheel_rays = [_add(car, ray, "Ray")],
		other = _add(self, other, "Other"),
		source = deformer,
		copy = other.get_node("CrushformDeformer"),
		debris = other,
		_mesh = null,
		direction = Vector3.LEFT,
		power = 1.0,
		path = path,
		port = 0,
		loopback_peer = peer,
	}
	add_child(car)


## Statements that stand outside any function are put in one.
func _as_script(code: String, test: Node) -> String:
	if "extends GutTest" in code:
		for called in RegEx.create_from_string("(?<=\\s)\\w+(?=\\()").search_all(code):
			if test.has_method(called.get_string()) and not has_method(called.get_string()):
				code = code.replace(called.get_string(), "test." + called.get_string())
	# No other machine may reach an example's server.
	code = code.replace("ENetMultiplayerPeer.new()", "loopback_peer")
	var starts := "func|static|signal|const|enum|@" + ("|var" if "\nfunc " in code else "")
	var member := RegEx.create_from_string("^(%s)" % starts)
	var members := PackedStringArray([LEVEL if LEVEL in code else "extends VehicleBody3D"])
	var statements := PackedStringArray(["func run_statements():", "\tpass"])
	var is_member := false
	for line in code.split("\n"):
		if line and not line[0] in "\t#)]}":
			is_member = member.search(line) != null
		if is_member:
			members.append(line)
		elif not line.begins_with("extends "):
			statements.append("\t" + line)
	for title in _names:
		if not title in _declared(code):
			var value = _names[title]
			var type: String = value.get_class() if value is Object else type_string(typeof(value))
			members.append("var %s: %s" % [title, "Node" if value == null else type])
	return "\n".join(members + statements)


func _declared(code: String) -> Array:
	var declarations := RegEx.create_from_string("(?m)^(?:@\\w+ )?var (\\w+)").search_all(code)
	return declarations.map(func(found): return found.get_string(1)) if "\nfunc " in code else []


## The engine calls the rest.
func _is_for_us(method: String) -> bool:
	var virtuals := ClassDB.class_get_method_list("VehicleBody3D")
	return not (method.begins_with("@") or virtuals.any(func(known): return known.name == method))


func _argument(parameter: Dictionary) -> Variant:
	if not (parameter.name in _names or parameter.type in SAMPLES):
		push_error("Give example.gd a value for the parameter %s." % parameter.name)
	return _names.get(parameter.name, SAMPLES.get(parameter.type))


func _ticks(count: int) -> void:
	for tick in count:
		await get_tree().physics_frame


static func _panel(material: Material) -> MeshInstance3D:
	var panel := MeshInstance3D.new()
	panel.mesh = BoxMesh.new()
	panel.material_override = material
	return panel


static func _add(parent: Node, child: Node, title: String) -> Node:
	child.name = title
	parent.add_child(child)
	return child
