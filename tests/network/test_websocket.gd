extends "res://tests/support/branch_test.gd"
## Wrecks that are larger than a WebSocket's buffers. An overflow logs an error, which fails a test.

const CARS := 4

var _wreck: PackedByteArray


func _init() -> void:
	uses_websocket = true


func make_fine(car: Node) -> void:
	World.deformer_of(car).profile = CrushformProfile.new()
	World.deformer_of(car).profile.cell_size = 0.08


func spawn_wrecks() -> void:
	for world in [server, client]:
		world.customise = make_fine
	server.spawn(CARS)
	server.park()
	await server.run(0.1)
	if _wreck.is_empty():
		server.deformer().add_dirt(CrushformDeformer.DIRT_MUD, 0.3)
		server.batter(60 * CARS)
		_wreck = server.deformer().save_state()
	assert_gt(_wreck.size(), WebSocketMultiplayerPeer.new().outbound_buffer_size)
	server.each("load_state", [_wreck])
	await server.run(2.1)


func test_a_late_joiner_gets_every_wreck_once_while_hits_go_on():
	await spawn_wrecks()
	var late = await join(make_fine)
	for i in 20:
		server.batter(CARS)
		await server.run(0.1)
	await assert_in_step(late)
	assert_eq(late.heard("state_replaced"), [1, 1, 1, 1])


func test_a_clients_wrecks_reach_a_late_joiner_through_the_server():
	await spawn_wrecks()
	await assert_in_step(client)
	var id = client.multiplayer.get_unique_id()
	server.hand_over(id)
	await server.run(2.1)
	var late = await join(
		func(car):
			make_fine(car)
			car.set_multiplayer_authority(id)
	)
	await assert_in_step(late)
	assert_gt(late.each("get_damage").min(), 0.0)


func test_a_joiner_that_takes_over_at_once_inherits_the_wrecks():
	await spawn_wrecks()
	var wrecks = server.each("get_state_hash")
	var late = await join(make_fine)
	await until(func(): return late.each("get_damage").size() == CARS)
	server.hand_over(late.multiplayer.get_unique_id())
	await assert_in_step(late)
	assert_eq(late.each("get_state_hash"), wrecks)
