extends Node3D
## A small world to crash in. Everything is placed relative to the rig, so that moving or turning
## the rig moves the whole experiment. A car's nose is +Z.

const CAR := Vector3(1.8, 1.2, 4.4)
const NOSE := Vector3(0.0, 0.0, 2.2)
const TAIL := Vector3(0.0, 0.0, -2.2)
const DOOR := Vector3(0.9, 0.0, 0.0)


static func deformer_of(body: Node) -> CrushformDeformer:
	return body.get_node("Deformer")


## Gives a car a `max_displacement` of its own.
static func limit(body: Node, metres: float) -> void:
	var deformer := deformer_of(body)
	if deformer.profile == null:
		deformer.profile = CrushformProfile.new()
	deformer.profile.max_displacement = metres


## How far the metal at `point` has moved along `inward`.
static func depth(body: Node, point: Vector3, inward: Vector3) -> float:
	return deformer_of(body).get_displacement_at(point).dot(inward)


static func nose_depth(body: Node, x := 0.0) -> float:
	return depth(body, NOSE + Vector3.RIGHT * x, Vector3.FORWARD)


## The largest displacement anywhere on or in a car.
static func worst(body: Node) -> float:
	var largest := 0.0
	for i in 7 * 5 * 15:
		@warning_ignore("integer_division")
		var share := Vector3(i % 7 / 6.0, i / 7 % 5 / 4.0, i / 35 / 14.0)
		var moved := deformer_of(body).get_displacement_at((share - Vector3.ONE / 2.0) * CAR)
		largest = maxf(largest, moved.length())
	return largest


static func box_shape(size: Vector3) -> BoxShape3D:
	var shape := BoxShape3D.new()
	shape.size = size
	return shape


static func add_shape(body: Node, shape: Shape3D, at := Vector3.ZERO) -> CollisionShape3D:
	var node := CollisionShape3D.new()
	node.shape = shape
	node.position = at
	body.add_child(node)
	return node


static func add_box_mesh(body: Node, size: Vector3) -> MeshInstance3D:
	var node := MeshInstance3D.new()
	node.mesh = BoxMesh.new()
	node.mesh.size = size
	body.add_child(node)
	return node


## Adds a deformer, and records its `dented` signals in the body's "dents" metadata.
static func add_deformer(body: Node) -> CrushformDeformer:
	var deformer := CrushformDeformer.new()
	var dents := []
	deformer.name = "Deformer"
	deformer.ease_time = 0.0
	deformer.dented.connect(
		func(point, direction, added, other):
			dents.append({point = point, direction = direction, depth = added, other = other})
	)
	body.set_meta("dents", dents)
	body.add_child(deformer)
	return deformer


static func dents(body: Node) -> Array:
	return body.get_meta("dents")


static func zone(box: AABB, stiffness: float, max_depth := 0.0) -> CrushformZone:
	var made := CrushformZone.new()
	made.box = box
	made.stiffness = stiffness
	made.max_depth = max_depth
	return made


static func give_zones(body: Node, zones: Array) -> void:
	var profile := CrushformProfile.new()
	profile.zones = Array(zones, TYPE_OBJECT, "CrushformZone", null)
	deformer_of(body).profile = profile


static func make_car(body: PhysicsBody3D) -> PhysicsBody3D:
	add_shape(body, box_shape(CAR))
	add_box_mesh(body, CAR)
	add_deformer(body)
	return body


## A weightless, undamped body.
static func floating(mass: float, body: RigidBody3D = null) -> RigidBody3D:
	body = body if body else RigidBody3D.new()
	body.mass = mass
	body.gravity_scale = 0.0
	body.linear_damp_mode = RigidBody3D.DAMP_MODE_REPLACE
	return body


func put(body: Node3D, at: Vector3, velocity := Vector3.ZERO, yaw := 0.0) -> Node3D:
	body.position = at
	body.rotation.y = yaw
	if body is RigidBody3D:
		body.linear_velocity = basis * velocity
	add_child(body)
	return body


## A weightless 1,200 kg box.
func car(at := Vector3.ZERO, velocity := Vector3.ZERO, yaw := 0.0) -> RigidBody3D:
	return put(make_car(floating(1200.0)), at, velocity, yaw)


## A car on four sprung wheels. On the floor at y = 0 its centre rests near y = 0.95.
func vehicle(at: Vector3, velocity := Vector3.ZERO) -> VehicleBody3D:
	var body: VehicleBody3D = make_car(floating(1200.0, VehicleBody3D.new()))
	body.gravity_scale = 1.0
	for corner in [Vector2(1, 1), Vector2(1, -1), Vector2(-1, 1), Vector2(-1, -1)]:
		var wheel := VehicleWheel3D.new()
		wheel.position = Vector3(0.8 * corner.x, -0.35, 1.35 * corner.y)
		wheel.wheel_radius = 0.33
		wheel.wheel_rest_length = 0.32
		wheel.suspension_travel = 0.3
		wheel.suspension_stiffness = 50.0
		wheel.suspension_max_force = 40000.0
		wheel.damping_compression = 2.5
		wheel.damping_relaxation = 3.0
		body.add_child(wheel)
	return put(body, at, velocity)


func fixed(shape: Shape3D, at: Vector3, yaw := 0.0) -> StaticBody3D:
	var body := StaticBody3D.new()
	add_shape(body, shape)
	return put(body, at, Vector3.ZERO, yaw)


func loose(shape: Shape3D, mass: float, at: Vector3, velocity := Vector3.ZERO) -> RigidBody3D:
	var body := floating(mass)
	add_shape(body, shape)
	return put(body, at, velocity)


## A floor whose top is at `y`.
func ground(y := 0.0) -> StaticBody3D:
	return fixed(box_shape(Vector3(60.0, 2.0, 60.0)), Vector3(0.0, y - 1.0, 0.0))


## A wall that faces -Z from `z`: a "box", "triangles", "csg" or "grid".
func wall(z: float, kind := "box") -> Node3D:
	var size := Vector3(12.0, 8.0, 2.0)
	var center := Vector3(0.0, 0.0, z + 1.0)
	match kind:
		"triangles":
			var mesh := BoxMesh.new()
			mesh.size = size
			mesh.subdivide_width = 6
			mesh.subdivide_height = 4
			return fixed(mesh.create_trimesh_shape(), center)
		"csg":
			var csg := CSGBox3D.new()
			csg.size = size
			csg.use_collision = true
			return put(csg, center)
		"grid":
			var grid := GridMap.new()
			grid.mesh_library = MeshLibrary.new()
			grid.mesh_library.create_item(0)
			grid.mesh_library.set_item_mesh(0, BoxMesh.new())
			grid.mesh_library.set_item_shapes(0, [box_shape(Vector3.ONE * 2.0), Transform3D()])
			for x in range(-2, 2):
				for y in range(-2, 2):
					grid.set_cell_item(Vector3i(x, y, 0), 0)
			return put(grid, Vector3(0.0, 0.0, z))
	return fixed(box_shape(size), center)


## An upright pole, 0.3 m thick, whose near side is at `z`.
func pole(z: float, x := 0.0) -> StaticBody3D:
	var shape := CylinderShape3D.new()
	shape.radius = 0.15
	shape.height = 6.0
	return fixed(shape, Vector3(x, 0.0, z + 0.15))


func run(seconds: float) -> void:
	for i in roundi(seconds * Engine.physics_ticks_per_second):
		await get_tree().physics_frame
	await get_tree().process_frame
