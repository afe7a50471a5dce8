extends RefCounted
## The model of a car whose panels and lamps are boxes on a hull, named as a modeller might.
## Its nose is +Z, and it fits the rig's collision box.

const Rig := preload("res://tests/support/rig.gd")
const Meshes := preload("res://tests/support/mesh_rig.gd")
const ATTACHED := CrushformPart.STAGE_ATTACHED
const LOOSE := CrushformPart.STAGE_LOOSE
const DETACHED := CrushformPart.STAGE_DETACHED
const LAMP := Vector3(0.6, 0.0, 2.15)
const DOOR := Vector3(0.88, -0.15, 0.2)
## Each mesh's size, place and colour.
const PIECES := {
	"Hull": [Vector3(1.7, 0.7, 4.26), Vector3(0.0, -0.2, 0.0), Color.RED],
	"Cabin": [Vector3(1.5, 0.45, 1.9), Vector3(0.0, 0.375, -0.2), Color.RED],
	"Bumper_F": [Vector3(1.7, 0.2, 0.2), Vector3(0.0, -0.45, 2.1), Color.BLUE],
	"Hood": [Vector3(1.5, 0.03, 1.2), Vector3(0.0, 0.17, 1.5), Color.GREEN],
	"Door_L": [Vector3(0.04, 0.6, 1.1), DOOR, Color.CYAN],
	"Headlight_L": [Vector3(0.3, 0.16, 0.04), LAMP, Color.YELLOW],
	"Headlight_R": [Vector3(0.3, 0.16, 0.04), LAMP * Vector3(-1, 1, 1), Color.YELLOW],
}


## A weightless body with the model and a deformer.
static func build(is_merged := false) -> RigidBody3D:
	var body = Rig.floating(1200.0)
	Rig.add_shape(body, Rig.box_shape(Rig.CAR))
	furnish(body, is_merged)
	Rig.add_deformer(body)
	return body


## Merged, the model is one mesh, and only its materials have names.
static func furnish(body: Node, is_merged := false) -> void:
	var surfaces := {}
	for title in PIECES:
		var piece = PIECES[title]
		var finish = Meshes.material(title.get_slice("_", 0) if is_merged else "", piece[2])
		var node = Meshes.box(title, piece[0], piece[1], finish)
		if is_merged:
			var tool = surfaces.get_or_add(finish.resource_name, SurfaceTool.new())
			tool.append_from(node.mesh, 0, node.transform)
			tool.set_material(finish)
			node.free()
		else:
			body.add_child(node)
	if is_merged:
		var mesh = ArrayMesh.new()
		for tool in surfaces.values():
			tool.commit(mesh)
		body.add_child(Meshes.instance("Object_1", mesh))


## As a dedicated server's export leaves them: each mesh is only its box.
static func strip(body: Node) -> void:
	for node in body.find_children("*", "MeshInstance3D", true, false):
		var empty = PlaceholderMesh.new()
		empty.aabb = node.mesh.get_aabb()
		node.mesh = empty


## The stage of each part, by its name.
static func stages(deformer: CrushformDeformer) -> Dictionary:
	var all := {}
	for part in deformer.get_parts():
		all[part.name] = part.stage
	return all


static func count(deformer: CrushformDeformer, kind: String, least_stage := ATTACHED) -> int:
	var is_it = func(part): return part.kind == kind and part.stage >= least_stage
	return deformer.get_parts().filter(is_it).size()


static func hit(body: Node3D, point: Vector3, inward: Vector3, speed: float, radius := 0.0) -> void:
	var deformer = Rig.deformer_of(body)
	deformer.apply_impact(body.to_global(point), body.global_basis * inward, speed, radius)


## It takes off the bumper and the bonnet, and breaks both lamps.
static func wreck_nose(body: Node3D) -> void:
	hit(body, Rig.NOSE, Vector3.FORWARD, 32.0, 1.5)
