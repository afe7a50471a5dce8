extends "../hit_measure.gd"
## One hit with default settings and all of its ease, against a GDScript loop over the vertices.

const VertexLoop := preload("../vertex_loop.gd")
## The depth of the default profile's dent at this speed, and how far it reaches along the panel.
const DEPTH := 0.44
const REACH := 0.6
const SPEED_UPS: Dictionary[String, float] = {DETAILED: 10.0, SIMPLE: 2.0}
## An ease ends within this many frames. The time of as many frames with no hit is taken off.
const FRAMES := 8

var _model: Model
var _car: RigidBody3D


func run() -> void:
	stop_drawing()
	for model in models():
		_model = model
		var plain := model.park(false)
		add_child(plain)
		var loop := VertexLoop.new(plain)
		var contenders: Array[Callable] = [_time_first, _time_second, _time_idle]
		contenders.append_array([_time_loop.bind(loop), _time_loop.bind(null)])
		var times := await race(contenders, SPOTS, 5)
		var target := 1.0 / SPEED_UPS[model.name] if model.name in SPEED_UPS else NO_TARGET
		var label := "One hit on %s : a vertex loop" % model.name
		report(label, times[1] - times[2], times[3] - times[4], "µs", target)
		report("  as its first dent", times[0] - times[2], times[3] - times[4], "µs", target)
		plain.queue_free()


func _time_first(spot: int) -> int:
	_car = _model.park(true)
	add_child(_car)
	await settle(30)
	return await _time_hit(spot)


## It lands on the other side from the first.
func _time_second(spot: int) -> int:
	await settle(30)
	return await _time_hit(spot + (SPOTS >> 1))


func _time_idle(_spot: int) -> int:
	await settle(30)
	var elapsed := await time_frames(FRAMES)
	_car.free()
	return elapsed


func _time_hit(spot: int) -> int:
	var before := uploaded_bytes()
	var hit := Model.deformer_of(_car).apply_impact
	hit = hit.bind(point(_model.hull, spot), inward(_model.hull, spot), HIT_SPEED)
	var elapsed := await time_frames(FRAMES, hit)
	var after := uploaded_bytes()
	await settle(2)
	assert(after > before and uploaded_bytes() == after, "The uploads were not all timed.")
	return elapsed


## With no loop, it times an idle frame.
func _time_loop(spot: int, loop: VertexLoop) -> int:
	await settle(2)
	if not loop:
		return await time_frames(1)
	loop.repair()
	var push := inward(_model.hull, spot) * DEPTH
	return await time_frames(1, loop.hit.bind(point(_model.hull, spot), push, REACH))
