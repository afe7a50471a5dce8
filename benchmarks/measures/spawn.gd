extends "../measure.gd"
## Instantiating and adding a second car of a kind, with the two frames that follow.


func run() -> void:
	for model in models():
		var first := model.park(true)
		first.position.x = 10.0
		add_child(first)
		var times := await race([_spawn.bind(model, true), _spawn.bind(model, false)], 1, 40)
		report("Spawning %s : with no deformer" % model.name, times[0], times[1], "µs", 1.5)
		first.queue_free()


func _spawn(_index: int, model: Model, is_deforming: bool) -> int:
	RenderingServer.force_draw(false)
	RenderingServer.render_loop_enabled = false
	await frames(2)
	var start := Time.get_ticks_usec()
	var car := model.park(is_deforming)
	add_child(car)
	await frames(2)
	var elapsed := Time.get_ticks_usec() - start
	car.free()
	return elapsed
