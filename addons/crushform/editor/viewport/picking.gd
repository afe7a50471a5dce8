@tool
extends RefCounted
## Finds what is under a point of the viewport.

const Session := preload("../session.gd")

## The distance in pixels within which Godot counts a click as being on a handle.
const HANDLE_REACH := 9.5
## A test hit uses the average normal of the surface within this many meters of the click, so that a
## grille or a door handle does not deflect it.
const NORMAL_REACH := 0.1


## Returns the drawings under a point, with the best match first. That is the one whose label was
## clicked, or else the nearest. A zone comes before any larger zone that surrounds it.
static func zones_at(
	session: Session, camera: Camera3D, at: Vector2, labelled: Dictionary
) -> Array[Dictionary]:
	if labelled:
		return [labelled]
	var to_frame := session.frame.affine_inverse()
	var from := to_frame * camera.project_ray_origin(at)
	var direction := to_frame.basis * camera.project_ray_normal(at)
	var met: Array[Dictionary] = []
	for drawing in session.drawings:
		var entry: Variant = (drawing.box as AABB).intersects_ray(from, direction)
		if entry != null:
			met.append({drawing = drawing, entry = entry, distance = from.distance_to(entry)})
	for inner in met:
		for outer in met:
			var box: AABB = outer.drawing.box
			if box.has_point(inner.entry) and box.get_volume() > inner.drawing.box.get_volume():
				outer.distance = maxf(outer.distance, from.distance_to(inner.entry) + 0.001)
	met.sort_custom(func(a: Dictionary, b: Dictionary) -> bool: return a.distance < b.distance)
	var drawings: Array[Dictionary] = []
	for one in met:
		drawings.append(one.drawing)
	return drawings


## Returns the center of a face. The order of the faces is +X, -X, +Y, -Y, +Z, -Z.
static func face_centre(box: AABB, face: int) -> Vector3:
	var centre := box.get_center()
	centre[face >> 1] = (box.position if face & 1 else box.end)[face >> 1]
	return centre


## Returns true if a point is on a handle of the selected zone.
static func is_on_handle(session: Session, camera: Camera3D, at: Vector2) -> bool:
	for drawing in session.drawings:
		if drawing.index == session.selected and session.is_editable():
			for face in 6:
				var handle := session.frame * face_centre(drawing.box, face)
				if camera.unproject_position(handle).distance_to(at) < HANDLE_REACH:
					return true
	return false


## Returns the global [code]point[/code] and outward [code]normal[/code] where a ray hits the body's
## meshes, or an empty dictionary.
static func skin_at(body: Node, camera: Camera3D, at: Vector2) -> Dictionary:
	var surfaces := _surfaces_of(body)
	var from := camera.project_ray_origin(at)
	var direction := camera.project_ray_normal(at)
	var found := _cast(surfaces, from, direction)
	if found:
		var normal: Vector3 = found.normal
		for step in 8:
			var aside := camera.global_basis.x.rotated(camera.global_basis.z, step * TAU / 8.0)
			var near := _cast(surfaces, from + aside * NORMAL_REACH, direction)
			if near and near.point.distance_to(found.point) < 3.0 * NORMAL_REACH:
				normal += near.normal
		found.normal = normal.normalized()
	return found


## Returns the triangles and the global transform of each visible mesh.
static func _surfaces_of(body: Node) -> Array[Array]:
	var surfaces: Array[Array] = []
	for node: GeometryInstance3D in body.find_children("", "GeometryInstance3D", true, false):
		var mesh: Mesh
		if node is MeshInstance3D:
			mesh = (node as MeshInstance3D).mesh
		elif node is CSGShape3D and (node as CSGShape3D).get_meshes():
			mesh = (node as CSGShape3D).get_meshes()[1]
		if mesh and node.is_visible_in_tree() and node.global_basis.determinant() != 0.0:
			var triangles := mesh.generate_triangle_mesh()
			if triangles:
				surfaces.append([triangles, node.global_transform])
	return surfaces


static func _cast(surfaces: Array[Array], from: Vector3, direction: Vector3) -> Dictionary:
	var nearest := {}
	for surface in surfaces:
		var triangles: TriangleMesh = surface[0]
		var to_world: Transform3D = surface[1]
		var to_mesh := to_world.affine_inverse()
		var met := triangles.intersect_ray(to_mesh * from, (to_mesh.basis * direction).normalized())
		if met.is_empty():
			continue
		var point: Vector3 = to_world * met.position
		if nearest.is_empty() or from.distance_to(point) < from.distance_to(nearest.point):
			var normal := (to_mesh.basis.transposed() * (met.normal as Vector3)).normalized()
			nearest = {point = point, normal = -normal if normal.dot(direction) > 0.0 else normal}
	return nearest
