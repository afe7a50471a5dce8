extends "res://tests/support/crash_test.gd"
## The game's own threads: loading threads, thread groups, and any other.


## Calls `act` in each tick, on the thread of its parent's group.
class Script3D:
	extends Node3D

	var act: Callable

	func _physics_process(_delta: float) -> void:
		act.call()


func before_each():
	await fresh_rig(SETUPS[0])


func on_thread(work: Callable) -> Variant:
	var thread := Thread.new()
	thread.start(work)
	return thread.wait_to_finish()


func dented_save() -> PackedByteArray:
	var car := rig.car(Vector3.UP * 20.0)
	Rig.deformer_of(car).apply_impact(car.to_global(Rig.DOOR), Vector3.LEFT, 10.0)
	return Rig.deformer_of(car).save_state()


func in_a_group(car: Node3D, act: Callable) -> void:
	car.process_thread_group = Node.PROCESS_THREAD_GROUP_SUB_THREAD
	var script := Script3D.new()
	script.act = act
	car.add_child(script)


func read_all(deformer: CrushformDeformer, mesh: Node) -> Array:
	return [
		deformer.get_displacement_at(Rig.NOSE).z,
		deformer.get_damage(),
		deformer.get_side_damage(Vector3.BACK),
		deformer.get_region_damage(AABB(Vector3.ZERO, Rig.CAR)),
		deformer.get_wear_at(Rig.NOSE),
		deformer.get_scratch_at(Rig.NOSE),
		deformer.get_dirt_at(Rig.NOSE, CrushformDeformer.DIRT_MUD),
		deformer.get_glass_damage_at(Rig.NOSE),
		deformer.get_state_hash(),
		deformer.save_state(),
		deformer.get_lattice_bounds(),
		deformer.get_role(mesh, 0),
		deformer.is_damage_authority(),
	]


func test_a_thread_may_build_and_load_a_car_that_then_works():
	var save := dented_save()
	var build := func():
		var body := Rig.make_car(Rig.floating(1200.0))
		var deformer := Rig.deformer_of(body)
		deformer.profile = CrushformProfile.new()
		deformer.role_overrides = {}
		deformer.repair()
		deformer.wash()
		deformer.sync_materials()
		return [body, deformer.load_state(save), deformer.get_displacement_at(Rig.DOOR).x]
	var built: Array = on_thread(build)
	assert_eq(built[1], OK)
	assert_lt(built[2], -0.2)
	watch_signals(Rig.deformer_of(built[0]))
	var car := rig.put(built[0], Vector3.ZERO, Vector3.BACK * 15.0)
	rig.wall(ahead)
	await rig.run(0.4)
	assert_wall_dent(car, "loaded on a thread")
	assert_gt(Rig.depth(car, Rig.DOOR, Vector3.LEFT), 0.2)
	assert_signal_emitted(Rig.deformer_of(car), "damage_changed")


func test_a_thread_may_repair_load_or_free_a_pooled_car():
	var save := dented_save()
	var cars := [rig.car(), rig.car(Vector3.UP * 5.0)]
	for car in cars:
		Rig.deformer_of(car).apply_impact(car.to_global(Rig.NOSE), Vector3.FORWARD, 10.0)
	await rig.run(0.1)
	cars.map(rig.remove_child)
	var deformer := Rig.deformer_of(cars[0])
	on_thread(deformer.repair)
	assert_eq(deformer.get_damage(), 0.0)
	assert_eq(on_thread(deformer.load_state.bind(save)), OK)
	on_thread(cars[1].free)
	rig.add_child(cars[0])
	await rig.run(0.1)
	assert_eq(deformer.save_state(), save)


