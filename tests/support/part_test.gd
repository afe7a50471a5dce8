extends GutTest
## The base of the tests of parts: a weightless box of a car with a door, a bonnet and a bumper.
## The door's part is its parent, the bonnet's is its child, and the bumper's points into a model.

const Rig := preload("res://tests/support/rig.gd")
const ATTACHED := CrushformPart.STAGE_ATTACHED
const LOOSE := CrushformPart.STAGE_LOOSE
const DETACHED := CrushformPart.STAGE_DETACHED
const MAX_DEBRIS := "crushform/max_debris"
const LIFETIME := "crushform/debris_lifetime"
const DOOR_SIZE := Vector3(0.06, 0.7, 1.0)
## The speeds of a hit that loosens a part, and of one that tears it off.
const HARD := 11.0
const HARDER := 19.0

var rig: Rig
var car: RigidBody3D
var deformer: CrushformDeformer
var door: CrushformPart
var bonnet: CrushformPart
var bumper: CrushformPart
var door_mesh: MeshInstance3D


func before_each():
	rig = add_child_autofree(Rig.new())
	adopt(rig.put(build(), Vector3(12.0, 0.6, -7.0), Vector3.ZERO, 0.8))
	await rig.run(0.02)


func after_each():
	for piece in debris():
		piece.free()
	for setting in [MAX_DEBRIS, LIFETIME]:
		ProjectSettings.set_setting(setting, ProjectSettings.property_get_revert(setting))


func adopt(body: RigidBody3D) -> void:
	car = body
	deformer = Rig.deformer_of(car)
	door = car.get_node("Door")
	bonnet = car.get_node("Lid/Bonnet")
	bumper = car.get_node("Bumper")
	door_mesh = door.get_child(0)


static func build() -> RigidBody3D:
	var body = Rig.make_car(Rig.floating(1200.0))
	panel(part(body, "Door"), "Skin", DOOR_SIZE, Rig.DOOR)
	part(panel(body, "Lid", Vector3(1.5, 0.04, 1.1), Vector3(0.0, 0.6, 1.6)), "Bonnet")
	# As an exporter leaves it: in centimetres, with Z up.
	var model = Node3D.new()
	model.name = "Model"
	model.basis = Basis(Vector3.RIGHT, -PI / 2.0).scaled(Vector3.ONE * 0.01)
	body.add_child(model)
	var place = model.transform.affine_inverse() * Vector3(0.0, -0.4, 2.15)
	panel(model, "Bar", Vector3(170.0, 15.0, 25.0), place)
	part(body, "Bumper").meshes = [^"../Model/Bar"]
	return body


static func part(parent: Node, part_name: String) -> CrushformPart:
	var node = CrushformPart.new()
	if part_name:
		node.name = part_name
	parent.add_child(node)
	return node


static func panel(parent: Node, panel_name: String, size: Vector3, at: Vector3) -> MeshInstance3D:
	var node = Rig.add_box_mesh(parent, size)
	node.name = panel_name
	node.position = at
	return node


func debris() -> Array:
	return get_tree().get_nodes_in_group("crushform_debris")


func hit_door(speed: float) -> void:
	deformer.apply_impact(car.to_global(Rig.DOOR), car.global_basis * Vector3.LEFT, speed)


## Where a point of a mesh is, in the car's space.
func place_of(mesh: Node3D, point := Vector3.ZERO) -> Vector3:
	return car.to_local(mesh.to_global(point))
