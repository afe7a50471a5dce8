extends RefCounted
## Triangles of one material, on their way to becoming a mesh surface.

var vertices := PackedVector3Array()
var normals := PackedVector3Array()
var indices := PackedInt32Array()


func add_vertex(vertex: Vector3, normal: Vector3) -> int:
	vertices.append(vertex)
	normals.append(normal)
	return vertices.size() - 1


## Adds smooth quads between rows of equal length.
func add_loft(rows: Array[PackedVector3Array]) -> void:
	var first := vertices.size()
	var width := rows[0].size()
	for j in rows.size():
		var row := rows[j]
		var below := rows[maxi(j - 1, 0)]
		var above := rows[mini(j + 1, rows.size() - 1)]
		var closed := row[0].is_equal_approx(row[-1])
		for i in width:
			var before := i - 1 if i > 0 else (width - 2 if closed else 0)
			var after := i + 1 if i < width - 1 else (1 if closed else i)
			add_vertex(row[i], (above[i] - below[i]).cross(row[after] - row[before]).normalized())
			if i > 0 and j > 0:
				var at := first + j * width + i
				indices.append_array([at - width - 1, at - width, at, at - width - 1, at, at - 1])


## Adds triangles moved by a rigid transform, which may mirror them.
func add_moved(
	points: PackedVector3Array,
	facing: PackedVector3Array,
	corners: PackedInt32Array,
	by: Transform3D
) -> void:
	var first := vertices.size()
	vertices.append_array(by * points)
	normals.append_array(Transform3D(by.basis, Vector3.ZERO) * facing)
	var second := 2 if by.basis.determinant() < 0.0 else 1
	for i in range(0, corners.size(), 3):
		indices.append(first + corners[i])
		indices.append(first + corners[i + second])
		indices.append(first + corners[i + 3 - second])


func to_arrays() -> Array:
	var arrays := []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = vertices
	arrays[Mesh.ARRAY_NORMAL] = normals
	arrays[Mesh.ARRAY_INDEX] = indices
	return arrays
