extends "res://tests/support/branch_test.gd"

const MUD := CrushformDeformer.DIRT_MUD


func test_a_peer_applies_every_kind_of_event_and_raises_the_same_signals():
	await spawn()
	var car = server.body(0)
	var deformer = server.deformer()
	for call in [
		hit.bind(server),
		deformer.apply_crush.bind(car.to_global(Vector3.UP * 0.4), Vector3.DOWN),
		deformer.apply_scrape.bind(car.to_global(-World.DOOR), Vector3.BACK * 9.0, 0.2),
		deformer.apply_explosion.bind(car.to_global(World.TAIL * 1.3), 12.0, 4.0),
		deformer.add_dirt.bind(MUD, 0.4),
		deformer.repair,
		deformer.wash,
	]:
		var before = deformer.get_state_hash()
		call.call()
		assert_ne(deformer.get_state_hash(), before, str(call))
		await assert_in_step(client, str(call))
	for expected in [["dented", 2], ["scraped", 1], ["repaired", 1], ["washed", 1]]:
		assert_eq(client.heard(expected[0]), [expected[1]], expected[0])
	assert_eq(client.heard("state_replaced"), [0], "events alone did it")


func test_a_crash_is_announced_where_the_peer_shows_the_body_with_its_own_wall():
	for world in [server, client]:
		world.wall(0.5).name = "Wall"
	server.spawn(1, 12.0)
	await until(func(): return client.has_node("Car0"))
	client.body(0).position.x += 50.0
	await until(func(): return client.heard("dented") == [1])
	await server.run(0.5)
	await assert_in_step(client)
	var dents = World.dents(client.body(0))
	assert_eq(dents.size(), 1)
	assert_eq(dents[0].other, client.get_node("Wall"))
	assert_almost_eq(dents[0].depth, World.dents(server.body(0))[0].depth, 0.0001)
	assert_almost_eq(dents[0].point.x, 50.0, 1.0)


func test_calls_on_a_peer_that_is_not_the_authority_change_nothing():
	await spawn()
	var whole = server.deformer().save_state()
	hit(server)
	server.deformer().add_dirt(MUD, 0.4)
	await assert_in_step(client)
	var state = server.each("save_state")
	var copy = client.deformer()
	var point = client.body(0).to_global(World.DOOR)
	assert_false(copy.is_damage_authority())
	assert_eq(hit(client, 20.0), 0.0)
	assert_eq(copy.apply_explosion(point * 1.1, 20.0, 5.0), 0.0)
	copy.apply_crush(point + Vector3.LEFT * 0.4, Vector3.LEFT)
	copy.apply_scrape(point, Vector3.BACK * 9.0, 0.2)
	copy.add_dirt(MUD, 0.4)
	copy.repair()
	copy.wash()
	assert_eq(copy.load_state(whole), ERR_UNAUTHORIZED)
	assert_eq(client.body(0).get_node("Door").detach(), ERR_UNAUTHORIZED)
	assert_eq(client.each("save_state"), state)
	await server.run(0.3)
	assert_eq(server.each("save_state"), state)
	assert_eq(
		client.heard("repaired") + client.heard("washed") + client.heard("scraped"), [0, 0, 0]
	)


func test_a_peer_that_takes_itself_for_the_authority_changes_no_one_else():
	var other = await join()
	await spawn()
	hit(server)
	await assert_in_step(client)
	var state = server.each("save_state")
	client.body(0).set_multiplayer_authority(client.multiplayer.get_unique_id())
	assert_gt(client.batter(5), 0)
	await server.run(1.0)
	assert_eq(server.each("save_state"), state)
	assert_eq(other.each("save_state"), state)
	client.body(0).set_multiplayer_authority(1)
	await assert_in_step(client)


func test_a_load_on_the_authority_reaches_the_peers():
	await spawn()
	server.batter(5)
	var saved = server.deformer().save_state()
	server.batter(5)
	await assert_in_step(client)
	server.deformer().load_state(saved)
	await assert_in_step(client)
	assert_eq(client.deformer().save_state(), saved)


