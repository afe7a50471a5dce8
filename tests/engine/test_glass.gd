extends "res://tests/support/glass_test.gd"


func test_a_window_crazes_further_with_each_hit_and_then_breaks():
	var damage = [deformer.get_glass_damage_at(LEFT)]
	for speed in [LIGHT - 1.5, LIGHT - 1.5, HARD]:
		hit_door(speed)
		damage.append(deformer.get_glass_damage_at(LEFT))
	assert_eq(damage[0], 0.0)
	assert_between(damage[1], 0.1, damage[2] - 0.1)
	assert_lt(damage[2], 1.0)
	assert_eq(damage[3], 1.0)
	assert_eq(deformer.get_glass_damage_at(RIGHT), 0.0, "the other pane of the mesh")
	assert_eq(deformer.get_glass_damage_at(Rig.NOSE), 0.0, "no glass there")


func test_cracking_and_breaking_are_each_announced_once_with_their_place():
	hit_door(LIGHT, 0.3)
	await rig.run(0.05)
	assert_signal_counts(deformer, 1, 0)
	var cracked = get_signal_parameters(deformer, "glass_cracked")
	assert_between(car.to_local(cracked[0]).z, 0.05, 0.4, "towards the dent")
	assert_eq(cracked[1], car.get_node("Windows"))
	for hit in 2:
		hit_door(HARD)
		await rig.run(0.05)
	assert_signal_counts(deformer, 1, 1)
	var broke = get_signal_parameters(deformer, "glass_broke")
	assert_almost_eq(car.to_local(broke[0]), LEFT, Vector3(0.6, 0.1, 0.1))
	assert_almost_eq(broke[1], car.global_basis.x, Vector3.ONE * 0.01)
	assert_between(broke[2], 0.2, 0.4)


func test_a_repair_mends_glass_so_that_it_can_break_again():
	var whole = deformer.get_state_hash()
	for count in [1, 2]:
		hit_door(HARD)
		await rig.run(0.05)
		assert_signal_counts(deformer, count, count)
		deformer.repair()
		assert_eq(deformer.get_glass_damage_at(LEFT), 0.0)
		assert_eq(deformer.get_state_hash(), whole)


func test_glass_can_be_stronger_or_unbreakable():
	deformer.glass_strength = 4.0
	hit_door(HARD)
	assert_between(deformer.get_glass_damage_at(LEFT), 0.1, 0.9)
	deformer.repair()
	deformer.breakable_glass = false
	hit_door(HARD)
	await rig.run(0.05)
	assert_eq(deformer.get_glass_damage_at(LEFT), 0.0)
	assert_signal_counts(deformer, 0, 0)


func test_a_loaded_state_brings_its_glass_in_silence():
	var whole = deformer.save_state()
	hit_door(HARD)
	var other = Rig.deformer_of(glazed_car(Vector3.ZERO))
	# So that only the save can have broken it.
	other.glass_strength = 10.0
	watch_signals(other)
	assert_eq(other.load_state(deformer.save_state()), OK)
	await rig.run(0.05)
	assert_eq([other.get_glass_damage_at(LEFT), other.get_glass_damage_at(RIGHT)], [1.0, 0.0])
	assert_signal_counts(other, 0, 0)
	other.load_state(whole)
	assert_eq(other.get_glass_damage_at(LEFT), 0.0)


func test_a_handler_may_free_the_car():
	deformer.glass_cracked.connect(func(_point, _mesh): car.queue_free())
	deformer.glass_cracked.connect(func(_point, mesh): mesh.free())
	hit_door(HARD)
	await rig.run(0.05)
	assert_false(is_instance_valid(car))


func test_a_point_that_is_not_finite_is_refused():
	assert_eq(deformer.get_glass_damage_at(Vector3.INF), 0.0)
	assert_engine_error("local_point")
