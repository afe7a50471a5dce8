extends "res://tests/support/branch_test.gd"
## What follows the dents does so on every peer.

const ZONE := AABB(Vector3(0.6, -0.3, -0.3), Vector3(0.4, 0.6, 0.6))


func fit_out(car: Node) -> void:
	var handle := CrushformAttachment.new()
	handle.name = "Handle"
	handle.position = World.DOOR
	car.add_child(handle)
	var zone := CrushformZone.new()
	zone.resource_name = "Door"
	zone.box = ZONE
	var deformer := World.deformer_of(car)
	deformer.deform_collision = true
	deformer.profile = CrushformProfile.new()
	deformer.profile.zones = [zone]
	watch_signals(deformer)


## How far the handle and the collision have been pushed in, and the door's damage.
func reading(world: World) -> Vector3:
	var car := world.body(0)
	var ray := PhysicsRayQueryParameters3D.create(car.to_global(World.DOOR * 2.0), car.position)
	var solid := car.to_local(car.get_world_3d().direct_space_state.intersect_ray(ray).position)
	return Vector3(
		World.DOOR.x - car.get_node("Handle").position.x,
		World.DOOR.x - solid.x,
		world.deformer().get_zone_damage("Door")
	)


func test_attachments_shapes_and_zones_follow_the_authority_and_its_repair():
	for world in [server, client]:
		world.customise = fit_out
	await spawn()
	var depth := hit(server, 14.0)
	await assert_in_step(client)
	await server.run(0.3)
	assert_almost_eq(reading(client).x, depth, 0.02)
	assert_almost_eq(reading(client).y, depth, 0.05)
	assert_almost_eq(reading(client), reading(server), Vector3.ONE * 0.001)
	assert_signal_emitted(client.deformer(), "zone_threshold_passed")
	server.deformer().repair()
	await assert_in_step(client)
	await server.run(0.3)
	assert_almost_eq(reading(client), Vector3.ZERO, Vector3.ONE * 0.001)


func test_a_bend_and_a_lost_wheel_reach_every_peer_and_a_late_joiner():
	var add_wheel := func(car):
		var wheel := MeshInstance3D.new()
		wheel.name = "Wheel"
		wheel.mesh = BoxMesh.new()
		wheel.mesh.size = Vector3(0.2, 0.66, 0.66)
		wheel.position = Vector3(0.8, -0.5, 0.6)
		car.add_child(wheel)
		World.deformer_of(car).breakable_wheels = true
	for world in [server, client]:
		world.customise = add_wheel
	await spawn()
	var car := server.body(0)
	server.deformer().apply_crash(car.to_global(Vector3(0.9, -0.2, 0.4)), -car.basis.x, 26.0)
	await assert_in_step(client)
	var late := await join(add_wheel)
	await assert_in_step(late)
	var tail := Vector3(0.0, 0.0, -2.0)
	assert_gt(server.deformer().get_displacement_at(tail).x, 0.05)
	for world in [client, late]:
		assert_eq(
			world.deformer().get_displacement_at(tail), server.deformer().get_displacement_at(tail)
		)
		assert_eq(world.deformer().get_parts()[-1].stage, CrushformPart.STAGE_DETACHED)
