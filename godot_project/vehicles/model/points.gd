extends RefCounted
## Measures a model by its vertices, since the boxes of turned or skinned meshes mislead.


## The corners of every triangle at and under `node`, in the space that holds the model's root.
static func under(node: Node) -> PackedVector3Array:
	var points := PackedVector3Array()
	var instance := node as MeshInstance3D
	if instance != null and instance.mesh != null:
		for surface in instance.mesh.get_surface_count():
			points.append_array(_of_surface(instance, surface))
	for child in node.get_children():
		points.append_array(under(child))
	return points


## Like `global_transform`, for a node that is outside the tree.
static func placement(node: Node) -> Transform3D:
	var spatial := node as Node3D
	return placement(node.get_parent()) * spatial.transform if spatial else Transform3D.IDENTITY


## The box round those points whose height lies between `low` and `high`.
static func bounds(points: PackedVector3Array, low := -INF, high := INF) -> AABB:
	var least := Vector3.INF
	var most := -Vector3.INF
	for point in points:
		if point.y >= low and point.y <= high:
			least = least.min(point)
			most = most.max(point)
	return AABB(least, most - least) if least.is_finite() else AABB()


## The turn about Y, of at most a quarter either way, that lays the points' length along Z.
static func straightening(points: PackedVector3Array) -> float:
	var plan := PackedVector2Array()
	for point in points:
		plan.append(Vector2(point.z, point.x))
	var hull := Geometry2D.convex_hull(plan)
	var best := 0.0
	var least := INF
	for degrees in range(-90, 90):
		var turned := Transform2D(deg_to_rad(degrees), Vector2.ZERO) * hull
		var box := Rect2(turned[0], Vector2.ZERO)
		for corner in turned:
			box = box.expand(corner)
		# A tapered body fits a slightly turned box as well as a straight one.
		var area := box.get_area() * (0.95 if degrees % 90 == 0 else 1.0)
		if box.size.x >= box.size.y and area < least:
			least = area
			best = deg_to_rad(degrees)
	return best


static func _of_surface(instance: MeshInstance3D, surface: int) -> PackedVector3Array:
	var arrays := instance.mesh.surface_get_arrays(surface)
	var vertices: PackedVector3Array = arrays[Mesh.ARRAY_VERTEX]
	var skeleton := instance.get_node_or_null(instance.skeleton) as Skeleton3D
	if skeleton != null and instance.skin != null and arrays[Mesh.ARRAY_BONES] != null:
		vertices = _skinned(arrays, instance.skin, skeleton)
	vertices = placement(instance) * vertices
	if arrays[Mesh.ARRAY_INDEX] == null:
		return vertices
	var corners := PackedVector3Array()
	for index: int in arrays[Mesh.ARRAY_INDEX]:
		corners.append(vertices[index])
	return corners


static func _skinned(arrays: Array, skin: Skin, skeleton: Skeleton3D) -> PackedVector3Array:
	var poses: Array[Transform3D] = []
	for bind in skin.get_bind_count():
		var bone := skeleton.find_bone(skin.get_bind_name(bind))
		var pose := skeleton.get_bone_global_rest(bone if bone >= 0 else skin.get_bind_bone(bind))
		poses.append(pose * skin.get_bind_pose(bind))
	var vertices: PackedVector3Array = arrays[Mesh.ARRAY_VERTEX]
	var bones: PackedInt32Array = arrays[Mesh.ARRAY_BONES]
	var weights: PackedFloat32Array = arrays[Mesh.ARRAY_WEIGHTS]
	var posed := PackedVector3Array()
	posed.resize(vertices.size())
	for i in bones.size():
		@warning_ignore("integer_division")
		var vertex := i / (bones.size() / vertices.size())
		posed[vertex] += poses[bones[i]] * vertices[vertex] * weights[i]
	return posed
