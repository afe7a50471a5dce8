extends "../shoot.gd"

const SIZE := Vector2i(960, 540)


func take() -> void:
	await crash(["scrape", "crossing"])
	keep("scrape.jpg", fitted(scratch_image("scrape"), SIZE))
	keep("crossing.jpg", fitted(scratch_image("crossing"), SIZE))
