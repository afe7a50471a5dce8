extends "res://tests/support/rig.gd"
## One peer's copy of a small game, in a process of its own or in a branch of the test's tree.
## Cars come from a MultiplayerSpawner, are frozen where they are copies, and go by their numbers.

const PartTest := preload("res://tests/support/part_test.gd")
const LOOPBACK := "127.0.0.1"
const ENET_HEADERS := 10
const SIGNALS := ["dented", "scraped", "repaired", "washed", "state_replaced"]

## Called with each new car, before it enters the tree.
var customise := func(_car): pass

var _spawner := MultiplayerSpawner.new()
var _peer: MultiplayerPeer
var _random := RandomNumberGenerator.new()


func _init() -> void:
	name = "World"
	_random.seed = 5
	_spawner.name = "Spawner"
	_spawner.spawn_path = ^".."
	_spawner.spawn_function = _make
	add_child(_spawner)


func _exit_tree() -> void:
	if _peer:
		_peer.close()
	multiplayer.multiplayer_peer = OfflineMultiplayerPeer.new()


## Returns the port.
func host() -> int:
	_open().create_server(0)
	multiplayer.multiplayer_peer = _peer
	return _peer.host.get_local_port()


## Returns this peer's id.
func join(port: int) -> int:
	_open().create_client(LOOPBACK, port)
	multiplayer.multiplayer_peer = _peer
	return _peer.get_unique_id()


## As `host`, with a WebSocket's default buffers.
func host_websocket() -> int:
	var finder := TCPServer.new()
	finder.listen(0, LOOPBACK)
	var port := finder.get_local_port()
	finder.stop()
	_peer = WebSocketMultiplayerPeer.new()
	_peer.create_server(port, LOOPBACK)
	multiplayer.multiplayer_peer = _peer
	return port


func join_websocket(port: int) -> void:
	_peer = WebSocketMultiplayerPeer.new()
	_peer.handshake_timeout = 120.0
	_peer.create_client("ws://%s:%d" % [LOOPBACK, port])
	multiplayer.multiplayer_peer = _peer


## Becomes the peer `id` of a mesh. Returns the peer, for the test to add its links to.
func join_mesh(id: int) -> ENetMultiplayerPeer:
	_peer = ENetMultiplayerPeer.new()
	_peer.create_mesh(id)
	multiplayer.multiplayer_peer = _peer
	return _peer


func peer_count() -> int:
	return multiplayer.get_peers().size()


## Throws away the packets that have come, and returns their size with ENet's headers. ENet's own
## count would include its pings, and what it sends again when the machine is busy.
func intercept() -> int:
	var bytes := 0
	_peer.poll()
	while _peer.get_available_packet_count() > 0:
		bytes += _peer.get_packet().size() + ENET_HEADERS
	return bytes


## On the server. The cars stand in a ring, and drive at its middle at `speed`.
func spawn(count: int, speed := 0.0) -> void:
	for number in count:
		_spawner.spawn([number, TAU * number / count, count * 0.5 + 2.0, speed])


## A car that is on this peer alone, until the others add theirs.
func add(number: int) -> RigidBody3D:
	add_child(_make([number, 0.0, 6.0 * number, 0.0]))
	return body(number)


func body(number: int) -> RigidBody3D:
	return get_node("Car%d" % number)


func deformer(number := 0) -> CrushformDeformer:
	return deformer_of(body(number))


## Calls a method of each car's deformer, and returns the results.
func each(method: String, arguments := []) -> Array:
	return _cars().map(func(one): return deformer_of(one).callv(method, arguments))


## How often each car has raised a signal.
func heard(signal_name: String) -> Array:
	return _cars().map(func(one): return one.get_meta("heard").count(signal_name))


## Random hits on each car in turn, with a scrape and a splash now and then. Returns the dents.
func batter(hits: int) -> int:
	var cars := _cars()
	var dented := 0
	for i in hits:
		var victim: Node3D = cars[i % cars.size()]
		var way := Vector3(_random.randfn(), _random.randfn(), _random.randfn()).normalized()
		var point := victim.to_global(way / way.abs()[way.abs().max_axis_index()] * CAR / 2.0)
		var target := deformer_of(victim)
		var speed := _random.randf_range(5.0, 14.0)
		dented += int(target.apply_impact(point, victim.global_basis * -way, speed) > 0.0)
		if i % 5 == 0:
			target.apply_scrape(point, victim.global_basis.z * speed, 0.1)
			target.splash_dirt(CrushformDeformer.DIRT_DUST, point, 0.8, 0.2)
	return dented


func park() -> void:
	for one in _cars():
		one.freeze = true


## Gives every car to a peer, here at once and on the others by RPC.
func hand_over(id: int) -> void:
	_give.rpc(id)


@rpc("any_peer", "call_local", "reliable")
func _give(id: int) -> void:
	for one in _cars():
		one.set_multiplayer_authority(id)


func _cars() -> Array:
	var cars := get_children().filter(func(child): return child.name.begins_with("Car"))
	cars.sort_custom(func(a, b): return a.name.naturalcasecmp_to(b.name) < 0)
	return cars


func _make(data: Array) -> RigidBody3D:
	var made := PartTest.build()
	made.name = "Car%d" % data[0]
	made.rotation.y = data[1]
	made.position = made.basis.z * -data[2]
	made.linear_velocity = made.basis.z * data[3]
	made.freeze = not multiplayer.is_server()
	made.set_meta("heard", [])
	for info in deformer_of(made).get_signal_list():
		if info.name in SIGNALS:
			var note: Callable = func(): made.get_meta("heard").append(info.name)
			deformer_of(made).connect(
				info.name, note.unbind(info.args.size()) if info.args else note
			)
	customise.call(made)
	return made


func _open() -> ENetMultiplayerPeer:
	_peer = ENetMultiplayerPeer.new()
	_peer.set_bind_ip(LOOPBACK)
	_peer.peer_connected.connect(_be_patient)
	return _peer


## A busy machine must not end the connection, nor make ENet send one packet at a time.
func _be_patient(id: int) -> void:
	_peer.get_peer(id).set_timeout(32, 120_000, 120_000)
	_peer.get_peer(id).throttle_configure(5000, 32, 0)
