extends RefCounted
## A computer driver. It charges at a rival, and backs off for another run when it is stopped.

const Arena := preload("arena.gd")
const Car := preload("../vehicles/car.gd")

## The speed, in m/s, that it does not charge beyond, and that it slows to for a tight turn.
const CHARGE_SPEED := 17.0
const TURNING_SPEED := 7.0
## Slower than this for `PATIENCE` seconds, it counts as stopped.
const CRAWL := 1.5
const PATIENCE := 0.9
## How many seconds ahead it looks for the barrier.
const FORESIGHT := 0.7

var _car: Car
var _random: RandomNumberGenerator
var _rival: Car
var _seconds_on_rival := 0.0
var _seconds_stopped := 0.0
var _seconds_backing := 0.0
## 1 to charge nose first, and -1 to charge tail first.
var _end := 1.0


func _init(car: Car, random: RandomNumberGenerator) -> void:
	_car = car
	_random = random


## Sets the car's controls. `running` is every car that is still in the derby.
func drive(running: Array[Car], delta: float) -> void:
	_seconds_on_rival -= delta
	_seconds_backing -= delta
	if _seconds_on_rival <= 0.0 or _rival not in running:
		_choose(running)
	var speed := _car.forward_speed()
	_seconds_stopped = _seconds_stopped + delta if absf(speed) < CRAWL else 0.0
	if _seconds_stopped > PATIENCE / maxf(_car.power, 0.4):
		_seconds_stopped = 0.0
		_seconds_backing = 0.0 if _seconds_backing > 0.0 else _random.randf_range(1.8, 3.2)
	var aim := _car.to_local(_aim())
	var bearing := atan2(aim.x, aim.z * _end)
	var is_backing := _seconds_backing > 0.0
	var wanted := CHARGE_SPEED if absf(bearing) < 0.6 else TURNING_SPEED
	_car.steer = clampf(bearing * 2.5, -1.0, 1.0) * (-1.0 if is_backing else 1.0)
	_car.throttle = -_end if is_backing else _end * clampf(wanted - speed * _end, -0.5, 1.0)


## It likes a rival that is far enough off for a run, and spares a weak engine by reversing.
func _choose(running: Array[Car]) -> void:
	_seconds_on_rival = _random.randf_range(4.0, 8.0)
	var best := INF
	_rival = null
	for car in running:
		var run_up := car.position.distance_to(_car.position)
		var cost := absf(run_up - 22.0) + _random.randf() * 20.0
		if car != _car and cost < best:
			best = cost
			_rival = car
	_end = -1.0 if _random.randf() < 0.15 + (1.0 - _car.power) * 0.4 else 1.0


func _aim() -> Vector3:
	var ahead := _car.position + _car.linear_velocity * FORESIGHT
	if _rival == null or ahead.length() > Arena.RADIUS - 1.0:
		return _car.get_parent_node_3d().global_position
	var seconds := _car.position.distance_to(_rival.position) / CHARGE_SPEED
	return _rival.global_position + _rival.linear_velocity * minf(seconds, 1.0)
