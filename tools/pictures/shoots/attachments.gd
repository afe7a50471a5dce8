extends "../shoot.gd"

const Obstacles := preload("res://stage/obstacles.gd")
const Stage := preload("res://stage/stage.gd")


func take() -> void:
	var dusk: Stage = get_node("../Stage")
	dusk.sun.light_energy *= 0.5
	dusk.environment.background_energy_multiplier = 0.75
	var car := garage.create()
	car.deformer.breakable_panels = false
	car.deformer.breakable_lamps = false
	car.effects.hide()
	for x: float in [-0.62, 0.62]:
		car.add_child(_lamp(Vector3(x, 0.68, 2.07)))
	var corner := Obstacles.block(Vector3.ONE * 3.0, Obstacles.CONCRETE)
	corner.position = Vector3(1.7, 0.0, 5.0)
	add_child(corner)
	add_child(car)
	car.place(Transform3D.IDENTITY, Vector3.BACK * 19.0)
	await wait(0.8)
	corner.free()
	car.park()
	car.place(Transform3D.IDENTITY)
	await wait(1.0)
	var camera := Camera3D.new()
	camera.fov = 34.0
	add_child(camera)
	camera.look_at_from_position(Vector3(5.3, 1.9, 4.2), Vector3(0.0, 0.55, 1.15))
	keep("attachments.jpg", await screen(Vector2i(1100, 560)))


func _lamp(at: Vector3) -> CrushformAttachment:
	var beam := SpotLight3D.new()
	beam.position.z = 0.08
	beam.rotation = Vector3(-0.2, PI, 0.0)
	beam.light_color = Color(1.0, 0.93, 0.75)
	beam.light_energy = 14.0
	beam.spot_range = 12.0
	beam.spot_angle = 24.0
	var bulb := SphereMesh.new()
	bulb.radius = 0.06
	bulb.height = 0.12
	var attachment := CrushformAttachment.new()
	attachment.position = at
	attachment.add_child(beam)
	attachment.add_child(Obstacles.painted(bulb, Color(8.0, 7.0, 5.0)))
	return attachment
