extends GutTest
## The base of the tests whose peers are branches of one tree, each with its own MultiplayerAPI and
## physics world, joined on loopback. Time is simulated, so a wait of seconds is quick.

const World := preload("res://tests/network/world.gd")

var server: World
var client: World
var uses_websocket := false

var _port: int
var _branches := []


func before_each():
	server = _branch()
	_port = server.host_websocket() if uses_websocket else server.host()
	client = await join()


func after_each():
	for branch in _branches:
		var path = branch.get_path()
		branch.free()
		get_tree().set_multiplayer(null, path)
	_branches.clear()


func join(customise := Callable()) -> World:
	var world := _branch()
	if customise:
		world.customise = customise
	if uses_websocket:
		world.join_websocket(_port)
	else:
		world.join(_port)
	await until(func(): return world.peer_count() == _branches.size() - 1)
	return world


## Peers that are each linked to every other, with no server.
func mesh(ids: Array) -> Array:
	var worlds := ids.map(func(_id): return _branch())
	var peers := range(ids.size()).map(func(i): return worlds[i].join_mesh(ids[i]))
	for i in ids.size():
		for j in i:
			var ends := [ENetConnection.new(), ENetConnection.new()]
			for end in ends:
				end.create_host_bound(World.LOOPBACK, 0, 1)
			ends[0].connect_to_host(World.LOOPBACK, ends[1].get_local_port())
			var is_linked := func(end):
				end.service()
				return end.get_peers().any(
					func(peer): return peer.get_state() == ENetPacketPeer.STATE_CONNECTED
				)
			await until(func(): return ends.map(is_linked) == [true, true])
			peers[i].add_mesh_peer(ids[j], ends[0])
			peers[j].add_mesh_peer(ids[i], ends[1])
	await until(func(): return worlds.all(func(one): return one.peer_count() == ids.size() - 1))
	return worlds


## Whether the condition came true within half a simulated minute.
func until(condition: Callable) -> bool:
	for i in 1800:
		if condition.call():
			return true
		OS.delay_usec(200)
		await get_tree().process_frame
	return false


func assert_in_step(world: World, what := "") -> void:
	await until(func(): return world.each("save_state") == server.each("save_state"))
	assert_eq(world.each("get_state_hash"), server.each("get_state_hash"), what)
	assert_eq(world.each("get_lattice_bounds"), server.each("get_lattice_bounds"), what)


## Loses all that the server and the client send for a time, and returns its size in bytes.
func intercept(seconds: float) -> int:
	var bytes := 0
	get_tree().multiplayer_poll = false
	for i in roundi(seconds * 60.0):
		await get_tree().process_frame
		bytes += server.intercept() + client.intercept()
	get_tree().multiplayer_poll = true
	return bytes


## Spawns a car, and waits until the peers have agreed on it.
func spawn() -> void:
	server.spawn(1)
	await until(func(): return client.has_node("Car0"))
	await server.run(0.2)


func hit(world: World, speed := 10.0, number := 0, side := 1.0) -> float:
	var car := world.body(number)
	var inward := car.global_basis * Vector3.LEFT * side
	return world.deformer(number).apply_impact(car.to_global(World.DOOR * side), inward, speed)


func _branch() -> World:
	var branch := SubViewport.new()
	branch.name = "Peer%d" % _branches.size()
	branch.own_world_3d = true
	add_child(branch)
	_branches.append(branch)
	get_tree().set_multiplayer(SceneMultiplayer.new(), branch.get_path())
	var world := World.new()
	branch.add_child(world)
	return world
