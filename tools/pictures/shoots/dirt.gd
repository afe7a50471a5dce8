extends "../shoot.gd"

const TRIALS: Array[String] = ["mud", "dust", "snow", "wet"]


func take() -> void:
	await crash(TRIALS)
	keep("dirt.jpg", sheet(TRIALS.map(scratch_image), 2, Vector2i(720, 330)))
