extends "../shoot.gd"


func take() -> void:
	await crash(["press"])
	keep("press.jpg", sheet(["press", "pressed"].map(scratch_image), 2, Vector2i(720, 405)))
