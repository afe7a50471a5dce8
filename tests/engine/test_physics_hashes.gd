extends "res://tests/support/wreck_test.gd"
## The `no-threads` tier compares what these tests print with threads and without.

const SAVES := "res://tests/fixtures/saves/v2/"
## It must be the same on every platform.
const PINNED := -8073834526207541787


func test_stored_events_on_a_stored_wreck_give_the_pinned_hash():
	var deformer := Rig.deformer_of(rig.car())
	deformer.events_only = true
	deformer.profile = CrushformProfile.new()
	assert_eq(deformer.load_state(FileAccess.get_file_as_bytes(SAVES + "wreck.bin")), OK)
	for line in FileAccess.get_file_as_string(SAVES + "events.txt").split("\n", false):
		assert_eq(deformer.apply_event(line.get_slice(" ", 0).hex_decode()), OK, line)
	gut.p("Hash of the events: %d" % deformer.get_state_hash())
	assert_eq(deformer.get_state_hash(), PINNED)


func test_every_car_of_a_pile_up_is_damaged(crushes = use_parameters([true, false])):
	var deformers := []
	for i in 8:
		var yaw := TAU * i / 8
		var inward := Vector3.BACK.rotated(Vector3.UP, yaw)
		deformers.append(Rig.deformer_of(rig.car(inward * -(6.0 + i % 3), inward * 16.0, yaw)))
		deformers[i].deform_collision = crushes
	await rig.run(0.8)
	for deformer in deformers:
		assert_gt(deformer.get_damage(), 0.005)
		gut.p("Hash of a car: %d" % deformer.get_state_hash())
		deformer.get_parent().free()
