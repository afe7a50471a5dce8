extends RefCounted
## Things to crash into. Each stands on the ground, centred on its origin.

const WALL_SIZE := Vector3(10.0, 1.8, 1.0)
const POLE_RADIUS := 0.16
const POLE_HEIGHT := 4.0
const CONCRETE := Color(0.48, 0.47, 0.45)
const YELLOW := Color(0.92, 0.7, 0.08)
const BLACK := Color(0.08, 0.08, 0.08)


## A concrete wall that runs along X, with a band of warning colours.
static func wall(size := WALL_SIZE) -> StaticBody3D:
	var body := block(size, CONCRETE)
	body.name = "Wall"
	body.add_child(stripes(Vector3(size.x, 0.25, size.z + 0.01), size.y - 0.3))
	return body


## A band of warning colours along X, whose middle is at `height`. Nothing collides with it.
static func stripes(size: Vector3, height: float) -> Node3D:
	var band := Node3D.new()
	var count := maxi(roundi(size.x / 0.5), 1)
	var tile := _box(Vector3(size.x / count, size.y, size.z))
	var tiles: Array[SurfaceTool] = [SurfaceTool.new(), SurfaceTool.new()]
	for i in count:
		var at := Vector3(size.x * ((i + 0.5) / count - 0.5), height, 0.0)
		tiles[i % 2].append_from(tile, 0, Transform3D(Basis.IDENTITY, at))
	for i in mini(count, 2):
		_add_mesh(band, tiles[i].commit(), Vector3.ZERO, YELLOW if i == 0 else BLACK)
	return band


## White lettering that is read from +Z.
static func title(text: String) -> Label3D:
	var label := Label3D.new()
	label.text = text
	label.font_size = 96
	label.pixel_size = 0.008
	label.outline_size = 0
	return label


static func painted(mesh: Mesh, colour: Color) -> MeshInstance3D:
	var material := StandardMaterial3D.new()
	material.albedo_color = colour
	material.roughness = 0.8
	var instance := MeshInstance3D.new()
	instance.mesh = mesh
	instance.material_override = material
	return instance


static func block(size: Vector3, colour: Color) -> StaticBody3D:
	var shape := BoxShape3D.new()
	shape.size = size
	var body := _body("Block", shape, size.y)
	_add_mesh(body, _box(size), Vector3.UP * size.y / 2.0, colour)
	return body


static func pole(radius := POLE_RADIUS) -> StaticBody3D:
	var shape := CylinderShape3D.new()
	shape.radius = radius
	shape.height = POLE_HEIGHT
	var body := _body("Pole", shape, POLE_HEIGHT)
	var ring := CylinderMesh.new()
	ring.top_radius = radius
	ring.bottom_radius = radius
	ring.height = POLE_HEIGHT / 10.0
	ring.radial_segments = 24
	for i in 10:
		_add_mesh(body, ring, Vector3.UP * ring.height * (i + 0.5), YELLOW if i % 2 == 0 else BLACK)
	return body


static func _body(body_name: String, shape: Shape3D, height: float) -> StaticBody3D:
	var body := StaticBody3D.new()
	body.name = body_name
	var collider := CollisionShape3D.new()
	collider.shape = shape
	collider.position.y = height / 2.0
	body.add_child(collider)
	return body


static func _box(size: Vector3) -> BoxMesh:
	var mesh := BoxMesh.new()
	mesh.size = size
	return mesh


static func _add_mesh(body: Node3D, mesh: Mesh, at: Vector3, colour: Color) -> void:
	var instance := painted(mesh, colour)
	instance.position = at
	body.add_child(instance)
