extends "../measure.gd"
## All the main thread's time in a real crash into a wall, from the first touch to the last upload,
## against the same frames of a car with no deformer.

## The crash, its signals and its uploads end within this many frames.
const FRAMES := 45
## How far from a wall the car starts, in metres.
const RUN_UP := 0.6

var _model: Model
var _car: RigidBody3D


func run() -> void:
	stop_drawing()
	_add_block(Vector3(0.0, -1.0, 0.0), Vector3(200.0, 2.0, 200.0))
	_add_block(Vector3(0.0, 2.0, 21.0), Vector3(20.0, 4.0, 2.0))
	_add_block(Vector3(0.0, 2.0, -21.0), Vector3(20.0, 4.0, 2.0))
	for model in models():
		_model = model
		var contenders: Array[Callable] = []
		for scene: PackedScene in [model.deforming, model.plain]:
			contenders.append_array([_time_first.bind(scene), _time_second])
		var times := await race(contenders, 1, 9)
		var label := "A first crash of %s : no deformer" % model.name
		report(label, times[0], times[2], "µs", NO_TARGET)
		report("  its second, at the other end", times[1], times[3], "µs", NO_TARGET)


func _time_first(_index: int, scene: PackedScene) -> int:
	_car = scene.instantiate()
	add_child(_car)
	return await _time_crash(20.0 - _model.hull.end.z - RUN_UP)


func _time_second(_index: int) -> int:
	var elapsed := await _time_crash(-20.0 - _model.hull.position.z + RUN_UP)
	_car.free()
	return elapsed


func _time_crash(z: float) -> int:
	_car.transform = Transform3D(Basis.IDENTITY, Vector3.BACK * z)
	_car.linear_velocity = Vector3.ZERO
	_car.angular_velocity = Vector3.ZERO
	await settle(40)
	var before := uploaded_bytes()
	var drive := _car.set_linear_velocity.bind(Vector3.BACK * signf(z) * HIT_SPEED)
	var elapsed := await time_frames(FRAMES, drive)
	var after := uploaded_bytes()
	await settle(5)
	assert(after > before or not Model.deformer_of(_car), "The car was not dented.")
	assert(uploaded_bytes() == after, "The uploads were not all timed.")
	return elapsed


func _add_block(at: Vector3, size: Vector3) -> void:
	var shape := CollisionShape3D.new()
	shape.shape = BoxShape3D.new()
	(shape.shape as BoxShape3D).size = size
	var block := StaticBody3D.new()
	block.position = at
	block.add_child(shape)
	add_child(block)
