extends RefCounted
## The Crushform nodes that make the sedan's panels come off.

## Each part's meshes, and the depths in metres that loosen it and tear it off.
const PARTS: Array[Array] = [
	[["FrontBumper", "FrontPlate"], 0.2, 0.52],
	[["RearBumper"], 0.2, 0.48],
	[["Bonnet"], 0.3, 0.58],
	[["BootLid", "RearPlate"], 0.25, 0.58],
	[["FrontDoorLeft"], 0.22, 0.42],
	[["FrontDoorRight"], 0.22, 0.42],
	[["RearDoorLeft"], 0.26, 0.45],
	[["RearDoorRight"], 0.26, 0.45],
]


## Add it to the car, beside the node "Body". Each part finds its own hinge and mass.
static func parts() -> Node3D:
	var all := Node3D.new()
	all.name = "Parts"
	for row in PARTS:
		var part := CrushformPart.new()
		part.name = row[0][0]
		for mesh: String in row[0]:
			part.meshes.append(NodePath("../../Body/" + mesh))
		part.loosen_depth = row[1]
		part.detach_depth = row[2]
		all.add_child(part)
	return all
