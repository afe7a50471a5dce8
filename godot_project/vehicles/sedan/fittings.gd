extends RefCounted
## The Crushform nodes that make the sedan's panels come off.

## Each part's meshes, and the depths in metres that loosen it and tear it off.
const PARTS: Array[Array] = [
	[["FrontBumper", "FrontPlate"], 0.2, 0.52],
	[["RearBumper"], 0.2, 0.48],
	[["Bonnet"], 0.3, 0.58],
	[["BootLid", "RearPlate"], 0.25, 0.58],
]
const DOORS: Array[String] = ["FrontDoorLeft", "FrontDoorRight", "RearDoorLeft", "RearDoorRight"]
## A door that is pushed in this far, in metres, springs ajar by a few degrees. It stays on, because
## one hard hit in the side reaches the default profile's limit.
const DOOR_DEPTH := 0.3
const DOOR_AJAR := 10.0


## Add it to the car, beside the node "Body". Each part finds its own hinge and mass.
static func parts() -> Node3D:
	var all := Node3D.new()
	all.name = "Parts"
	for row in PARTS:
		all.add_child(_part(row[0], row[1], row[2]))
	for mesh in DOORS:
		var door := _part([mesh], DOOR_DEPTH, 0.0)
		door.swing_limit = DOOR_AJAR
		all.add_child(door)
	return all


static func _part(meshes: Array, loosen_depth: float, detach_depth: float) -> CrushformPart:
	var part := CrushformPart.new()
	part.name = meshes[0]
	for mesh: String in meshes:
		part.meshes.append(NodePath("../../Body/" + mesh))
	part.loosen_depth = loosen_depth
	part.detach_depth = detach_depth
	return part
