extends Node3D
## The player's car, and a yard of things to drive it into. Add it to a stage.

const Car := preload("../vehicles/car.gd")
const ChaseCamera := preload("chase_camera.gd")
const Controls := preload("controls.gd")
const Garage := preload("../vehicles/garage.gd")
const Hud := preload("hud.gd")
const Sparks := preload("../vehicles/sparks.gd")
const Yard := preload("yard.gd")

const FIRST_PARKED_AT := Vector3(15.0, 0.0, 56.0)
const PARKED_COLOURS: Array[Color] = [
	Color(0.12, 0.33, 0.6), Color(0.75, 0.76, 0.78), Color(0.85, 0.55, 0.05)
]

var player: Car

var _starts: Dictionary[Car, Transform3D] = {}


func _init(garage: Garage, parked_garage: Garage) -> void:
	name = "FreeDrive"
	Controls.register()
	player = garage.create()
	_add_car(player, Transform3D.IDENTITY)
	for i in PARKED_COLOURS.size():
		var car := parked_garage.create(PARKED_COLOURS[i])
		car.handbrake = true
		var facing := Basis(Vector3.UP, PI / 2.0 * (i + 1))
		_add_car(car, Transform3D(facing, FIRST_PARKED_AT + Vector3(6.0, 0.0, 1.0) * i))
	add_child(Yard.new())
	add_child(ChaseCamera.new(player))
	add_child(Hud.new(player))


func _physics_process(_delta: float) -> void:
	player.throttle = Input.get_axis(&"brake", &"accelerate")
	player.steer = Input.get_axis(&"steer_right", &"steer_left")
	player.handbrake = Input.is_action_pressed(&"handbrake")


func _unhandled_input(event: InputEvent) -> void:
	for car in _starts:
		if event.is_action_pressed(&"reset"):
			car.place(_starts[car])
		elif event.is_action_pressed(&"repair"):
			car.deformer.repair()
		elif event.is_action_pressed(&"wash"):
			car.deformer.wash()


func _add_car(car: Car, start: Transform3D) -> void:
	_starts[car] = start
	car.place(start)
	car.add_child(Sparks.new(car.deformer))
	add_child(car, true)
