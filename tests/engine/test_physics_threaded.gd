extends "res://tests/support/pulse_test.gd"
## Crashes while the physics engine runs on a thread of its own.


func test_a_wall_gives_the_same_pulse(setup = use_parameters(SETUPS)):
	assert_true(ProjectSettings.get_setting("physics/3d/run_on_separate_thread"))
	for kind in ["box", "triangles"]:
		await fresh_rig(setup)
		rig.wall(ahead + 6.0, kind)
		var motion := await send(rig.car(), Vector3.BACK * 15.0)
		await rig.run(0.9)
		assert_wall_pulse(motion, ahead + 6.0 - Rig.NOSE.z, kind)
		assert_between(motion.rebound(), 0.1, 0.2, kind)


func test_two_cars_keep_their_momentum_and_get_their_shapes_back():
	await fresh_rig(PLAIN)
	var cars := [rig.car(), rig.car(Vector3(0.6, 0.0, 7.0), Vector3.ZERO, PI)]
	var motion := await send(cars[0], Vector3.BACK * 25.0)
	await rig.run(0.6)
	assert_almost_eq(momentum(cars), Vector3.BACK * 30000.0, Vector3.ONE * 300.0)
	assert_between(motion.peak_g, 10.0, 50.0)
	for car in cars:
		assert_gt(Rig.worst(car), 0.25)
		Rig.deformer_of(car).repair()
	await rig.run(0.1)
	for car in cars:
		assert_eq(PhysicsServer3D.body_get_shape_count(car.get_rid()), 1)
