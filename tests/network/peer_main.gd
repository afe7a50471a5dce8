extends SceneTree
## The main loop of a peer's process. It does what the test asks over TCP, and ends with the test.

const World := preload("world.gd")

var _world: World
var _control := StreamPeerTCP.new()


func _initialize() -> void:
	Engine.max_fps = 60
	# Debris would go on marking the cars after a test's last hit.
	ProjectSettings.set_setting("crushform/max_debris", 0)
	_control.connect_to_host(World.LOOPBACK, int(OS.get_cmdline_user_args()[0]))


func _process(_delta: float) -> bool:
	_control.poll()
	var status := _control.get_status()
	if status == StreamPeerTCP.STATUS_CONNECTED and _control.get_available_bytes() > 0:
		var request: Array = _control.get_var()
		_control.put_var((self if request[0] == "reset" else _world).callv(request[0], request[1]))
	return status not in [StreamPeerTCP.STATUS_CONNECTING, StreamPeerTCP.STATUS_CONNECTED]


## Goes offline, in an empty world.
func reset() -> void:
	if _world:
		_world.free()
	_world = World.new()
	root.add_child(_world)
