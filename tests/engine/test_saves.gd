extends "res://tests/support/deformer_test.gd"

const MUD := CrushformDeformer.DIRT_MUD
const ROOF := Vector3(0.0, 0.6, 0.0)


func wreck() -> PackedByteArray:
	hit(car)
	deformer.apply_crush(car.to_global(ROOF + Vector3.DOWN * 0.2), Vector3.DOWN)
	deformer.apply_scrape(car.to_global(-Rig.DOOR), car.global_basis * Vector3.BACK * 9.0, 0.2)
	deformer.splash_dirt(MUD, car.to_global(Rig.TAIL), 1.0, 0.6)
	return deformer.save_state()


## What the queries say of each thing that wreck() does.
func readings(of: CrushformDeformer) -> Array:
	return [
		-of.get_displacement_at(Rig.DOOR).x,
		-of.get_displacement_at(ROOF).y,
		of.get_wear_at(-Rig.DOOR),
		of.get_scratch_at(-Rig.DOOR),
		absf(of.get_scratch_direction_at(-Rig.DOOR).z),
		of.get_dirt_at(Rig.TAIL, MUD),
	]


func assert_resampled(other: CrushformDeformer, bytes: PackedByteArray) -> void:
	assert_eq(other.load_state(bytes), OK)
	assert_ne(other.get_state_hash(), deformer.get_state_hash())
	var found = readings(other)
	for i in found.size():
		var wanted = readings(deformer)[i]
		assert_almost_eq(found[i], wanted, wanted * 0.2, "reading %d" % i)


func test_a_save_loads_exactly_into_a_body_that_stands_elsewhere():
	var bytes = wreck()
	var other = Rig.deformer_of(rig.car(Vector3(-400.0, 9.0, 3.0), Vector3.ZERO, -2.0))
	assert_eq(other.load_state(bytes), OK)
	assert_eq(other.get_state_hash(), deformer.get_state_hash())
	assert_eq(other.save_state(), bytes)
	assert_eq(readings(other), readings(deformer))
	assert_gt(readings(other).min(), 0.01)
	await rig.run(0.05)
	assert_eq(other.save_state(), bytes)


func test_an_undamaged_clean_body_saves_in_64_bytes():
	var whole = deformer.save_state()
	assert_lte(whole.size(), 64)
	assert_gt(wreck().size(), 64)
	deformer.repair()
	deformer.wash()
	assert_eq(deformer.save_state(), whole)


func test_a_load_replaces_the_state_and_ten_accumulate_nothing():
	var bytes = wreck()
	var counts = []
	for i in 10:
		hit(car, 20.0)
		deformer.add_dirt(MUD, 0.3)
		assert_eq(deformer.load_state(bytes), OK)
		await rig.run(0.02)
		assert_eq(deformer.load_state(bytes), OK)
		assert_eq(deformer.save_state(), bytes)
		counts.append(Performance.get_monitor(Performance.OBJECT_COUNT))
	assert_eq(counts[9], counts[1])


func test_a_loaded_body_takes_later_hits_as_the_saved_one_does():
	var other = rig.car(car.position + Vector3.UP * 8.0, Vector3.ZERO, 0.8)
	Rig.deformer_of(other).load_state(wreck())
	for body in [car, other]:
		hit(body, 14.0)
	assert_eq(Rig.deformer_of(other).get_state_hash(), deformer.get_state_hash())


func test_a_save_loads_before_the_body_is_in_the_tree():
	var bytes = wreck()
	var other = Rig.make_car(Rig.floating(1200.0))
	assert_eq(Rig.deformer_of(other).load_state(bytes), OK)
	rig.put(other, Vector3.ZERO)
	await rig.run(0.02)
	assert_eq(Rig.deformer_of(other).save_state(), bytes)


func test_a_save_is_resampled_to_another_cell_size():
	var other = Rig.deformer_of(rig.car())
	other.profile = CrushformProfile.new()
	other.profile.cell_size = 0.1
	assert_resampled(other, wreck())


func test_a_save_is_resampled_to_other_bounds():
	var other = Rig.deformer_of(rig.car())
	other.profile = CrushformProfile.new()
	other.profile.use_explicit_bounds = true
	other.profile.explicit_bounds = AABB(-Rig.CAR * 0.6, Rig.CAR * 1.2)
	assert_resampled(other, wreck())
	assert_true(other.get_lattice_bounds().is_equal_approx(other.profile.explicit_bounds))


func test_a_save_is_resampled_to_another_mesh():
	var body = rig.car()
	Rig.add_box_mesh(body, Vector3(1.0, 0.2, 0.6)).position = Rig.NOSE
	assert_resampled(Rig.deformer_of(body), wreck())


