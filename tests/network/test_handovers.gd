extends "res://tests/support/branch_test.gd"
## A new authority's hits reach every peer at once, however the peers learn of it.

const ORDERS := [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]]


func assert_soon_in_step(worlds: Array, what := "") -> void:
	await server.run(0.5)
	for world in worlds.slice(1):
		assert_eq(world.each("get_state_hash"), worlds[0].each("get_state_hash"), what)


func test_a_bystander_sees_the_new_owners_first_hit(order = use_parameters(ORDERS)):
	var worlds = [server, client, await join()]
	await spawn()
	hit(server, 5.0)
	await server.run(3.0)
	# To a client, on to the other, and back to the server.
	for step in [[1, 3], [2, 1], [0, 3], [2, 70]]:
		var heir = worlds[step[0]]
		for place in order:
			worlds[place].body(0).set_multiplayer_authority(heir.multiplayer.get_unique_id())
			await wait_process_frames(step[1])
		var heard = worlds.map(func(world): return world.heard("dented")[0] + 1)
		assert_gt(hit(heir, 6.0), 0.0)
		await assert_soon_in_step(worlds, str(step))
		assert_eq(worlds.map(func(world): return world.heard("dented")[0]), heard, str(step))


func test_a_mesh_with_no_peer_1_starts_at_once_and_hands_its_wrecks_on():
	var worlds = await mesh([5, 6, 7])
	for world in worlds:
		world.customise = func(car): car.set_multiplayer_authority(5)
	worlds[0].add(0)
	assert_gt(hit(worlds[0]), 0.2)
	for world in worlds.slice(1):
		world.add(0)
	await assert_soon_in_step(worlds)
	var wreck = worlds[0].each("get_state_hash")

	# The next owner has only just got the body.
	worlds[1].body(0).free()
	worlds[1].add(0)
	get_tree().multiplayer_poll = false
	await wait_process_frames(1)
	get_tree().multiplayer_poll = true
	assert_ne(worlds[1].each("get_state_hash"), wreck)
	for world in worlds:
		world.body(0).set_multiplayer_authority(6)
	await assert_soon_in_step(worlds)
	assert_eq(worlds[1].each("get_state_hash"), wreck)
	assert_gt(hit(worlds[1], 10.0, 0, -1.0), 0.2)
	await assert_soon_in_step(worlds)
