extends "res://tests/support/part_test.gd"


func test_a_repair_puts_every_part_back_exactly():
	var before = [door.transform, car.get_node("Lid").transform, deformer.get_state_hash()]
	var lattice = deformer.get_lattice_bounds()
	hit_door(HARD)
	bonnet.loosen()
	await rig.run(0.3)
	door.detach()
	await rig.run(0.05)
	watch_signals(door)
	deformer.repair()
	assert_eq(door.get_stage(), ATTACHED)
	await rig.run(0.3)
	assert_eq([door.transform, car.get_node("Lid").transform, deformer.get_state_hash()], before)
	assert_eq(deformer.get_lattice_bounds(), lattice)
	assert_true(door_mesh.is_visible_in_tree())
	assert_signal_emitted_with_parameters(door, "stage_changed", [ATTACHED])
	assert_eq(debris().size(), 1, "what has fallen stays")


func test_a_door_that_swings_on_an_undented_car_leaves_the_lattice_alone():
	var lattice = deformer.get_lattice_bounds()
	door.loosen()
	await rig.run(0.5)
	assert_eq(deformer.get_lattice_bounds(), lattice)


func test_a_part_repaired_and_torn_off_in_one_frame_falls_again():
	door.detach()
	await rig.run(0.02)
	deformer.repair()
	door.detach()
	await rig.run(0.02)
	assert_eq(debris().size(), 2)
	assert_false(door_mesh.is_visible_in_tree())


func test_a_stage_never_goes_back_or_repeats():
	watch_signals(door)
	for attempt in 2:
		assert_eq([door.detach(), door.loosen()], [OK, OK])
		hit_door(HARDER)
		await rig.run(0.02)
	assert_eq(door.get_stage(), DETACHED)
	assert_signal_emit_count(door, "detached", 1)
	assert_signal_not_emitted(door, "loosened")


func test_a_depth_of_zero_leaves_that_stage_to_scripts():
	door.detach_depth = 0.0
	hit_door(40.0)
	assert_eq(door.get_stage(), LOOSE)


func test_a_pooled_car_keeps_its_stages_and_throws_nothing_new():
	door.detach()
	bonnet.loosen()
	await rig.run(0.1)
	watch_signals(door)
	rig.remove_child(car)
	assert_eq(door.get_stage(), DETACHED)
	rig.add_child(car)
	await rig.run(0.05)
	assert_false(door_mesh.is_visible_in_tree())
	assert_gt(bonnet.get_swing_angle(), 0.0)
	assert_eq(debris().size(), 1)
	assert_signal_not_emitted(door, "stage_changed")


func test_a_duplicated_or_packed_wreck_has_all_its_parts_in_place():
	var shut = car.get_node("Lid").transform
	door.detach()
	bumper.detach()
	bonnet.loosen()
	await rig.run(0.2)
	assert_ne(car.get_node("Lid").transform, shut)
	for node in car.find_children("*", "", true, false):
		node.owner = car
	var scene = PackedScene.new()
	scene.pack(car)
	for copy in [car.duplicate(), scene.instantiate()]:
		rig.put(copy, Vector3.UP * 9.0 * rig.get_child_count())
		await rig.run(0.05)
		assert_eq(copy.get_node("Lid").transform, shut)
		assert_true(copy.get_node("Door/Skin").is_visible_in_tree())
		assert_true(copy.get_node("Model/Bar").visible)
	assert_false(door_mesh.is_visible_in_tree())


func test_a_wreck_can_be_duplicated_after_a_script_freed_the_mesh_of_a_lost_part():
	bumper.detach()
	await rig.run(0.05)
	car.get_node("Model/Bar").free()
	assert_eq(bumper.stored_changes.keys(), [NodePath(".")])
	var copy = car.duplicate()
	rig.put(copy, Vector3.UP * 9.0)
	assert_true(copy.get_node(car.get_path_to(bumper)).visible)


