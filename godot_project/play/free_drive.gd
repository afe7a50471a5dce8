extends Node3D
## The player's car, and a yard of things to drive it into. Add it to a stage.

const Car := preload("../vehicles/car.gd")
const ChaseCamera := preload("chase_camera.gd")
const Controls := preload("controls.gd")
const Garage := preload("../vehicles/garage.gd")
const Hud := preload("hud.gd")
const Obstacles := preload("../stage/obstacles.gd")

const WALL_AT := Vector3(0.0, 0.0, 40.0)
const POLE_AT := Vector3(9.0, 0.0, 28.0)
const FIRST_PARKED_AT := Vector3(-9.0, 0.0, 18.0)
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
		_add_car(car, Transform3D(facing, FIRST_PARKED_AT + Vector3(-1.5, 0.0, 7.0) * i))
	_add_obstacle(Obstacles.wall(), WALL_AT)
	_add_obstacle(Obstacles.pole(), POLE_AT)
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


func _add_car(car: Car, start: Transform3D) -> void:
	_starts[car] = start
	car.place(start)
	add_child(car, true)


func _add_obstacle(body: Node3D, at: Vector3) -> void:
	body.position = at
	add_child(body)
