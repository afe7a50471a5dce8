extends "../shoot.gd"

const SIZE := Vector2i(960, 540)


func take() -> void:
	await crash(["scrape"])
	keep("scrape.jpg", fitted(scratch_image("scrape"), SIZE))
