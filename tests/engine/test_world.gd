extends "res://tests/support/deformer_test.gd"
## The system that steps the cars of each World3D.


func worlds() -> int:
	return get_tree().root.get_node("CrushformWorlds").get_child_count()


func ask_everything(it: CrushformDeformer, mesh: Node) -> Array:
	return [
		it.get_state_hash(),
		it.save_state(),
		it.get_lattice_bounds(),
		it.get_damage(),
		it.get_side_damage(Vector3.RIGHT),
		it.get_displacement_at(Rig.DOOR),
		it.get_glass_damage_at(Rig.DOOR),
		it.get_role(mesh, 0),
		it.get_warnings(),
		it.is_damage_authority(),
	]


func test_each_world_has_its_own_system_for_as_long_as_it_has_a_car():
	await wait_process_frames(2)
	var before := worlds()
	var view: SubViewport = add_child_autofree(SubViewport.new())
	view.own_world_3d = true
	var other := Rig.new()
	view.add_child(other)
	other.wall(3.0)
	var crasher := other.car(Vector3.ZERO, Vector3.BACK * 15.0)
	assert_eq(worlds(), before + 1)
	await other.run(0.3)
	assert_gt(Rig.nose_depth(crasher), 0.3)
	crasher.reparent(rig)
	await wait_process_frames(2)
	assert_eq(worlds(), before)
	assert_gt(Rig.nose_depth(crasher), 0.3)
	assert_gt(hit(crasher), 0.2)


func test_a_car_follows_its_viewport_into_another_world():
	var view: SubViewport = add_child_autofree(SubViewport.new())
	var other := Rig.new()
	view.add_child(other)
	other.wall(3.0)
	var crasher := other.car()
	await other.run(0.1)
	view.own_world_3d = true
	crasher.linear_velocity = Vector3.BACK * 15.0
	await other.run(0.3)
	assert_gt(Rig.nose_depth(crasher), 0.3)


func test_no_node_of_a_car_processes():
	var part := CrushformPart.new()
	Rig.add_box_mesh(part, Vector3(0.1, 0.8, 1.0)).position = Rig.DOOR
	car.add_child(part)
	part.loosen()
	hit(car)
	await wait_physics_frames(3)
	for node in [deformer, part]:
		assert_false(node.is_processing_internal() or node.is_physics_processing_internal())


func test_queries_foresee_an_edit_and_do_not_carry_it_out():
	await wait_process_frames(2)
	var bounds := deformer.get_lattice_bounds()
	watch_signals(deformer)
	var totals := Crushform.get_totals()
	var mesh := Rig.add_box_mesh(car, Rig.CAR * 1.2)
	var foreseen := ask_everything(deformer, mesh)
	assert_gt(foreseen[2].size.z, bounds.size.z + 0.5)
	assert_eq(Crushform.get_totals().uploaded_bytes, totals.uploaded_bytes)
	car.remove_child(mesh)
	await wait_process_frames(2)
	assert_signal_not_emitted(deformer, "event_applied", "the lattice never moved")
	car.add_child(mesh)
	await wait_process_frames(2)
	assert_signal_emit_count(deformer, "event_applied", 1)
	assert_eq(ask_everything(deformer, mesh), foreseen)


func test_a_query_after_a_mesh_was_freed_is_answered():
	var extra := Rig.add_box_mesh(car, Rig.CAR * 1.2)
	extra.name = "Windscreen"
	var label := Label3D.new()
	label.billboard = BaseMaterial3D.BILLBOARD_ENABLED
	car.add_child(label)
	await wait_process_frames(2)
	var bounds := deformer.get_lattice_bounds()
	extra.free()
	label.free()
	assert_lt(deformer.get_lattice_bounds().size.z, bounds.size.z - 0.5)


func test_a_handler_that_repairs_on_every_change_hears_once_a_frame():
	var frames := []
	deformer.damage_changed.connect(
		func():
			frames.append([Engine.get_process_frames(), Engine.is_in_physics_frame()])
			deformer.repair()
	)
	hit(car)
	await wait_process_frames(4)
	assert_gt(frames.size(), 3)
	for frame in frames:
		assert_eq(frames.count(frame), 1)
