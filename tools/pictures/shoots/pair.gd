extends "../shoot.gd"

const TRIALS: Array[String] = ["zones_wall", "zones_side"]


func take() -> void:
	await crash(TRIALS)
	keep("pair.jpg", sheet(TRIALS.map(scratch_image), 1, Vector2i(1280, 400)))
