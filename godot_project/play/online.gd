extends Node
## Shares the yard over ENet. The host moves every car; guests send controls and are sent poses.
##
## A guest's cars roll on between poses. They are not frozen, which would stop their wheels.
## Nothing here is about damage: each deformer finds the multiplayer peer by itself.

## How things stand, for the screen.
signal told(text: String)
## This player now drives `car`.
signal seated(car: Car)
## On the host: the guest who drives `car` has pressed the key of an input action.
signal asked(action: StringName, car: Car)

const Car := preload("../vehicles/car.gd")
const Fleet := preload("fleet.gd")
const Press := preload("../stage/press.gd")

const ADDRESS := "127.0.0.1"
const PORT := 24680
## The poses of this many more cars still fit one packet.
const MOST_GUESTS := 7
const JOIN_SECONDS := 5.0
## The share of the way to each new pose that a guest's copy of a car goes.
const FOLLOW := 0.5
## A copy that is further behind than this, in metres, was put somewhere else, and jumps there.
const JUMP := 3.0

var address := ADDRESS
## 0 lets the host take any free port, and is then replaced by that.
var port := PORT

var _fleet: Fleet
var _press: Press
var _peer: ENetMultiplayerPeer
var _is_guest := false
var _spawner := MultiplayerSpawner.new()
var _patience := Timer.new()
## By peer.
var _guests: Dictionary[int, Car] = {}


func _init(fleet: Fleet, press: Press) -> void:
	name = "Online"
	_fleet = fleet
	_press = press
	_spawner.name = "Spawner"
	_spawner.spawn_path = "../../" + fleet.name
	_spawner.spawn_function = _create_guest
	add_child(_spawner)
	_patience.one_shot = true
	_patience.timeout.connect(_give_up)
	add_child(_patience)


func _ready() -> void:
	multiplayer.peer_connected.connect(_on_peer_connected)
	multiplayer.peer_disconnected.connect(_on_peer_disconnected)
	multiplayer.connected_to_server.connect(_on_connected)
	multiplayer.connection_failed.connect(_give_up, CONNECT_DEFERRED)
	multiplayer.server_disconnected.connect(leave.bind("The host has left."), CONNECT_DEFERRED)


func _exit_tree() -> void:
	_disconnect()


func _physics_process(_delta: float) -> void:
	if not _is_guest and not _guests.is_empty():
		var poses: Dictionary[StringName, PackedVector3Array] = {}
		for car in _fleet.cars():
			var controls := Vector3(car.throttle, car.steer, float(car.handbrake))
			var motion := [car.linear_velocity, car.angular_velocity, controls]
			poses[car.name] = PackedVector3Array([car.position, car.rotation] + motion)
		_take_poses.rpc(poses, _press.height)


func is_active() -> bool:
	return _peer != null


## True from the call of `join`, before there is a connection.
func is_guest() -> bool:
	return _is_guest


func host() -> Error:
	var peer := ENetMultiplayerPeer.new()
	if not address.is_valid_ip_address():
		told.emit("Cannot host on %s: give one of this machine's IP addresses." % address)
		return ERR_INVALID_PARAMETER
	peer.set_bind_ip(address)
	var result := peer.create_server(port, MOST_GUESTS)
	if result != OK:
		told.emit("Cannot host on %s. Is it in use, or another machine's?" % _place())
		return result
	port = peer.host.get_local_port()
	_connect(peer)
	_tell_guests()
	return OK


func join() -> Error:
	var peer := ENetMultiplayerPeer.new()
	var result := peer.create_client(address, port)
	if result != OK:
		told.emit("Cannot join %s: %s." % [_place(), error_string(result)])
		return result
	_connect(peer)
	_set_guest(true)
	_patience.start(JOIN_SECONDS)
	told.emit("Joining %s…" % _place())
	return OK


## Goes on alone, with the cars as they are.
func leave(reason := "Playing alone.") -> void:
	if not is_active():
		return
	if _is_guest:
		seated.emit(_fleet.first)
	_disconnect()
	_patience.stop()
	for peer: int in _guests.keys():
		_remove_guest(peer)
	if _is_guest:
		_set_guest(false)
	told.emit(reason)


