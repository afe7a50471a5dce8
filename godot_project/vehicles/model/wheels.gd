extends RefCounted
## Finds where a model's wheels are, or should be. The model is centred and its length lies along Z.

const Points := preload("points.gd")

## How many spots along the side are tried for a wheel arch.
const ARCH_PROBES := 120


## The four nodes that are shaped and placed like road wheels, or none. Names are no guide:
## "Wheel" may well be the steering wheel.
static func find_nodes(model: Node3D, whole: AABB) -> Array[Node3D]:
	var found: Array[Node3D] = []
	var corners: Dictionary[Vector2, bool] = {}
	var waiting := model.get_children()
	while not waiting.is_empty():
		var node: Node = waiting.pop_back()
		var box := Points.bounds(Points.under(node))
		if node is Node3D and _is_wheel(box, whole):
			found.append(node)
			corners[Vector2(box.get_center().x, box.get_center().z).sign()] = true
		else:
			waiting.append_array(node.get_children())
	if found.size() != 4 or corners.size() != 4:
		found.clear()
	return found


## The two empty wheel arches in the side of a body, each as (z, width), or none.
static func find_arches(faces: PackedVector3Array, whole: AABB) -> PackedVector2Array:
	var solid := TriangleMesh.new()
	if faces.size() % 3 != 0 or not solid.create_from_faces(faces):
		return []
	var arches := PackedVector2Array()
	var last_panel := INF
	for probe in ARCH_PROBES:
		var from := whole.position + whole.size * Vector3(1.01, 0.2, (probe + 0.5) / ARCH_PROBES)
		if solid.intersect_segment(from, from + Vector3.LEFT * whole.size.x * 0.16).is_empty():
			continue
		var gap := from.z - last_panel
		if gap > whole.size.z * 0.1 and gap < whole.size.z * 0.25:
			arches.append(Vector2(from.z - gap / 2.0, gap))
		last_panel = from.z
	if arches.size() != 2 or arches[0].x * arches[1].x >= 0.0:
		arches.clear()
	return arches


static func _is_wheel(box: AABB, whole: AABB) -> bool:
	return (
		box.size.y > whole.size.z * 0.06
		and box.size.y < whole.size.z * 0.4
		and absf(box.size.z - box.size.y) < box.size.y * 0.15
		and box.position.y < whole.position.y + box.size.y * 0.15
		and box.position.x * box.end.x > 0.0
	)
