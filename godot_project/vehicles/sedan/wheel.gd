extends RefCounted
## A road wheel about the X axis, with its face towards +X.

const Outlines := preload("outlines.gd")
const Part := preload("part.gd")
const Shape := preload("shape.gd")

const SPOKE_PAIRS := 5
# Profiles, as distance along the axle and radius.
const SIDEWALL: PackedFloat32Array = [
	0.1, 0.24, 0.114, 0.254, 0.117, 0.285, 0.11, 0.316, 0.097, 0.33, 0.08, 0.335
]
const GROOVES: PackedFloat32Array = [0.055, 0.0, -0.055]
const LIP: PackedFloat32Array = [0.085, 0.226, 0.106, 0.231, 0.112, 0.238, 0.11, 0.246, 0.1, 0.248]
const BARREL: PackedFloat32Array = [-0.02, 0.001, -0.02, 0.22, -0.015, 0.225, 0.085, 0.226]
const DISC: PackedFloat32Array = [0.04, 0.05, 0.04, 0.16, 0.039, 0.165, 0.02, 0.165]
const HUB: PackedFloat32Array = [0.096, 0.001, 0.095, 0.03, 0.09, 0.034, 0.092, 0.058, 0.06, 0.07]

static var _meshes: Array[Mesh] = []


static func create(is_left: bool, radius := Shape.WHEEL_RADIUS) -> MeshInstance3D:
	if _meshes.is_empty():
		for built in _build().to_instances():
			_meshes.append(built.mesh)
			built.free()
	var instance := MeshInstance3D.new()
	instance.name = "Tyre"
	instance.mesh = _meshes[0 if is_left else 1]
	instance.scale = Vector3.ONE * radius / Shape.WHEEL_RADIUS
	return instance


static func _build() -> Part:
	var part := Part.new("Wheel", Part.Symmetry.PAIRED)
	var sidewall := Outlines.polygon(SIDEWALL)
	var tyre := sidewall.duplicate()
	for x in GROOVES:
		tyre.append_array(Outlines.polygon([x + 0.006, 0.335, x, 0.327, x - 0.006, 0.335]))
	part.add_lathe("Tyre", tyre + Transform2D.FLIP_X * Outlines.reversed(sidewall))
	part.add_lathe("Tyre", Outlines.polygon(BARREL), 32)
	part.add_lathe("Rim", Outlines.polygon(LIP))
	part.add_lathe("Rim", Outlines.polygon(HUB), 20)
	part.add_lathe("BrakeDisc", Outlines.polygon(DISC), 32)
	for pair in SPOKE_PAIRS:
		for side: float in [-1.0, 1.0]:
			_add_spoke(part, Basis(Vector3.RIGHT, TAU * pair / SPOKE_PAIRS), side)
	return part


static func _add_spoke(part: Part, turn: Basis, side: float) -> void:
	var rows: Array[PackedVector3Array] = []
	for share in Outlines.steps(0.0, 1.0, 0.25):
		var face := 0.088 + 0.02 * sin(share * 2.0)
		var middle := Vector3(face, lerpf(0.04, 0.23, share), side * (0.013 + 0.036 * share))
		var half := lerpf(0.016, 0.011, share)
		var row := PackedVector3Array()
		for corner in Outlines.polygon(
			[-0.03, -1.2, -0.003, -1, 0, -0.7, 0, 0.7, -0.003, 1, -0.03, 1.2]
		):
			row.append(turn * (middle + Vector3(corner.x, 0.0, corner.y * half)))
		rows.append(row)
	part.piece("Rim").add_loft(rows)
