extends Node3D
## A standard crash test at any speed, on fresh cars. Add it to a stage, and await `run`.
##
## The car stands at the origin and faces +Z. It is struck on an end or on its left side (+X).

const Car := preload("../vehicles/car.gd")
const Garage := preload("../vehicles/garage.gd")
const Obstacles := preload("../stage/obstacles.gd")

## Each test's usual speed, in km/h.
const USUAL_SPEEDS: Dictionary[String, float] = {
	"wall": 57.0,
	"overlap": 64.0,
	"side_pole": 32.0,
	"t_bone": 62.0,
	"rear": 80.0,
	"rollover": 48.0,
	"rail": 60.0,
}
const RIVAL_COLOUR := Color(0.12, 0.33, 0.6)
const BARRIER_SIZE := Vector3(4.0, 3.0, 3.0)
## That of the real side test's pole.
const POLE_RADIUS := 0.127
## The share of the car's width that meets the barrier in `overlap`.
const OVERLAP := 0.25
## The rail's thickness, height and length, and how high its middle is.
const RAIL_SIZE := Vector3(0.2, 0.2, 120.0)
const RAIL_HEIGHT := 0.55
## Newtons that hold the car's side to the rail.
const RAIL_LEAN := 7000.0
## A rollover throws the car up at this share of its speed, and it lands after turning this far.
const THROW := 0.55
const LANDING_DEGREES := 160.0
const SETTLING_SECONDS := 0.3

## The car, then its rival if it has one.
var cars: Array[Car] = []
## What the car hits, unless that is the rival or the ground.
var obstacle: StaticBody3D
## In m/s.
var speed: float
## From `launch` to the first touch, and from that until the damage is done.
var run_up_seconds: float
var crash_seconds := 0.8

var _mover: Car
var _heading := Vector3.BACK


## `kind` is a key of USUAL_SPEEDS.
func _init(kind: String, kmh: float, garage: Garage, rival_garage: Garage, run_up := 0.1) -> void:
	name = kind
	speed = kmh / 3.6
	run_up_seconds = run_up
	_mover = _add_car(garage.create(), "Car")
	var box := _mover.bounds
	var gap := speed * run_up
	var barrier := Vector3(0.0, 0.0, box.end.z + gap + BARRIER_SIZE.z / 2.0)
	match kind:
		"wall":
			_add_obstacle(Obstacles.wall(BARRIER_SIZE), barrier)
		"overlap":
			barrier.x = box.end.x - box.size.x * OVERLAP + BARRIER_SIZE.x / 2.0
			_add_obstacle(Obstacles.wall(BARRIER_SIZE), barrier)
		"side_pole":
			_heading = Vector3.RIGHT
			var beside := box.end.x + gap + POLE_RADIUS
			_add_obstacle(Obstacles.pole(POLE_RADIUS), Vector3(beside, 0.0, box.get_center().z))
		"t_bone":
			_add_rival(rival_garage, Vector3.LEFT, Vector3.RIGHT * (box.end.x + gap))
		"rear":
			_add_rival(rival_garage, Vector3.BACK, Vector3.BACK * (box.position.z - gap))
		"rollover":
			_heading = Vector3.RIGHT
			run_up_seconds = 2.0 * speed * THROW / _gravity()
			crash_seconds = 3.0
		"rail":
			var middle := Vector3(box.end.x + RAIL_SIZE.x / 2.0 + 0.01, RAIL_HEIGHT, 0.0)
			middle += Vector3(0.0, -RAIL_SIZE.y / 2.0, RAIL_SIZE.z / 2.0 + box.position.z - 1.0)
			_add_obstacle(Obstacles.block(RAIL_SIZE, Obstacles.CONCRETE), middle)
			crash_seconds = 1.5


func run() -> void:
	await settle()
	launch()
	await _wait(run_up_seconds + crash_seconds)
	_mover.constant_force = Vector3.ZERO


## Lets the cars come to rest on their springs.
func settle() -> void:
	await _wait(SETTLING_SECONDS)


func launch() -> void:
	_mover.place(_mover.transform, _heading * speed)
	match name:
		&"side_pole":
			_lift_off_tyres()
		&"rollover":
			_throw()
		&"rail":
			_mover.constant_force = Vector3.RIGHT * RAIL_LEAN


## Tyres that slid sideways would slow the car and tip it. A real test carries it on a sled.
func _lift_off_tyres() -> void:
	_mover.set_physics_process(false)
	for wheel: VehicleWheel3D in _mover.find_children("*", "VehicleWheel3D", false, false):
		wheel.wheel_friction_slip = 0.0
	var sled := get_tree().create_timer(run_up_seconds, true, true)
	sled.timeout.connect(_mover.set_physics_process.bind(true))


func _throw() -> void:
	# It starts as high as its middle will be when the edge of its roof lands.
	_mover.position.y = _mover.bounds.size.y / 2.0
	_mover.linear_velocity.y = speed * THROW
	var turn := deg_to_rad(LANDING_DEGREES) / maxf(run_up_seconds, 0.1)
	_mover.angular_velocity = Vector3.FORWARD * turn


func _add_rival(garage: Garage, heading: Vector3, nose: Vector3) -> void:
	_heading = heading
	_mover = _add_car(garage.create(RIVAL_COLOUR), "Rival")
	_mover.basis = Basis.looking_at(heading, Vector3.UP, true)
	_mover.position = nose - heading * _mover.bounds.end.z


func _add_car(car: Car, car_name: String) -> Car:
	car.name = car_name
	cars.append(car)
	add_child(car)
	return car


func _add_obstacle(body: StaticBody3D, at: Vector3) -> void:
	obstacle = body
	body.position = at
	add_child(body)


func _gravity() -> float:
	return ProjectSettings.get_setting("physics/3d/default_gravity")


func _wait(seconds: float) -> void:
	await get_tree().create_timer(seconds, true, true).timeout
