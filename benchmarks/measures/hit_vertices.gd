extends "../hit_measure.gd"
## The same hit on a fine mesh and on a coarse one.

const HULL := AABB(Vector3(-0.9, -0.6, -2.2), Vector3(1.8, 1.2, 4.4))


func run() -> void:
	var contenders: Array[Callable] = []
	for vertices: int in [160_000, 2_000]:
		var body := _box(vertices)
		contenders.append(time_hit.bind(body, HULL, prepare(body, HULL)))
	var times := await race(contenders, SPOTS, ROUNDS)
	report("One hit on 160,000 vertices : on 2,000", times[0], times[1], "µs", 1.2)


func _box(vertices: int) -> Node3D:
	var mesh := BoxMesh.new()
	mesh.size = HULL.size
	mesh.subdivide_width = roundi(sqrt(vertices / 6.0)) - 2
	mesh.subdivide_height = mesh.subdivide_width
	mesh.subdivide_depth = mesh.subdivide_width
	var skin := MeshInstance3D.new()
	skin.mesh = mesh
	var deformer := CrushformDeformer.new()
	deformer.name = "CrushformDeformer"
	var collider := CollisionShape3D.new()
	collider.shape = BoxShape3D.new()
	(collider.shape as BoxShape3D).size = HULL.size
	var body := StaticBody3D.new()
	body.add_child(collider)
	body.add_child(skin)
	body.add_child(deformer)
	return body
