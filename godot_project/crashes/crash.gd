extends Node3D
## One scripted crash, through real physics, on fresh cars. Add it to a stage and await `run`.
##
## Every crash lands on the nose or the left side, which the stage's sun lights.

signal dented(car: Car, other: Node, local_point: Vector3, depth: float)

const Car := preload("../vehicles/car.gd")
const Garage := preload("../vehicles/garage.gd")
const Obstacles := preload("../stage/obstacles.gd")

const NAMES: Array[String] = ["wall", "pole", "side_pole", "head_on", "t_bone"]
const RIVAL_COLOUR := Color(0.12, 0.33, 0.6)
## Metres between the bodies when they are let go.
const RUN_UP := 0.3
const SETTLING_SECONDS := 0.3
const CRASH_SECONDS := 1.0

## The car, then its rival if it has one.
var cars: Array[Car] = []
## Where each dented car took its deepest dent, in its own space.
var worst_spots: Dictionary[Car, Vector3] = {}

var _depths: Dictionary[Car, float] = {}
var _velocities: Dictionary[Car, Vector3] = {}


func _init(crash_name: String, garage: Garage, rival_garage: Garage) -> void:
	name = crash_name
	var car := _add_car(garage.create(), "Car")
	var nose := car.bounds.end.z + RUN_UP
	var side := car.bounds.end.x + RUN_UP
	match crash_name:
		"wall":
			_add(Obstacles.wall(), Vector3(0.0, 0.0, nose + Obstacles.WALL_SIZE.z / 2.0))
			_velocities[car] = Vector3(0.0, 0.0, 15.0)
		"pole":
			_add(Obstacles.pole(), Vector3(0.15, 0.0, nose + Obstacles.POLE_RADIUS))
			_velocities[car] = Vector3(0.0, 0.0, 11.0)
		"side_pole":
			_add(Obstacles.pole(), Vector3(side + Obstacles.POLE_RADIUS, 0.0, 0.15))
			_velocities[car] = Vector3(9.0, 0.0, 0.0)
		"head_on":
			var rival := _add_car(rival_garage.create(RIVAL_COLOUR), "Rival")
			var offset := (car.bounds.end.x + rival.bounds.end.x) / 2.0
			rival.position = Vector3(offset, 0.0, nose + rival.bounds.end.z)
			rival.rotation.y = PI
			_velocities[car] = Vector3(0.0, 0.0, 15.0)
			_velocities[rival] = Vector3(0.0, 0.0, -15.0)
		"t_bone":
			var rival := _add_car(rival_garage.create(RIVAL_COLOUR), "Rival")
			rival.position = Vector3(side + rival.bounds.end.z, 0.0, 0.0)
			rival.rotation.y = -PI / 2.0
			_velocities[rival] = Vector3(-20.0, 0.0, 0.0)


func run() -> void:
	await get_tree().create_timer(SETTLING_SECONDS, true, true).timeout
	for car in _velocities:
		car.place(car.transform, _velocities[car])
	await get_tree().create_timer(CRASH_SECONDS, true, true).timeout


func _add(body: Node3D, at: Vector3) -> void:
	body.position = at
	add_child(body)


func _add_car(car: Car, car_name: String) -> Car:
	car.name = car_name
	car.deformer.dented.connect(_on_dented.bind(car))
	cars.append(car)
	add_child(car)
	return car


func _on_dented(point: Vector3, _direction: Vector3, depth: float, other: Node, car: Car) -> void:
	var spot := car.to_local(point)
	if depth > _depths.get(car, 0.0):
		_depths[car] = depth
		worst_spots[car] = spot
	dented.emit(car, other, spot, depth)
