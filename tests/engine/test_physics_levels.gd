extends "res://tests/support/crash_test.gd"
## Crashes as games really have them: on a floor, among modular scenery, with pauses and respawns.


## A car that slides on a floor under gravity.
func grounded_car(velocity: Vector3) -> RigidBody3D:
	var car := rig.car(Vector3.ZERO, velocity)
	car.gravity_scale = 1.0
	car.physics_material_override = PhysicsMaterial.new()
	car.physics_material_override.friction = 0.05
	return car


func test_a_wall_of_many_bodies_dents_as_one(setup = use_parameters(SETUPS)):
	for width in [4.0, 0.5]:
		await fresh_rig(setup)
		for piece in range(-4, 4):
			rig.fixed(
				Rig.box_shape(Vector3(width, 4.0, 2.0)),
				Vector3((piece + 0.5) * width, 0.0, ahead + 1.0)
			)
		var car := rig.car(Vector3.ZERO, Vector3.BACK * 15.0)
		await rig.run(0.5)
		assert_wall_dent(car, "pieces of %s m" % width)


func test_the_floor_takes_no_share_of_a_crash_into_a_low_wall(setup = use_parameters(SETUPS)):
	await fresh_rig(setup)
	rig.ground(-0.6)
	var wall := rig.fixed(Rig.box_shape(Vector3(8.0, 0.5, 2.0)), Vector3(0.0, -0.35, ahead + 1.0))
	var car := grounded_car(Vector3.BACK * 15.0)
	await rig.run(0.15)
	assert_eq(Rig.dents(car).map(func(dent): return dent.other), [wall])


func test_a_ball_dents_a_car_that_stands_on_a_floor(setup = use_parameters(SETUPS)):
	for step in 8:
		await fresh_rig(setup)
		rig.ground(-0.6)
		var car := grounded_car(Vector3.ZERO)
		await rig.run(0.1)
		var ball := SphereShape3D.new()
		ball.radius = 0.11
		rig.loose(ball, 5.0, Rig.DOOR + Vector3.RIGHT * (1.0 + step / 16.0), Vector3.LEFT * 30.0)
		await rig.run(0.2)
		assert_between(Rig.depth(car, Rig.DOOR, Vector3.LEFT), 0.01, 0.1, "step %s" % step)


func test_the_seams_of_a_tiled_floor_leave_no_dent(setup = use_parameters(SETUPS)):
	await fresh_rig(setup)
	for tile in 12:
		rig.fixed(Rig.box_shape(Vector3(30.0, 1.0, 4.0)), Vector3(0.0, -1.1, tile * 4.0))
	var car := grounded_car(Vector3.BACK * 20.0)
	await rig.run(1.5)
	assert_gt(car.position.z, 4.0, "it crossed a seam")
	assert_lt(Rig.nose_depth(car), 0.03)


func test_a_deferred_respawn_leaves_no_dent(setup = use_parameters(SETUPS)):
	await fresh_rig(setup)
	rig.ground(-0.59)
	var car := rig.car(Vector3.UP * 30.0, Vector3.DOWN * 15.0)
	await rig.run(0.1)
	await get_tree().physics_frame
	car.set_deferred("position", Vector3.ZERO)
	car.set_deferred("linear_velocity", Vector3.ZERO)
	await rig.run(0.3)
	assert_almost_eq(car.position.y, 0.0, 0.05)
	assert_whole(car, "respawned")


func test_a_pause_at_any_tick_loses_no_crash():
	for ticks in range(3, 8):
		await fresh_rig(SETUPS[0])
		rig.process_mode = Node.PROCESS_MODE_PAUSABLE
		rig.wall(ahead)
		var car := rig.car(Vector3.ZERO, Vector3.BACK * 15.0)
		await rig.run(ticks / 60.0)
		get_tree().paused = true
		await rig.run(0.2)
		get_tree().paused = false
		await rig.run(0.3)
		assert_wall_dent(car, "paused after %s ticks" % ticks)


func test_a_body_pooled_in_mid_crash_does_not_announce_it_later():
	await fresh_rig(SETUPS[0])
	rig.wall(ahead)
	var car := rig.car(Vector3.ZERO, Vector3.BACK * 15.0)
	while Rig.nose_depth(car) == 0.0:
		await get_tree().process_frame
	rig.remove_child(car)
	Rig.deformer_of(car).repair()
	rig.put(car, Vector3.FORWARD * 20.0)
	await rig.run(0.3)
	assert_whole(car, "respawned")


func test_debris_that_cannot_push_the_car_cannot_dent_it():
	await fresh_rig(SETUPS[0])
	var debris := rig.loose(Rig.box_shape(Rig.CAR), 1200.0, Vector3.BACK * (ahead + Rig.NOSE.z))
	debris.collision_layer = 2
	var car := rig.car(Vector3.ZERO, Vector3.BACK * 15.0)
	await rig.run(0.3)
	assert_gt(debris.linear_velocity.z, 10.0, "it was hit")
	assert_whole(car, "one way")
