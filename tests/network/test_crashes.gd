extends "res://tests/support/branch_test.gd"
## A crash of a car that two peers both simulate.

const Rig := preload("res://tests/support/rig.gd")


func test_each_peer_feels_the_pulse_and_only_the_authority_dents():
	await spawn()
	var speeds := {server: [], client: []}
	var worst_g := {server: 0.0, client: 0.0}
	for world in [server, client]:
		var car: RigidBody3D = world.body(0)
		var wall := StaticBody3D.new()
		wall.name = "Wall"
		Rig.add_shape(wall, Rig.box_shape(Vector3(9.0, 9.0, 2.0)))
		wall.position = car.position + Vector3.BACK * 6.0
		world.add_child(wall)
		car.freeze = false
		car.gravity_scale = 0.0
		world.deformer().crashed.connect(
			func(_point, _way, speed, other): speeds[world].append([roundi(speed), other == wall])
		)
	await server.run(0.1)
	var last := {}
	for world in [server, client]:
		world.body(0).linear_velocity = Vector3.BACK * 15.2
		last[world] = 15.2
	for tick in 40:
		await get_tree().physics_frame
		for world in last:
			var now: float = world.body(0).linear_velocity.z
			worst_g[world] = maxf(worst_g[world], (last[world] - now) * 60.0 / 9.81)
			last[world] = now
	await assert_in_step(client)
	assert_gt(client.deformer().get_damage(), 0.1)
	assert_between(worst_g[server], 20.0, 50.0)
	assert_almost_eq(worst_g[client], worst_g[server], 1.0)
	assert_eq(speeds.values(), [[[15, true]], [[15, true]]])
