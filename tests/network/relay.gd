extends RefCounted
## Stands between one client and a server on loopback, on a thread of its own. It drops a share of
## the packets, and delays each of the rest by a random time, which also reorders them.

const World := preload("world.gd")
const LONGEST_DELAY_MSEC := 80
const SHORTEST_DELAY_MSEC := 20

var passed := 0
var dropped := 0

var _to_client := PacketPeerUDP.new()
var _to_server := PacketPeerUDP.new()
var _loss: float
var _held := []
var _random := RandomNumberGenerator.new()
var _thread := Thread.new()
var _is_running := true


func _init(server_port: int, loss: float) -> void:
	_loss = loss
	_random.seed = 1
	for socket in [_to_client, _to_server]:
		socket.bind(0, World.LOOPBACK, 1 << 20)
	_to_server.set_dest_address(World.LOOPBACK, server_port)
	_thread.start(_run)


func port() -> int:
	return _to_client.get_local_port()


func stop() -> void:
	_is_running = false
	_thread.wait_to_finish()


func _run() -> void:
	while _is_running:
		_take(_to_client, _to_server)
		_take(_to_server, _to_client)
		var now := Time.get_ticks_msec()
		for packet in _held.filter(func(held): return held.due <= now):
			packet.socket.put_packet(packet.bytes)
			passed += 1
		_held = _held.filter(func(held): return held.due > now)
		OS.delay_msec(2)


func _take(from: PacketPeerUDP, onward: PacketPeerUDP) -> void:
	while from.get_available_packet_count() > 0:
		var bytes := from.get_packet()
		if from == _to_client:
			from.set_dest_address(World.LOOPBACK, from.get_packet_port())
		if _random.randf() < _loss:
			dropped += 1
		else:
			var delay := _random.randi_range(SHORTEST_DELAY_MSEC, LONGEST_DELAY_MSEC)
			_held.append({socket = onward, bytes = bytes, due = Time.get_ticks_msec() + delay})