## For a guest: `pedals` is the throttle and the steering.
func send_controls(pedals: Vector2, handbrake: bool) -> void:
	if _is_connected():
		_take_controls.rpc_id(1, pedals, handbrake)


## For a guest.
func ask(action: StringName) -> void:
	if _is_connected():
		_take_request.rpc_id(1, action)


@rpc("any_peer", "unreliable_ordered")
func _take_controls(pedals: Vector2, handbrake: bool) -> void:
	var car: Car = _guests.get(multiplayer.get_remote_sender_id())
	if car and not _is_guest and pedals.is_finite():
		car.throttle = clampf(pedals.x, -1.0, 1.0)
		car.steer = clampf(pedals.y, -1.0, 1.0)
		car.handbrake = handbrake


@rpc("any_peer", "reliable")
func _take_request(action: StringName) -> void:
	var car: Car = _guests.get(multiplayer.get_remote_sender_id())
	if car and not _is_guest:
		asked.emit(action, car)


@rpc("authority", "unreliable_ordered")
func _take_poses(poses: Dictionary, press_height: float) -> void:
	_press.height = press_height
	for car in _fleet.cars():
		var pose: PackedVector3Array = poses.get(car.name, PackedVector3Array())
		if pose.size() == 5:
			var target := Transform3D(Basis.from_euler(pose[1]), pose[0])
			var is_near := car.position.distance_to(target.origin) < JUMP
			car.place(
				car.transform.interpolate_with(target, FOLLOW) if is_near else target, pose[2]
			)
			car.angular_velocity = pose[3]
			car.throttle = pose[4].x
			car.steer = pose[4].y
			car.handbrake = pose[4].z > 0.0


## `who` is the peer and its seat.
func _create_guest(who: Vector2i) -> Car:
	var car := _fleet.create_guest(who.y)
	car.set_meta(&"seat", who.y)
	_guests[who.x] = car
	if who.x == multiplayer.get_unique_id():
		car.ready.connect(seated.emit.bind(car))
		# The host takes the car away before it says that it has gone.
		car.tree_exiting.connect(seated.emit.bind(_fleet.first))
	car.tree_exited.connect(func() -> void: _guests.erase(who.x))
	return car


func _remove_guest(peer: int) -> void:
	var car: Car = _guests.get(peer)
	if car:
		_fleet.remove_child(car)
		car.queue_free()


func _on_peer_connected(peer: int) -> void:
	if is_active() and not _is_guest:
		var taken := _guests.values().map(func(car: Car) -> int: return car.get_meta(&"seat"))
		var seat := 1
		while seat in taken:
			seat += 1
		_spawner.spawn(Vector2i(peer, seat))
		_tell_guests()


func _on_peer_disconnected(peer: int) -> void:
	if is_active() and not _is_guest:
		_remove_guest(peer)
		_tell_guests()


func _on_connected() -> void:
	_patience.stop()
	told.emit("Joined %s." % _place())


func _give_up() -> void:
	leave("Nobody is hosting on %s, or the yard is full." % _place())


func _tell_guests() -> void:
	told.emit("Hosting on %s. Guests: %d." % [_place(), _guests.size()])


func _set_guest(value: bool) -> void:
	_is_guest = value
	_press.is_automatic = not value
	_press.stop()
	for car in _fleet.cars():
		car.park()


func _connect(peer: ENetMultiplayerPeer) -> void:
	_peer = peer
	multiplayer.multiplayer_peer = peer


func _disconnect() -> void:
	if _peer:
		_peer.close()
		_peer = null
		multiplayer.multiplayer_peer = OfflineMultiplayerPeer.new()


func _is_connected() -> bool:
	return is_active() and _peer.get_connection_status() == MultiplayerPeer.CONNECTION_CONNECTED


func _place() -> String:
	return "%s:%d" % [address, port]
