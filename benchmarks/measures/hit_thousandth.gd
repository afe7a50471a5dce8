extends "../hit_measure.gd"
## A hit on a car that has taken 999, against the same hit on a whole car.


func run() -> void:
	var model := Model.new(SIMPLE)
	var cars: Array[RigidBody3D] = [model.park(true), model.park(true)]
	var whole := prepare(cars[1], model.hull)
	prepare(cars[0], model.hull)
	var deformer := Model.deformer_of(cars[0])
	seed(1)
	for hit in 999:
		var spot := randi() % SPOTS
		var aside := Vector3(randfn(0.0, 0.2), randfn(0.0, 0.2), randfn(0.0, 0.2))
		var at := point(model.hull, spot) + aside
		deformer.apply_impact(at, inward(model.hull, spot) + aside, randf_range(3.0, HIT_SPEED))
	var times := await race(
		[
			time_hit.bind(cars[0], model.hull, deformer.save_state()),
			time_hit.bind(cars[1], model.hull, whole),
		],
		SPOTS,
		ROUNDS
	)
	report("The thousandth hit : the first", times[0], times[1], "µs", 1.2)
