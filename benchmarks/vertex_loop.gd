extends RefCounted
## What games do without Crushform: a loop over the vertices of the meshes in reach of a hit.
##
## It does the least that such a loop can. Positions are kept in packed arrays, the hit is taken to
## each surface's space once, only the range of positions that changed is uploaded, and normals
## are left as they were.

## The bytes of one position. Godot keeps a surface's positions together, ahead of its normals.
const STRIDE := 12

var _surfaces: Array[Surface] = []


class Surface:
	var mesh: ArrayMesh
	var index: int
	var to_local: Transform3D
	var bounds: AABB
	var rest: PackedVector3Array
	var vertices: PackedVector3Array


## Gives each mesh under `body`, but for those of its wheels, a copy that can be changed.
func _init(body: Node3D) -> void:
	var spared: Array[Node] = []
	for wheel in body.find_children("*", "VehicleWheel3D", true, false):
		spared += wheel.find_children("*", "MeshInstance3D", true, false)
	for node: MeshInstance3D in body.find_children("*", "MeshInstance3D", true, false):
		if node not in spared:
			_adopt(node)


## Returns how many surfaces it changed.
func hit(point: Vector3, push: Vector3, radius: float) -> int:
	var changed := 0
	for surface in _surfaces:
		var nearest := point.clamp(surface.bounds.position, surface.bounds.end)
		if nearest.distance_to(point) < radius and _dent(surface, point, push, radius):
			changed += 1
	return changed


func repair() -> void:
	for surface in _surfaces:
		surface.vertices = surface.rest.duplicate()


func _adopt(node: MeshInstance3D) -> void:
	var mesh := ArrayMesh.new()
	for index in node.mesh.get_surface_count():
		var arrays := node.mesh.surface_get_arrays(index)
		mesh.add_surface_from_arrays(
			Mesh.PRIMITIVE_TRIANGLES, arrays, [], {}, Mesh.ARRAY_FLAG_USE_DYNAMIC_UPDATE
		)
		var surface := Surface.new()
		surface.mesh = mesh
		surface.index = index
		surface.to_local = node.global_transform.affine_inverse()
		surface.rest = arrays[Mesh.ARRAY_VERTEX]
		surface.vertices = surface.rest.duplicate()
		var placed := node.global_transform * surface.rest
		surface.bounds = AABB(placed[0], Vector3.ZERO)
		for vertex in placed:
			surface.bounds = surface.bounds.expand(vertex)
		_surfaces.append(surface)
	node.mesh = mesh


func _dent(surface: Surface, point: Vector3, push: Vector3, radius: float) -> bool:
	var centre := surface.to_local * point
	var reach := radius * radius * surface.to_local.basis.x.length_squared()
	var step := surface.to_local.basis * push / reach
	var vertices := surface.vertices
	var first := -1
	var last := -1
	for index in vertices.size():
		if centre.distance_squared_to(vertices[index]) < reach:
			var vertex := vertices[index]
			vertices[index] = vertex + step * (reach - centre.distance_squared_to(vertex))
			last = index
			if first < 0:
				first = index
	if first < 0:
		return false
	var bytes := vertices.slice(first, last + 1).to_byte_array()
	surface.mesh.surface_update_vertex_region(surface.index, first * STRIDE, bytes)
	return true
