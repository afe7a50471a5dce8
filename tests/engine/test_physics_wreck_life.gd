extends "res://tests/support/wreck_test.gd"
## A wreck with everything on: loaded, saved, and freed at the worst moments.

const LAMP := Vector3(0.55, 0.1, 2.2)


func full_car(at: Vector3, velocity := Vector3.ZERO) -> VehicleBody3D:
	var car := rig.vehicle(at, velocity)
	car.gravity_scale = 0.0
	attach(car, LAMP).name = "Lamp"
	add_zones(car)
	Rig.deformer_of(car).deform_collision = true
	Rig.deformer_of(car).steering_pull = 1.0
	return car


## Where the lamp, a front wheel and the nose's collision are, and what the numbers say.
func reading(car: Node3D) -> Array[Vector3]:
	var deformer := Rig.deformer_of(car)
	return [
		car.get_node("Lamp").position,
		car.find_children("", "VehicleWheel3D", false, false)[0].position,
		solid(car, Rig.NOSE, Vector3.FORWARD),
		Vector3(deformer.get_damage(), deformer.get_zone_damage("Nose"), 0.0),
	]


func assert_reads(car: Node3D, expected: Array[Vector3]) -> void:
	for i in expected.size():
		assert_almost_eq(reading(car)[i], expected[i], NEAR, "reading %d" % i)


func test_a_loaded_state_brings_all_of_it_back_and_a_repair_undoes_it():
	var car := full_car(Vector3.ZERO)
	await settle()
	var whole := reading(car)
	var clean: PackedByteArray = Rig.deformer_of(car).save_state()
	dent(car, Rig.NOSE, Vector3.FORWARD, 18.0, 1.5)
	dent(car, Vector3(0.9, -0.4, 1.35), Vector3.LEFT)
	await settle()
	var wrecked := reading(car)
	for i in whole.size():
		assert_gt(whole[i].distance_to(wrecked[i]), 0.05)
	var copy := full_car(Vector3.UP * 5.0)
	watch_signals(Rig.deformer_of(copy))
	assert_eq(Rig.deformer_of(copy).load_state(Rig.deformer_of(car).save_state()), OK)
	Rig.deformer_of(car).repair()
	await settle()
	assert_reads(copy, wrecked)
	assert_signal_emitted(Rig.deformer_of(copy), "zone_threshold_passed")
	assert_reads(car, whole)
	assert_eq(Rig.deformer_of(copy).load_state(clean), OK)
	await settle()
	assert_reads(copy, whole)


func test_a_scene_loads_on_a_thread_and_works():
	var source := full_car(Vector3.ZERO)
	for child in source.get_children():
		child.owner = source
	var scene := PackedScene.new()
	scene.pack(source)
	source.free()
	var path := "user://threaded_car_%d.tscn" % OS.get_process_id()
	assert_eq(ResourceSaver.save(scene, path), OK)
	assert_eq(ResourceLoader.load_threaded_request(path, "", true), OK)
	while ResourceLoader.load_threaded_get_status(path) == ResourceLoader.THREAD_LOAD_IN_PROGRESS:
		await get_tree().process_frame
	# Godot leaks its own token if the result is taken before the loading thread has let go of it.
	OS.delay_msec(200)
	var loaded: PackedScene = ResourceLoader.load_threaded_get(path)
	var thread := Thread.new()
	thread.start(loaded.instantiate)
	var car := rig.put(thread.wait_to_finish(), Vector3.ZERO, Vector3.BACK * 15.0)
	DirAccess.remove_absolute(path)
	var wall := rig.wall(3.0)
	await rig.run(0.3)
	car.linear_velocity = Vector3.ZERO
	wall.free()
	await settle()
	assert_gt(Rig.deformer_of(car).get_zone_damage("Nose"), 0.6)
	assert_almost_eq(reading(car)[0], metal(car, LAMP), NEAR)
	var nose := metal(car, Rig.NOSE)
	assert_almost_eq(solid(car, nose, Vector3.FORWARD), nose, Vector3.ONE * 0.05)