func test_a_call_just_after_a_part_or_its_mesh_is_freed_still_works():
	hit_door(HARD)
	bonnet.loosen()
	await rig.run(0.05)
	var saved = deformer.save_state()
	door.free()
	assert_eq(deformer.load_state(saved), OK)
	car.get_node("Lid").free()
	assert_gt(deformer.get_damage(), 0.0)
	car.get_node("Model/Bar").free()
	deformer.repair()
	await rig.run(0.05)
	assert_eq(deformer.get_damage(), 0.0)


func test_removing_the_deformer_or_the_part_restores_the_meshes():
	var lid = car.get_node("Lid")
	var shut = lid.transform
	bonnet.loosen()
	bumper.detach()
	await rig.run(0.1)
	bumper.free()
	assert_true(car.get_node("Model/Bar").visible)
	deformer.free()
	await rig.run(0.02)
	assert_eq(lid.transform, shut)


func test_unnamed_parts_have_the_same_marks_on_every_copy_of_a_car():
	var hashes = []
	for torn in [0, 0, 1]:
		var twin = build()
		var unnamed = [part(twin, ""), part(twin, "")]
		for each in unnamed:
			panel(each, "Flap", Vector3.ONE * 0.2, Vector3.ZERO)
		rig.put(twin, Vector3.UP * 5.0 * hashes.size())
		unnamed[torn].detach()
		hashes.append(Rig.deformer_of(twin).get_state_hash())
	assert_eq(hashes[0], hashes[1])
	assert_ne(hashes[0], hashes[2])


func test_a_part_inside_a_part_falls_only_once():
	var mirror = part(door, "Mirror")
	panel(mirror, "Glass", Vector3.ONE * 0.1, Rig.DOOR + Vector3(0.1, 0.3, 0.4))
	door.detach()
	await rig.run(0.02)
	watch_signals(mirror)
	mirror.detach()
	await rig.run(0.02)
	assert_eq(debris()[0].get_node("Meshes").get_child_count(), 2)
	assert_signal_emitted_with_parameters(mirror, "detached", [null])


func test_a_project_may_allow_no_debris():
	ProjectSettings.set_setting(MAX_DEBRIS, 0)
	door.detach()
	await rig.run(0.02)
	assert_eq(debris().size(), 0)
	assert_false(door_mesh.is_visible_in_tree())


func test_a_mesh_with_only_a_box_falls_off_as_on_a_dedicated_server():
	var placeholder = PlaceholderMesh.new()
	placeholder.aabb = door_mesh.mesh.get_aabb()
	door_mesh.mesh = placeholder
	await rig.run(0.1)
	hit_door(HARDER)
	await rig.run(0.02)
	assert_eq(door.get_stage(), DETACHED)
	assert_eq(debris().size(), 1)


func test_bad_values_are_refused_by_name():
	for property in ["swing_limit", "loosen_depth", "detach_depth", "mass"]:
		var before = door.get(property)
		for bad in [-1.0, NAN, INF]:
			door.set(property, bad)
			assert_engine_error(property + " is")
		assert_eq(door.get(property), before)
	door.set("meshes", [7])
	assert_engine_error("meshes is [7]")
	door.hinge = 9
	assert_engine_error("hinge is 9")
	assert_eq(autofree(CrushformPart.new()).detach(), ERR_UNCONFIGURED)
	assert_engine_error("not active")


func test_each_fault_in_the_set_up_has_a_warning_that_names_the_mend():
	for each in [door, bonnet, bumper]:
		assert_eq(each.get_warnings(), PackedStringArray())
	var says = func(node, text): assert_string_contains(" ".join(node.get_warnings()), text)
	says.call(autofree(CrushformPart.new()), "add a CrushformDeformer")
	says.call(part(autofree(build()), "Bare"), "has no mesh")
	bumper.meshes = [^"../Model/Gone", ^"../Lid"]
	says.call(bumper, '"../Model/Gone" in meshes')
	says.call(bumper, 'also belongs to the part "Lid/Bonnet"')
	door.detach_depth = 2.9
	says.call(door, "max_displacement")
	ProjectSettings.set_setting(LIFETIME, -1.0)
	says.call(door, LIFETIME)
