extends "res://tests/support/wreck_test.gd"
## Bodies whose contacts are solved on worker threads.


## Calls `act` in each tick, after every deformer has begun its work and before any has ended it.
class Latecomer:
	extends Node

	var act: Callable

	func _init(late_act: Callable) -> void:
		act = late_act
		process_physics_priority = 2_000_000

	func _physics_process(_delta: float) -> void:
		act.call()


func ring(count: int) -> Array:
	var place := func(i):
		var inward := Vector3.BACK.rotated(Vector3.UP, TAU * i / count)
		return rig.car(inward * -(7.0 + i % 3), inward * 16.0, TAU * i / count)
	return range(count).map(place)


func test_a_pile_up_has_the_hashes_of_its_events_applied_one_by_one():
	var deformers := ring(12).map(Rig.deformer_of)
	var copies := []
	for deformer in deformers:
		var copy := Rig.deformer_of(rig.car(Vector3.UP * 5.0 * (copies.size() + 1)))
		copy.events_only = true
		copy.load_state(deformer.save_state())
		deformer.event_applied.connect(copy.apply_event)
		copies.append(copy)
	await rig.run(0.8)
	for i in deformers.size():
		assert_gt(deformers[i].get_damage(), 0.005)
		assert_eq(copies[i].get_state_hash(), deformers[i].get_state_hash())


func test_a_script_that_runs_during_the_solve_finds_each_dent_already_there():
	var car := rig.car(Vector3.ZERO, Vector3.BACK * 15.0)
	rig.wall(3.0)
	var seen := [0.0]
	rig.add_child(Latecomer.new(func(): seen[0] = Rig.nose_depth(car)))
	for tick in 12:
		await get_tree().process_frame
		assert_eq(seen[0], Rig.nose_depth(car))
	assert_gt(seen[0], 0.3)


func test_a_body_that_is_pooled_or_freed_during_the_solve_loses_nothing_and_harms_nothing():
	var cars := [0.0, 2.0].map(func(y): return rig.car(Vector3.UP * y, Vector3.BACK * 15.0))
	rig.wall(3.0)
	var take_out := func():
		if cars[0].is_inside_tree() and absf(cars[0].linear_velocity.length() - 15.0) > 5.0:
			rig.remove_child(autofree(cars[0]))
			cars[1].free()
	rig.add_child(Latecomer.new(take_out))
	await rig.run(0.3)
	assert_false(is_instance_valid(cars[1]))
	assert_gt(Rig.nose_depth(cars[0]), 0.3)


func test_a_body_that_is_frozen_as_it_hits_is_dented_all_the_same():
	var car := rig.car(Vector3.ZERO, Vector3.BACK * 15.0)
	rig.wall(3.0)
	while car.linear_velocity.length() > 10.0:
		await get_tree().physics_frame
	car.freeze_mode = RigidBody3D.FREEZE_MODE_KINEMATIC
	car.freeze = true
	await rig.run(0.1)
	assert_gt(Rig.nose_depth(car), 0.3)
