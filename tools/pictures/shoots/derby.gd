extends "../shoot.gd"

const Report := preload("res://derby/report.gd")


func take() -> void:
	var report := Report.new(garage, garage, scratch)
	add_sibling(report)
	faults.append_array(await report.run())
	keep("derby_cars.jpg", scratch_image("derby_cars"))
	keep("derby_play.jpg", fitted(scratch_image("derby_play"), Vector2i(1280, 720)))
