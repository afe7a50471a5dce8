extends "res://tests/support/effects_test.gd"


func test_a_crash_is_heard_once_and_louder_when_it_is_faster():
	rig.wall(3.0)
	var volumes := []
	for speed in [4.0, 10.0, 20.0]:
		var body := rig.car(Vector3.ZERO, Vector3.BACK * speed)
		var added := add_effects(body)
		await Rig.deformer_of(body).crashed
		await rig.run(0.1)
		assert_eq(added.find_children("ImpactSound*", "", false, false).size(), 1)
		var player: AudioStreamPlayer3D = added.get_node("ImpactSound")
		assert_gt(player.stream.get_length(), 0.2)
		volumes.append(player.volume_db)
		body.free()
	assert_gt(volumes[1], volumes[0] + 3.0)
	assert_gt(volumes[2], volumes[1] + 3.0)


func test_the_sound_of_a_crash_can_be_replaced_or_turned_off(is_on = use_parameters([true, false])):
	rig.wall(3.0)
	var body := rig.car(Vector3.ZERO, Vector3.BACK * 10.0)
	var added := add_effects(body)
	added.impact_sound = is_on
	added.impact_stream = AudioStreamGenerator.new()
	await rig.run(0.3)
	var streams := added.find_children("ImpactSound*", "", false, false).map(
		func(player): return player.stream
	)
	assert_eq(streams, [added.impact_stream] if is_on else [])
