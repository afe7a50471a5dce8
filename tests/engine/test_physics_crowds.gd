extends "res://tests/support/pulse_test.gd"
## Among many wrecks, a car does less only where nobody can tell.

const CROWD := 30


func before_each():
	await fresh_rig(PLAIN)


func add_crowd():
	for index in CROWD:
		var wreck := rig.car(Vector3(100.0 + 4.0 * index, 0.0, 0.0))
		wreck.freeze = true
		Rig.deformer_of(wreck).apply_impact(wreck.to_global(Rig.NOSE), Vector3.FORWARD, 8.0)
	await rig.run(0.5)


func look_at_the_origin(is_towards: bool) -> Camera3D:
	var camera := rig.put(
		Camera3D.new(), Vector3.BACK * 30.0, Vector3.ZERO, PI * int(not is_towards)
	)
	camera.fov = 30.0
	camera.make_current()
	return camera


func uploaded() -> int:
	return Crushform.get_totals().uploaded_bytes


func test_an_unseen_car_uploads_only_the_end_of_an_ease():
	await add_crowd()
	var bytes := []
	for is_seen in [false, true]:
		var car := rig.car(Vector3.UP * 3.0 * int(is_seen))
		var deformer := Rig.deformer_of(car)
		deformer.ease_time = 0.1
		look_at_the_origin(is_seen)
		deformer.apply_impact(car.to_global(Rig.TAIL), Vector3.BACK, 8.0)
		await rig.run(0.3)
		var before := uploaded()
		deformer.apply_impact(car.to_global(Rig.NOSE), Vector3.FORWARD, 12.0)
		await rig.run(0.3)
		bytes.append(uploaded() - before)
	assert_gt(bytes[0], 0)
	assert_eq(bytes[1], 6 * bytes[0])


func test_what_rides_on_an_unseen_car_follows_its_crash_as_on_a_seen_one():
	await add_crowd()
	rig.wall(Rig.NOSE.z + 1.0)
	var paths := []
	var bytes := []
	for is_seen in [false, true]:
		look_at_the_origin(is_seen)
		var car := rig.car()
		var nose := marker(car, Rig.NOSE)
		Rig.deformer_of(car).ease_time = 0.1
		var motion := await send(car, Vector3.BACK * 15.0)
		var before := uploaded()
		paths.append([])
		for frame in 40:
			await rig.run(0.0)
			paths[-1].append(nose.position.z)
		bytes.append(uploaded() - before)
		assert_almost_eq(nose.global_position, metal(car, Rig.NOSE), Vector3.ONE * 0.001)
		motion.free()
		car.free()
	assert_lt(paths[0][-1], Rig.NOSE.z - 0.3)
	for frame in 40:
		assert_almost_eq(paths[0][frame], paths[1][frame], 0.02, "frame %d" % frame)
	assert_between(bytes[0], 1, bytes[1] / 3)


func test_the_pieces_of_wrecks_do_not_hide_a_wall_from_a_car_that_passes_them():
	for side in [-1.0, 1.0]:
		var wreck := rig.car(Vector3(side * (Rig.CAR.x + 0.2), 0.0, 2.5))
		for z in [-1.5, 0.0, 1.5]:
			var door := wreck.to_global(Vector3(-side * Rig.CAR.x / 2.0, 0.0, z))
			Rig.deformer_of(wreck).apply_impact(door, Vector3.RIGHT * side, 9.0)
		await rig.run(0.5)
		assert_gt(PhysicsServer3D.body_get_shape_count(wreck.get_rid()), 8)
	rig.wall(Rig.NOSE.z + 3.0)
	var motion := await send(rig.car(), Vector3.BACK * 15.0)
	await rig.run(0.6)
	assert_between(motion.peak_g, 15.0, 50.0)
