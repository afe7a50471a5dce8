extends RefCounted
## Another Godot process with a world.gd in it. What it logs is judged as the test's own.

const World := preload("world.gd")
const PATIENCE_MSEC := 90_000

## Its multiplayer id.
var id := 1

var _listener := TCPServer.new()
var _control: StreamPeerTCP
var _process: int


func _init() -> void:
	_listener.listen(0, World.LOOPBACK)
	var arguments := [
		"--headless", "--no-header", "--path", ProjectSettings.globalize_path("res://")
	]
	arguments += ["--script", "res://tests/network/peer_main.gd", "--", _listener.get_local_port()]
	var godot := OS.get_environment("GODOT")
	_process = OS.create_process(godot if godot else OS.get_executable_path(), arguments)


## Whether the condition came true in time. The test's own frames stand still meanwhile.
static func until(condition: Callable) -> bool:
	var end := Time.get_ticks_msec() + PATIENCE_MSEC
	while not condition.call():
		if Time.get_ticks_msec() > end:
			return false
		OS.delay_msec(2)
	return true


## Calls a method of its world, and waits for the result.
func ask(method: String, arguments := []) -> Variant:
	if not _control and until(_listener.is_connection_available):
		_control = _listener.take_connection()
		_control.set_no_delay(true)
	_control.put_var([method, arguments])
	return _control.get_var()


func hashes() -> Array:
	return ask("each", ["get_state_hash"])


func stop() -> void:
	_listener.stop()
	if _control:
		_control.disconnect_from_host()
	if not until(func(): return not OS.is_process_running(_process)):
		OS.kill(_process)
