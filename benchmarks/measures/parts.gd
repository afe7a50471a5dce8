extends "../studio_measure.gd"
## What found parts add to a second car of a kind, to an undamaged car's frame and to a wreck's.


func run() -> void:
	var cars: Array[Node3D] = []
	for finds_parts: bool in [true, false, true, false]:
		cars.append(_car(finds_parts))
		view.add_child(cars[-1])
	hit_nose(cars[2])
	hit_nose(cars[3])
	await frames(30)
	var contenders: Array[Callable] = []
	for car in cars:
		car.hide()
		contenders.append(_time_car.bind(car))
	var drawn := await race(contenders, 1, 8)
	var spawned := await race([_spawn.bind(true), _spawn.bind(false)], 1, 40)
	var label := "%s : with no parts found"
	report(label % ("Spawning a second " + model.name), spawned[0], spawned[1], "µs", 1.25)
	report(label % "Frame of an undamaged car", drawn[0], drawn[1], "µs", 1.05)
	report(label % "Frame of a wreck with loose and broken parts", drawn[2], drawn[3], "µs", 1.3)


func _car(finds_parts: bool) -> RigidBody3D:
	var car := model.park(true)
	Model.deformer_of(car).breakable_panels = finds_parts
	Model.deformer_of(car).breakable_lamps = finds_parts
	return car


func _spawn(_index: int, finds_parts: bool) -> int:
	await frames(2)
	var start := Time.get_ticks_usec()
	var car := _car(finds_parts)
	add_child(car)
	await frames(2)
	var elapsed := Time.get_ticks_usec() - start
	car.free()
	return elapsed


func _time_car(_index: int, car: Node3D) -> int:
	car.show()
	await time_frame()
	var elapsed := await time_frame()
	car.hide()
	return elapsed
