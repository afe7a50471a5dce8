extends RefCounted
## The proving ground's own car. Its meshes are generated once and shared by every copy.

const Body := preload("body.gd")
const Cabin := preload("cabin.gd")
const Car := preload("../car.gd")
const Ends := preload("ends.gd")
const Insides := preload("insides.gd")
const Materials := preload("materials.gd")
const Shape := preload("shape.gd")
const Wheel := preload("wheel.gd")

const RED := Color(0.62, 0.07, 0.06)
const LOWER_BOX := AABB(Vector3(-0.9, 0.22, -2.3), Vector3(1.8, 0.7, 4.6))
const CABIN_BOX := AABB(Vector3(-0.65, 0.92, -1.4), Vector3(1.3, 0.5, 1.9))

static var _body: PackedScene


static func create(colour := RED) -> Car:
	if _body == null:
		_generate()
	var car := Car.new()
	car.name = "Sedan"
	var body := _body.instantiate()
	_spray(body, colour)
	car.add_child(body)
	car.add_box("LowerBox", LOWER_BOX)
	car.add_box("CabinBox", CABIN_BOX)
	for axle: float in [Shape.FRONT_AXLE, Shape.REAR_AXLE]:
		for side in 2:
			var hub := Vector3(Shape.HALF_TRACK * (1 - 2 * side), Shape.WHEEL_RADIUS, axle)
			car.add_wheel(hub, Shape.WHEEL_RADIUS).add_child(Wheel.create(hub.x > 0.0))
	return car


static func _generate() -> void:
	var body := Body.new()
	Ends.new(body).build()
	Cabin.new(body).build()
	var root := Node3D.new()
	root.name = "Body"
	for part in body.parts + Insides.build(body.shape):
		for instance: MeshInstance3D in part.to_instances():
			root.add_child(instance)
			instance.owner = root
	_body = PackedScene.new()
	_body.pack(root)
	root.free()


static func _spray(body: Node, colour: Color) -> void:
	var paint := Materials.paint(colour)
	for instance: MeshInstance3D in body.get_children():
		for surface in instance.mesh.get_surface_count():
			if instance.mesh.surface_get_material(surface).resource_name == Materials.PAINT:
				instance.set_surface_override_material(surface, paint)
