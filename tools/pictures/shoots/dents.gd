extends "../shoot.gd"

const CRASHES: Array[String] = ["wall", "pole", "side_pole", "t_bone"]


func take() -> void:
	await crash(CRASHES)
	keep("dents.jpg", sheet(CRASHES.map(scratch_image), 2, Vector2i(720, 405)))
