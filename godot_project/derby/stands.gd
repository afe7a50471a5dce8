extends Node3D
## Terraces of spectators and floodlight masts in a ring. They are only a picture.

const SIDES := 24
## Every so many sides, a mast stands in a gap.
const GAP_EVERY := 4
const ROWS := 7
## A terrace's rise and tread, and the width of a seat, in metres.
const STEP := Vector2(0.5, 0.95)
const SEAT := 0.58
const MAST_HEIGHT := 15.0
const SHIRTS: Array[Color] = [
	Color(0.6, 0.6, 0.58),
	Color(0.15, 0.15, 0.17),
	Color(0.18, 0.25, 0.4),
	Color(0.3, 0.4, 0.52),
	Color(0.5, 0.17, 0.14),
	Color(0.28, 0.33, 0.22),
	Color(0.55, 0.46, 0.27),
]
const CONCRETE := Color(0.3, 0.3, 0.31)
const STEEL := Color(0.2, 0.21, 0.23)

var _random := RandomNumberGenerator.new()
var _blocks := Batch.new()
var _shirts := Batch.new()
var _heads := Batch.new()


## Many coloured copies of one mesh.
class Batch:
	var poses: Array[Transform3D] = []
	var colours: Array[Color] = []

	func add(pose: Transform3D, colour: Color) -> void:
		poses.append(pose)
		colours.append(colour)

	func to_node(mesh: Mesh) -> MultiMeshInstance3D:
		var copies := MultiMesh.new()
		copies.transform_format = MultiMesh.TRANSFORM_3D
		copies.use_colors = true
		copies.mesh = mesh
		copies.instance_count = poses.size()
		for i in poses.size():
			copies.set_instance_transform(i, poses[i])
			copies.set_instance_color(i, colours[i])
		var material := StandardMaterial3D.new()
		material.vertex_color_use_as_albedo = true
		material.vertex_color_is_srgb = true
		var node := MultiMeshInstance3D.new()
		node.multimesh = copies
		node.material_override = material
		node.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
		return node


func _init(radius: float) -> void:
	name = "Stands"
	_random.seed = 1
	for side in SIDES:
		var turn := Transform3D(Basis(Vector3.UP, TAU * side / SIDES), Vector3.ZERO)
		if side % GAP_EVERY == 0:
			_add_mast(turn.translated_local(Vector3.BACK * (radius + 3.0)))
			continue
		for row in ROWS:
			_add_terrace(turn, radius + row * STEP.y, 1.0 + row * STEP.x)
	add_child(_blocks.to_node(BoxMesh.new()))
	add_child(_shirts.to_node(_ball(0.22, 0.85)))
	add_child(_heads.to_node(_ball(0.11, 0.25)))


func _add_terrace(turn: Transform3D, distance: float, height: float) -> void:
	var width := 2.0 * distance * tan(PI / SIDES)
	_add_block(turn, Vector3(0.0, height / 2.0, distance), Vector3(width, height, STEP.y), CONCRETE)
	for seat in int(width / SEAT):
		if _random.randf() < 0.12:
			continue
		var across := (seat + _random.randf_range(0.3, 0.7)) * SEAT - width / 2.0
		var chest := Vector3(across, height + _random.randf_range(0.2, 0.4), distance)
		var shirt := SHIRTS[_random.randi() % SHIRTS.size()].darkened(_random.randf() * 0.5)
		var skin := Color(0.3, 0.19, 0.13).lerp(Color(0.62, 0.47, 0.38), _random.randf())
		_shirts.add(turn.translated_local(chest), shirt)
		_heads.add(turn.translated_local(chest + Vector3.UP * 0.48), skin)


func _add_mast(foot: Transform3D) -> void:
	_add_block(foot, Vector3.UP * MAST_HEIGHT / 2.0, Vector3(0.35, MAST_HEIGHT, 0.35), STEEL)
	_add_block(foot, Vector3.UP * MAST_HEIGHT, Vector3(3.4, 1.8, 0.4), STEEL)
	for x: float in [-1.2, -0.4, 0.4, 1.2]:
		for y: float in [-0.4, 0.4]:
			_add_block(foot, Vector3(x, MAST_HEIGHT + y, -0.2), Vector3(0.6, 0.6, 0.2), Color.WHITE)


func _add_block(place: Transform3D, middle: Vector3, size: Vector3, colour: Color) -> void:
	_blocks.add(place * Transform3D(Basis.from_scale(size), middle), colour)


static func _ball(radius: float, height: float) -> SphereMesh:
	var mesh := SphereMesh.new()
	mesh.radius = radius
	mesh.height = height
	mesh.radial_segments = 6
	mesh.rings = 3
	return mesh
