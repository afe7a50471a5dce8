extends "../hit_measure.gd"
## One hit against a GDScript loop over the vertices.

const VertexLoop := preload("../vertex_loop.gd")
## The depth of the default profile's dent at this speed, and how far it reaches along the panel.
const DEPTH := 0.44
const REACH := 0.6
const SPEED_UPS: Dictionary[String, float] = {DETAILED: 100.0, SIMPLE: 5.0}


func run() -> void:
	for model in models():
		var car := model.park(true)
		var state := prepare(car, model.hull)
		var plain := model.park(false)
		add_child(plain)
		var loop := VertexLoop.new(plain)
		var times := await race(
			[time_hit.bind(car, model.hull, state), _time_loop.bind(loop, model.hull)],
			SPOTS,
			ROUNDS
		)
		var target := 1.0 / SPEED_UPS[model.name] if model.name in SPEED_UPS else NO_TARGET
		report("One hit on %s : a vertex loop" % model.name, times[0], times[1], "µs", target)
		car.queue_free()
		plain.queue_free()


func _time_loop(spot: int, loop: VertexLoop, hull: AABB) -> int:
	loop.repair()
	await frames(2)
	return await time(loop.hit.bind(point(hull, spot), inward(hull, spot) * DEPTH, REACH))
