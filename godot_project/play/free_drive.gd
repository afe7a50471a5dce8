extends Node3D
## The player's car, and a yard of things to drive it into. Add it to a stage.

const Car := preload("../vehicles/car.gd")
const ChaseCamera := preload("chase_camera.gd")
const Controls := preload("controls.gd")
const Fleet := preload("fleet.gd")
const Garage := preload("../vehicles/garage.gd")
const Hud := preload("hud.gd")
const Online := preload("online.gd")
const Saves := preload("saves.gd")
const Yard := preload("yard.gd")

## The actions that change the yard for everyone. A guest asks the host for these.
const SHARED: Array[StringName] = [&"reset", &"repair", &"wash", &"crash_pair", &"press"]
const OWN: Array[StringName] = [&"host", &"join", &"show_zones", &"change_car", &"save", &"load"]

var player: Car
var fleet: Fleet
var yard := Yard.new()
var online: Online
var hud := Hud.new()
var save_file := Saves.FILE

var _camera: ChaseCamera


func _init(garage: Garage, parked_garage: Garage) -> void:
	name = "FreeDrive"
	Controls.register()
	fleet = Fleet.new(garage, parked_garage)
	online = Online.new(fleet, yard.press)
	online.told.connect(hud.say)
	online.seated.connect(_take_seat)
	online.asked.connect(_change_yard)
	_camera = ChaseCamera.new(fleet.first)
	for part: Node in [fleet, yard, _camera, hud, online]:
		add_child(part)
	_take_seat(fleet.first)


func _exit_tree() -> void:
	get_tree().call_group(&"crushform_debris", &"queue_free")


func _physics_process(_delta: float) -> void:
	var pedals := Vector2.ZERO
	var handbrake := true
	if not Controls.is_typing(self):
		pedals.x = Input.get_axis(&"brake", &"accelerate")
		pedals.y = Input.get_axis(&"steer_right", &"steer_left")
		handbrake = Input.is_action_pressed(&"handbrake")
	if online.is_guest():
		online.send_controls(pedals, handbrake)
	else:
		player.throttle = pedals.x
		player.steer = pedals.y
		player.handbrake = handbrake


func _unhandled_input(event: InputEvent) -> void:
	for action in SHARED + OWN:
		if event.is_action_pressed(action):
			act(action)


## Does what the key of an input action does.
func act(action: StringName) -> void:
	if action in [&"host", &"join"] and online.is_active():
		online.leave()
	elif action == &"host":
		online.host()
	elif action == &"join":
		online.join()
	elif action == &"show_zones":
		Crushform.show_zones(not Crushform.is_showing_zones())
	elif online.is_guest() and action in SHARED:
		online.ask(action)
	elif online.is_guest():
		hud.say("Only the host can do that.")
	elif action in SHARED:
		_change_yard(action, player)
	elif action == &"change_car":
		var seats: Array[Car] = [fleet.first, fleet.plain, fleet.zoned]
		_take_seat(seats[(seats.find(player) + 1) % seats.size()])
	elif action == &"save":
		var fault := Saves.write(fleet.cars(), save_file)
		hud.say(fault if fault else "Saved.")
	elif action == &"load":
		var fault := Saves.read(fleet.cars(), save_file)
		hud.say(fault if fault else "Loaded.")
		if not fault:
			yard.press.stop()


## `by` is the car of whoever asked.
func _change_yard(action: StringName, by: Car) -> void:
	match action:
		&"press":
			yard.press.start()
		&"crash_pair":
			if by == player and player != fleet.plain:
				_take_seat(fleet.zoned)
			fleet.crash_pair()
	for car in fleet.cars():
		if action == &"reset" and by in [player, car]:
			fleet.put_back(car)
		elif action == &"repair":
			car.deformer.repair()
		elif action == &"wash":
			car.deformer.wash()


func _take_seat(car: Car) -> void:
	if player:
		player.remove_from_group(&"crushform_player")
		player.park()
	player = car
	player.add_to_group(&"crushform_player")
	_camera.car = car
	hud.follow(car)