func test_a_car_in_a_thread_group_crashes_and_its_group_may_query_it():
	var car := rig.car(Vector3.ZERO, Vector3.BACK * 15.0)
	var part := CrushformPart.new()
	Rig.add_box_mesh(part, Vector3(1.6, 0.2, 0.1)).position = Rig.NOSE - Vector3.BACK * 0.05
	car.add_child(part)
	var seen := []
	var deformer := Rig.deformer_of(car)
	var ask := func():
		seen.assign(read_all(deformer, car.get_child(1)))
		seen.append_array([part.get_stage(), deformer.get_warnings(), Thread.is_main_thread()])
	in_a_group(car, ask)
	rig.wall(ahead)
	await rig.run(0.8)
	assert_wall_dent(car, "in a thread group")
	var expected := read_all(deformer, car.get_child(1))
	expected.append_array([CrushformPart.STAGE_LOOSE, PackedStringArray(), false])
	assert_eq(seen, expected)


func test_calls_from_a_thread_group_are_made_on_the_main_thread():
	var car := rig.car()
	var deformer := Rig.deformer_of(car)
	var heard := []
	deformer.dented.connect(func(_p, _d, _depth, _o): heard.append(Thread.is_main_thread()))
	var calls := [
		deformer.apply_impact.bind(Rig.DOOR, Vector3.LEFT, 10.0),
		deformer.apply_explosion.bind(Rig.TAIL * 1.2, 15.0, 3.0),
		deformer.apply_crush.bind(Vector3.UP * 0.4, Vector3.DOWN),
		deformer.apply_scrape.bind(Rig.NOSE, Vector3.RIGHT * 9.0, 0.1),
		deformer.add_dirt.bind(CrushformDeformer.DIRT_MUD, 0.5),
		deformer.report_wheel_contact.bind(Vector3.DOWN, null),
		deformer.sync_materials,
		deformer.set.bind("steering_pull", 0.5),
	]
	var call_next := func():
		if calls:
			calls.pop_front().call()
	in_a_group(car, call_next)
	await rig.run(0.3)
	assert_eq(heard, [true, true])
	assert_gt(Rig.depth(car, Vector3.UP * 0.6, Vector3.DOWN), 0.15)
	assert_gt(deformer.get_scratch_at(Rig.NOSE), 0.0)
	assert_almost_eq(deformer.get_dirt_at(Rig.TAIL, CrushformDeformer.DIRT_MUD), 0.5, 0.01)
	calls.append_array([deformer.repair, deformer.wash])
	await rig.run(0.1)
	assert_eq(Rig.worst(car), 0.0)
	assert_eq(deformer.get_dirt_at(Rig.TAIL, CrushformDeformer.DIRT_MUD), 0.0)


func test_a_call_whose_result_matters_is_refused_on_another_thread():
	var save := dented_save()
	var car := rig.car()
	var deformer := Rig.deformer_of(car)
	var calls := {
		deformer.load_state.bind(save): ERR_UNAVAILABLE,
		deformer.apply_event.bind(save): ERR_UNAVAILABLE,
		deformer.wire_material.bind(StandardMaterial3D.new()): null,
		deformer.get_wired_material.bind(car.get_child(1), 0): null,
	}
	for refused in calls:
		assert_eq(on_thread(refused), calls[refused])
		assert_engine_error("only the main thread")
	assert_eq(Rig.worst(car), 0.0)
	assert_eq(deformer.load_state(save), OK)


func test_any_thread_may_query_a_car_while_it_crashes():
	var car := rig.car(Vector3.ZERO, Vector3.BACK * 15.0)
	rig.wall(ahead)
	var deformer := Rig.deformer_of(car)
	var mesh := car.get_child(1)
	await wait_process_frames(1)
	var hashes := {}
	var stop := Semaphore.new()
	var thread := Thread.new()
	var ask := func():
		while not stop.try_wait():
			hashes[read_all(deformer, mesh)[8]] = true
		hashes[deformer.get_state_hash()] = true
	thread.start(ask)
	await rig.run(0.4)
	stop.post()
	thread.wait_to_finish()
	assert_wall_dent(car, "queried")
	assert_has(hashes, deformer.get_state_hash())
	assert_does_not_have(hashes, 0, "the damage was never missing")