func test_a_handler_may_call_the_deformer_as_a_wheel_or_the_deformer_leaves():
	rig.ground()
	var car := rig.vehicle(Vector3.UP * 0.95, Vector3.BACK * 5.0)
	var deformer := Rig.deformer_of(car)
	await rig.run(0.1)
	car.child_exiting_tree.connect(func(_node): deformer.save_state())
	car.get_child(-1).free()
	await rig.run(0.2)
	car.remove_child(autofree(deformer))
	var second := Rig.add_deformer(car)
	assert_gt(second.apply_impact(car.to_global(Rig.DOOR), -car.global_basis.x, 10.0), 0.2)
	car.child_exiting_tree.disconnect(car.child_exiting_tree.get_connections()[0].callable)


func test_anything_may_be_freed_at_any_tick_of_a_crash():
	var survivors := []
	var victims := [".", "Deformer", "Lamp", 0, 3]
	for delay in 4:
		var doomed := []
		for victim in victims:
			var at := Vector3(4.0 * doomed.size(), 4.0 * delay, 0.0)
			var car := full_car(at, Vector3.BACK * 15.0)
			doomed.append(car.get_child(victim) if victim is int else car.get_node(victim))
			var rival := full_car(at + Vector3.BACK * 4.7, Vector3.FORWARD * 15.0)
			rival.rotation.y = PI
			# The first round comes just before they touch.
			if delay > 0:
				survivors.append(rival)
		await wait_physics_frames(1 + delay)
		for node in doomed:
			node.free()
	await settle()
	for car in survivors:
		assert_gt(Rig.nose_depth(car), 0.25)
		assert_almost_eq(reading(car)[0], metal(car, LAMP), NEAR)


func test_the_handler_of_a_crash_may_free_the_body_or_the_deformer():
	var doomed := []
	for heard in ["dented", "damage_changed", "zone_threshold_passed"]:
		for end in [[".", "free"], [".", "queue_free"], ["Deformer", "queue_free"]]:
			var at := Vector3.UP * 4.0 * doomed.size()
			var car := full_car(at, Vector3.BACK * 15.0)
			rig.fixed(Rig.box_shape(Vector3.ONE * 3.0), at + Vector3.BACK * 4.5)
			doomed.append(car.get_node(end[0]))
			Rig.deformer_of(car).connect(heard, _deaf(Callable(doomed[-1], end[1]), heard))
	await rig.run(0.3)
	assert_false(doomed.any(is_instance_valid))
	# Godot says this of any node that `free` destroys while it emits.
	for i in 3:
		assert_engine_error("while a signal is being emitted")


func test_the_handler_of_a_call_may_free_the_body_or_the_deformer():
	var calls := {
		dented = func(car, it): it.apply_explosion(car.to_global(Rig.NOSE), 20.0, 4.0),
		scraped = func(car, it): it.apply_scrape(car.global_position, Vector3.ONE * 5.0, 0.1),
		washed = func(_car, it): it.wash(),
		repaired = func(_car, it): it.repair(),
	}
	for heard in calls:
		var cars := [0, 1, 2].map(func(i): return full_car(Vector3.UP * 4.0 * i))
		var deformers := cars.map(Rig.deformer_of)
		var ends := [cars[0].free, cars[1].queue_free, deformers[2].queue_free]
		cars.map(dent.bind(Rig.DOOR, Vector3.LEFT))
		await rig.run(0.05)
		for i in cars.size():
			deformers[i].connect(heard, _deaf(ends[i], heard))
			calls[heard].call(cars[i], deformers[i])
		await rig.run(0.05)
		assert_false(deformers.any(is_instance_valid), heard)
		assert_engine_error("while a signal is being emitted")
		cars[2].free()


## The method as a handler that ignores the signal's arguments.
func _deaf(method: Callable, heard: StringName) -> Callable:
	var count: int = ClassDB.class_get_signal("CrushformDeformer", heard).args.size()
	return method.unbind(count) if count > 0 else method
