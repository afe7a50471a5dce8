extends RefCounted
## One named mesh of the sedan. Only its left half (+X) is modelled.

enum Symmetry {
	JOINED,  ## Both halves make one mesh, as in a bonnet.
	PAIRED,  ## Each half is a mesh of its own, as with doors.
	SINGLE,  ## Not mirrored.
}

const Piece := preload("piece.gd")
const Materials := preload("materials.gd")
const MIRROR := Transform3D.FLIP_X
## Largest side of a quad on a solid, in metres. Smaller bends better and costs vertices.
const SOLID_CELL := 0.085

var name: String
var symmetry: Symmetry
## Where the part's node sits: the hinge, for a part that opens.
var origin: Vector3

var _pieces: Dictionary[String, Piece] = {}


func _init(part_name: String, part_symmetry: Symmetry, part_origin := Vector3.ZERO) -> void:
	name = part_name
	symmetry = part_symmetry
	origin = part_origin


func piece(material: String) -> Piece:
	if not _pieces.has(material):
		_pieces[material] = Piece.new()
	return _pieces[material]


## Adds a box with rounded edges. `roundness` runs from 0 (sharp) to 1 (an ellipsoid).
func add_solid(
	material: String, centre: Vector3, size: Vector3, roundness := 0.35, turn := Basis.IDENTITY
) -> void:
	var half := size / 2.0
	var power := 2.0 / roundness
	var target := piece(material)
	for axis in 3:
		var across := (axis + 1) % 3
		var along := (axis + 2) % 3
		var columns := maxi(ceili(size[across] / SOLID_CELL), 4)
		var lines := maxi(ceili(size[along] / SOLID_CELL), 4)
		for side: float in [-1.0, 1.0]:
			var first := target.vertices.size()
			for j in lines + 1:
				for i in columns + 1:
					var cube := Vector3.ZERO
					cube[axis] = side
					cube[across] = sin((2.0 * i / columns - 1.0) * 1.2) / sin(1.2) * -side
					cube[along] = sin((2.0 * j / lines - 1.0) * 1.2) / sin(1.2)
					var slope := _signed_power(cube, power - 1.0)
					var point := cube / pow(slope.dot(cube), 1.0 / power) * half
					target.add_vertex(centre + turn * point, turn * (slope / half).normalized())
					if i > 0 and j > 0:
						var at := first + j * (columns + 1) + i
						var under := at - columns - 1
						target.indices.append_array([under - 1, under, at, under - 1, at, at - 1])


## Adds a profile of (distance along X, radius) points, spun about the X axis of `place`.
func add_lathe(
	material: String, profile: PackedVector2Array, steps := 48, place := Transform3D.IDENTITY
) -> void:
	var rows: Array[PackedVector3Array] = []
	for point in profile:
		var ring := PackedVector3Array()
		for step in steps + 1:
			var angle := TAU * step / steps
			ring.append(place * Vector3(point.x, point.y * sin(angle), point.y * cos(angle)))
		rows.append(ring)
	piece(material).add_loft(rows)


## The finished meshes, placed on the car.
func to_instances() -> Array[MeshInstance3D]:
	var left := Transform3D.IDENTITY
	match symmetry:
		Symmetry.JOINED:
			return [_instance(name, [left, MIRROR])]
		Symmetry.PAIRED:
			return [_instance(name + "Left", [left]), _instance(name + "Right", [MIRROR])]
	return [_instance(name, [left])]


func _instance(node_name: String, halves: Array[Transform3D]) -> MeshInstance3D:
	var instance := MeshInstance3D.new()
	instance.name = node_name
	instance.position = halves[0] * origin
	var mesh := ArrayMesh.new()
	for material in _pieces:
		var source := _pieces[material]
		var whole := Piece.new()
		for half in halves:
			var place := half.translated(-instance.position)
			whole.add_moved(source.vertices, source.normals, source.indices, place)
		mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, whole.to_arrays())
		mesh.surface_set_material(mesh.get_surface_count() - 1, Materials.named(material))
	instance.mesh = mesh
	return instance


static func _signed_power(vector: Vector3, power: float) -> Vector3:
	var size := vector.abs()
	return Vector3(pow(size.x, power), pow(size.y, power), pow(size.z, power)) * vector.sign()