func test_bad_bytes_name_their_fault_and_change_nothing():
	var bytes = wreck()
	var flipped = bytes.duplicate()
	flipped[200] ^= 4
	var future = bytes.duplicate()
	future[2] += 1
	var huge = bytes.duplicate()
	huge.resize(20 << 20)
	watch_signals(deformer)
	for case in [
		[PackedByteArray(), "empty", ERR_INVALID_DATA],
		["[gd_scene]".to_utf8_buffer(), "not Crushform's", ERR_FILE_UNRECOGNIZED],
		[bytes.slice(0, -1), "truncated", ERR_FILE_CORRUPT],
		[flipped, "checksum", ERR_FILE_CORRUPT],
		[future, "version 2", ERR_FILE_UNRECOGNIZED],
		[huge, "too large", ERR_INVALID_DATA],
	]:
		assert_eq(deformer.load_state(case[0]), case[2], case[1])
		assert_engine_error(case[1])
		assert_eq(deformer.save_state(), bytes)
	assert_signal_not_emitted(deformer, "state_replaced")


func test_a_load_says_so_and_raises_no_signal_of_a_crash():
	var bytes = wreck()
	var other = Rig.deformer_of(rig.car())
	watch_signals(other)
	other.load_state(bytes)
	await rig.run(0.02)
	assert_signal_emit_count(other, "state_replaced", 1)
	assert_signal_emit_count(other, "damage_changed", 1)
	assert_signal_not_emitted(other, "dented")
	assert_signal_not_emitted(other, "scraped")


func test_events_as_bytes_rebuild_the_damage_and_its_signals():
	var other = Rig.deformer_of(rig.car())
	other.events_only = true
	other.load_state(deformer.save_state())
	var events = []
	deformer.event_applied.connect(events.append)
	watch_signals(other)
	wreck()
	deformer.repair()
	deformer.wash()
	deformer.apply_explosion(car.to_global(Rig.NOSE * 1.3), 12.0, 4.0)
	var bytes = wreck()
	for event in events:
		assert_lte(event.size(), 128)
		assert_eq(other.apply_event(event), OK)
	assert_eq(other.save_state(), bytes)
	for expected in [["dented", 3], ["scraped", 2], ["repaired", 1], ["washed", 1]]:
		assert_signal_emit_count(other, expected[0], expected[1])
	assert_almost_eq(Rig.dents(other.get_parent())[0].point, Rig.DOOR, Vector3.ONE * 0.001)


func test_an_event_is_refused_before_the_body_has_been_in_the_tree():
	var events = []
	deformer.event_applied.connect(events.append)
	wreck()
	var other = Rig.deformer_of(autofree(Rig.make_car(Rig.floating(1200.0))))
	assert_eq(other.apply_event(events[-1]), ERR_UNCONFIGURED)
	assert_engine_error("must first have been in the tree")


func test_a_body_that_only_follows_events_ignores_calls():
	deformer.events_only = true
	assert_eq(hit(car), 0.0)
	assert_lte(wreck().size(), 64)
	assert_false(deformer.is_damage_authority())


func test_a_state_is_not_an_event_nor_an_event_a_state():
	var events = []
	deformer.event_applied.connect(events.append)
	var bytes = wreck()
	assert_eq(deformer.apply_event(bytes), ERR_INVALID_DATA)
	assert_engine_error("is a state from save_state(), and not an event")
	assert_eq(deformer.load_state(events[0]), ERR_INVALID_DATA)
	assert_engine_error("is an event for apply_event(), and not a state")
	assert_eq(deformer.apply_event(events[0].slice(0, -1)), ERR_FILE_CORRUPT)
	assert_engine_error("truncated")
	assert_eq(deformer.save_state(), bytes)


func test_a_save_of_format_version_1_loads_as_it_was_stored():
	var folder = "res://tests/fixtures/saves/v1/"
	deformer.profile = CrushformProfile.new()
	deformer.profile.cell_size = 0.3
	assert_eq(deformer.load_state(FileAccess.get_file_as_bytes(folder + "wreck.bin")), OK)
	var stored = FileAccess.get_file_as_string(folder + "wreck.txt")
	assert_string_contains(stored, "hash %d" % deformer.get_state_hash())


func test_a_save_of_a_far_smaller_or_larger_body_is_harmless(size = use_parameters([0.002, 900.0])):
	var odd = rig.put(StaticBody3D.new(), Vector3.ZERO)
	Rig.add_box_mesh(odd, Vector3.ONE * size)
	var source = Rig.add_deformer(odd)
	source.profile = CrushformProfile.new()
	source.profile.lattice_margin = 0.0
	source.apply_crush(Vector3.ZERO, Vector3.DOWN)
	assert_gt(source.get_damage(), 0.0)
	for keeps_the_lattice in [true, false]:
		var other = Rig.deformer_of(rig.car(Vector3.UP * (3.0 if keeps_the_lattice else 9.0)))
		other.events_only = keeps_the_lattice
		assert_eq(other.load_state(source.save_state()), OK)
		await rig.run(0.05)
		assert_eq(other.get_state_hash() == source.get_state_hash(), keeps_the_lattice)
		assert_eq(source.load_state(other.save_state()), OK)
