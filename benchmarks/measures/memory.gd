extends "../measure.gd"
## What a dented, scraped and dirty car adds to the process beyond a car with no deformer. In
## software rendering that includes its textures.

const CARS := 100


func run() -> void:
	if resident_bytes() == 0:
		skip("memory is read from /proc")
		return
	for model in models():
		# These take up what the cars share, and the memory that loading has left free.
		await _growth(model, true)
		await _growth(model, true)
		var extra := await _growth(model, true) - await _growth(model, false)
		report_limit("Memory for each %s" % model.name, extra / 1024.0 / CARS, "KiB", 512.0)


func _growth(model: Model, is_deforming: bool) -> int:
	var before := resident_bytes()
	for index in CARS:
		var car := model.park(is_deforming)
		car.position.x = 5.0 * get_child_count()
		add_child(car)
		if is_deforming:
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