func test_a_body_that_spawns_late_on_a_client_catches_up_in_silence():
	client.add(1)
	server.add(1)
	server.add(0)
	await server.run(2.1)
	server.batter(10)
	await server.run(0.5)
	client.add(0)
	await assert_in_step(client)
	assert_eq(client.heard("dented")[0], 0)
	assert_eq(client.heard("state_replaced"), [1, 0])


func test_a_body_that_spawns_late_on_the_server_is_followed():
	server.add(1)
	client.add(1)
	client.add(0)
	await server.run(4.0)
	server.add(0)
	hit(server)
	await assert_in_step(client)


func test_a_mismatch_heals_by_itself():
	await spawn()
	hit(server)
	await intercept(0.1)
	assert_ne(client.each("get_state_hash"), server.each("get_state_hash"))
	await assert_in_step(client)


func test_a_peer_whose_profile_differs_shows_the_same_wreck_and_is_warned_once(
	edit = use_parameters([["max_displacement", 0.05], ["dents", false], ["dirt", false]])
):
	client.customise = func(car):
		World.deformer_of(car).profile = CrushformProfile.new()
		World.deformer_of(car).profile.set(edit[0], edit[1])
	await spawn()
	for i in 4:
		server.batter(2)
		await server.run(2.5)
		assert_eq(client.each("get_state_hash"), server.each("get_state_hash"))
	assert_engine_error("differs from that of peer 1")
	assert_eq(client.heard("dented"), server.heard("dented"))
	assert_eq(client.heard("state_replaced"), [0])


func test_a_profile_that_only_the_authority_has_decides_the_wreck_of_a_late_joiner():
	server.customise = func(car):
		var zone := CrushformZone.new()
		zone.box = AABB(Vector3(0.0, -1.0, -3.0), Vector3(1.0, 2.0, 6.0))
		zone.stiffness = 3.0
		World.deformer_of(car).profile = CrushformProfile.new()
		World.deformer_of(car).profile.cell_size = 0.2
		World.deformer_of(car).profile.zones = [zone]
	client.customise = server.customise
	await spawn()
	server.batter(5)
	await server.run(2.1)
	var late = await join()
	await assert_in_step(late)
	server.batter(10)
	await assert_in_step(late)
	await server.run(1.0)
	assert_engine_error("differs from that of peer 1")
	assert_eq(late.heard("state_replaced"), [1])


func test_a_server_with_no_mesh_data_leads_its_clients():
	# What a dedicated-server export leaves of a mesh.
	server.customise = func(car):
		for node in car.find_children("*", "MeshInstance3D", true, false):
			node.mesh = node.mesh.create_placeholder()
	await spawn()
	assert_gt(hit(server, 19.0), 0.4)
	await assert_in_step(client)
	assert_eq(client.body(0).get_node("Door").get_stage(), CrushformPart.STAGE_DETACHED)
	assert_eq(client.heard("dented"), [1])


func test_with_replicate_off_each_peer_keeps_its_own_damage():
	for world in [server, client]:
		world.customise = func(car): World.deformer_of(car).replicate = false
	await spawn()
	hit(server, 10.0, 0, -1.0)
	assert_gt(hit(client), 0.2)
	assert_eq(await intercept(0.5), 0)
	assert_eq(World.depth(client.body(0), -World.DOOR, Vector3.RIGHT), 0.0)


func test_a_handler_on_a_peer_may_free_the_body():
	server.add(0)
	var copy = client.add(0)
	await server.run(0.2)
	client.deformer().dented.connect(copy.queue_free.unbind(4))
	server.batter(5)
	await server.run(0.3)
	server.batter(5)
	await server.run(0.3)
	assert_false(is_instance_valid(copy))
	client.add(0)
	await assert_in_step(client)
