extends "../measure.gd"
## What an undamaged car, and a dented, scraped and dirty one, add to the process beyond a car with
## no deformer. In software rendering that includes their textures.

const CARS := 100


func run() -> void:
	if resident_bytes() == 0:
		skip("memory is read from /proc")
		return
	for model in models():
		# These take up what the cars share, and the memory that loading has left free.
		await _growth(model, true, true)
		await _growth(model, true, true)
		var plain := await _growth(model, false, false)
		var undamaged := (await _growth(model, true, false) - plain) / 1024.0 / CARS
		var wreck := (await _growth(model, true, true) - plain) / 1024.0 / CARS
		report_limit("Memory for each undamaged %s" % model.name, undamaged, "KiB", 32.0)
		report_limit("Memory for each wreck of %s" % model.name, wreck, "KiB", 512.0)


func _growth(model: Model, is_deforming: bool, is_wrecked: bool) -> int:
	var before := resident_bytes()
	for index in CARS:
		var car := model.park(is_deforming)
		car.position.x = 5.0 * get_child_count()
		add_child(car)
		if is_wrecked:
			var deformer := Model.deformer_of(car)
			var door := (
				car.position + model.hull.get_center() + Vector3.RIGHT * model.hull.size / 2.0
			)
			deformer.apply_impact(door, Vector3.LEFT, 7.0)
			deformer.apply_scrape(door, Vector3.BACK * 10.0, 0.1)
			deformer.add_dirt(CrushformDeformer.DIRT_MUD, 0.5)
		await frames(1)
	await frames(10)
	return resident_bytes() - before
