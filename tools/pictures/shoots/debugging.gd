extends "../shoot.gd"

const Crash := preload("res://crashes/crash.gd")
const Zoning := preload("res://play/zoning.gd")

const SIZE := Vector2i(1120, 630)

var _camera := Camera3D.new()


func take() -> void:
	_camera.fov = 50.0
	add_child(_camera)
	await _take_lattice()
	await _take_console()


func _take_lattice() -> void:
	Crushform.debug(2)
	var pole := Crash.new("pole", garage, garage)
	add_child(pole)
	await pole.run()
	pole.get_node("Pole").free()
	pole.cars[0].place(Transform3D.IDENTITY)
	await wait(0.5)
	_camera.look_at_from_position(Vector3(3.3, 2.9, 4.2), Vector3(0.0, 0.3, 0.7))
	keep("lattice.jpg", await screen(SIZE))
	Crushform.debug(0)
	pole.free()
	get_tree().call_group(&"crushform_debris", &"free")


func _take_console() -> void:
	var car := garage.create(Zoning.ZONED_COLOUR)
	car.name = "Car"
	car.deformer.profile = Zoning.profile_for(car)
	add_child(car)
	var console := CrushformConsole.new()
	add_child(console)
	await wait(0.5)
	_camera.look_at_from_position(Vector3(4.9, 2.4, 3.3), Vector3(0.0, 1.15, 0.3))
	console.open = true
	for line: String in ["Crushform.ShowZones 1", "Crushform.DebugImpact 6"]:
		console.submit(line)
	await wait(0.5)
	keep("console.jpg", await screen(SIZE))
