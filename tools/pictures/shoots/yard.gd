extends "../shoot.gd"

const FreeDrive := preload("res://play/free_drive.gd")


func take() -> void:
	add_child(FreeDrive.new(garage, garage))
	var camera := Camera3D.new()
	add_child(camera)
	camera.fov = 50.0
	camera.look_at_from_position(Vector3(3.0, 9.0, -14.0), Vector3(6.0, -3.0, 26.0))
	camera.make_current()
	await wait(1.0)
	keep("yard.jpg", await screen(Vector2i(1280, 720)))
