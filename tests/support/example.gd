extends Node3D
## Runs one GDScript block of the manual, unchanged, as the script of a car, and calls each of its
## functions. Whatever goes wrong is in the log, which fails the test.

const Manual := preload("res://tests/support/manual.gd")
const Rig := preload("res://tests/support/rig.gd")

## For a parameter whose name is not in `_arguments`.
const SAMPLES := {
	TYPE_FLOAT: 0.5,
	TYPE_DICTIONARY: {},
	TYPE_VECTOR3: Vector3(0.9, 0.1, 0.2),
}

var car := _make_car()
var other := _make_car()

var _folder := DirAccess.create_temp("example")
var _arguments := {
	source = car.get_node("CrushformDeformer"),
	copy = other.get_node("CrushformDeformer"),
	debris = other,
	_other = other,
	direction = Vector3.LEFT,
	path = _folder.get_current_dir().path_join("car.save"),
}


func _init() -> void:
	other.position.x = 3.0
	add_child(other)
	add_child(car)


## Returns whether the code compiled.
func start(block: Dictionary) -> bool:
	var script := Manual.compile(block)
	if script:
		remove_child(car)
		car.set_script(script)
		car.request_ready()
		add_child(car)
	return script != null


func run(block: Dictionary) -> bool:
	if not start(block):
		return false
	await _ticks(2)
	for method in car.get_script().get_script_method_list():
		if _is_for_us(method.name):
			await car.callv(method.name, method.args.map(_argument))
	await _ticks(2)
	return true


## The engine calls the rest.
func _is_for_us(method: String) -> bool:
	var virtuals := ClassDB.class_get_method_list("RigidBody3D")
	return not (method.begins_with("@") or virtuals.any(func(known): return known.name == method))


func _argument(parameter: Dictionary) -> Variant:
	if not (parameter.name in _arguments or parameter.type in SAMPLES):
		push_error("Give example.gd a value for the parameter %s." % parameter.name)
	return _arguments.get(parameter.name, SAMPLES.get(parameter.type))


func _ticks(count: int) -> void:
	for tick in count:
		await get_tree().physics_frame


static func _make_car() -> RigidBody3D:
	var made: RigidBody3D = Rig.make_car(Rig.floating(1200.0))
	var nose := Rig.zone(AABB(Vector3(-1.0, -0.7, 1.2), Vector3(2.0, 1.4, 1.1)), 1.0)
	nose.resource_name = "Nose"
	Rig.give_zones(made, [nose])
	Rig.deformer_of(made).name = "CrushformDeformer"
	return made
