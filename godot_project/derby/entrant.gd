extends Node
## One car's place in the derby: its engine weakens as its nose is crushed, until it is out.

signal retired

const Car := preload("../vehicles/car.gd")
const Tuning := preload("tuning.gd")

## The damage to the nose that stops the engine, and the share of its power left just before.
const FATAL_DAMAGE := 0.3
const LAST_POWER := 0.6
## A car that stays within this many metres for this many seconds is out.
const STUCK_DISTANCE := 2.0
const STUCK_SECONDS := 20.0

var car: Car
var title: String
## From 1, whole, to 0, dead.
var engine := 1.0
## Why it is out, or empty while it runs.
var fate := ""

var _last_place := Vector3.ZERO
var _seconds_there := 0.0


func _init(entered: Car, its_title: String) -> void:
	name = "Entrant"
	car = entered
	title = its_title
	car.deformer.profile = Tuning.profile(car.bounds)
	car.deformer.damage_changed.connect(_on_damage_changed)
	car.add_child(self)


## Puts a whole, clean car on the start line.
func line_up(start: Transform3D) -> void:
	fate = ""
	_seconds_there = 0.0
	car.deformer.repair()
	car.deformer.wash()
	car.place(start)
	_set_engine(1.0)
	park()


func park() -> void:
	car.throttle = 0.0
	car.steer = 0.0
	car.handbrake = true


## Call it each tick of the fight.
func check_progress(delta: float) -> void:
	_seconds_there += delta
	if car.position.distance_to(_last_place) > STUCK_DISTANCE:
		_last_place = car.position
		_seconds_there = 0.0
	if engine == 0.0:
		_retire("engine wrecked")
	elif _seconds_there > STUCK_SECONDS:
		_retire("stopped moving")


func _on_damage_changed() -> void:
	_set_engine(maxf(1.0 - car.deformer.get_zone_damage(Tuning.NOSE) / FATAL_DAMAGE, 0.0))


func _set_engine(health: float) -> void:
	engine = health
	car.power = lerpf(LAST_POWER, 1.0, engine) if engine > 0.0 else 0.0


func _retire(reason: String) -> void:
	fate = reason
	park()
	retired.emit()
