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
