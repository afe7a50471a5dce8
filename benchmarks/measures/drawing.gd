extends "../studio_measure.gd"
## A frame of a whole car, and of a dirty wreck, against the car with its original materials.


func run() -> void:
	var cars: Array[Node3D] = [add_car(false), add_car(true), add_car(true)]
	_wreck(cars[2])
	await frames(30)
	var contenders: Array[Callable] = []
	for car in cars:
		car.hide()
		contenders.append(_time_car.bind(car))
	var times := await race(contenders, 1, 8)
	var label := "Frame of %s : original materials"
	report(label % ("a whole " + model.name), times[1], times[0], "µs", 1.1)
	report(label % "a dirty wreck", times[2], times[0], "µs", 1.4)


func _wreck(car: Node3D) -> void:
	var deformer := Model.deformer_of(car)
	var door := model.hull.get_center() + Vector3.RIGHT * model.hull.size.x / 2.0
	hit_nose(car)
	deformer.apply_impact(door, Vector3.LEFT, 8.0)
	for step in range(-8, 9):
		deformer.apply_scrape(door + Vector3.BACK * step * 0.2, Vector3.BACK * 10.0, 0.1)
	deformer.add_dirt(CrushformDeformer.DIRT_DUST, 0.3)
	deformer.add_dirt(CrushformDeformer.DIRT_MUD, 0.4)
	deformer.add_dirt(CrushformDeformer.DIRT_WET, 0.5)


func _time_car(_index: int, car: Node3D) -> int:
	car.show()
	await time_frame()
	var elapsed := await time_frame()
	car.hide()
	return elapsed
