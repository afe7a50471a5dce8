extends Camera3D
## Watches the struck end or side of a car. It turns in real time, whatever the game's speed.

const Car := preload("../vehicles/car.gd")
const Controls := preload("../play/controls.gd")

## For each test, the place of the camera and of what it looks at, in the car's lengths.
const VIEWS: Dictionary[String, Array] = {
	"wall": [Vector3(1.4, 0.3, 0.46), Vector3(0.0, 0.0, 0.08)],
	"overlap": [Vector3(1.45, 0.7, -0.2), Vector3(0.0, 0.0, 0.15)],
	"side_pole": [Vector3(1.45, 0.85, 0.8), Vector3(0.1, -0.05, 0.0)],
	"t_bone": [Vector3(0.9, 0.9, 1.7), Vector3(0.25, 0.0, 0.0)],
	"rear": [Vector3(1.9, 0.5, -0.3), Vector3(0.0, 0.0, -0.4)],
	"rollover": [Vector3(1.2, 0.4, 1.9), Vector3.ZERO],
	"rail": [Vector3(1.4, 0.5, -1.0), Vector3.ZERO],
}
## The camera stands still, as a real one does, until the car is this many metres out of place.
const SLACK := 0.8
## Radians a second.
const TURNING := 1.5
## The share of the picture's height by which the car is raised, clear of the desk.
const RAISED := 0.13

## How far the view has been turned round the car, in radians.
var turn := 0.0

var _car: Car
var _view: Array
## Where the car's middle is expected, and whether it has come that near yet.
var _anchor: Vector3
var _has_arrived := false


func _init() -> void:
	fov = 30.0


func _process(delta: float) -> void:
	if not Controls.is_typing(self):
		turn += Input.get_axis(&"look_left", &"look_right") * TURNING * delta / Engine.time_scale
	if is_instance_valid(_car):
		var middle := _car.global_transform * _car.bounds.get_center()
		_has_arrived = _has_arrived or middle.distance_to(_anchor) < SLACK
		if _has_arrived:
			_anchor = middle.move_toward(_anchor, SLACK)
		var length := maxf(_car.bounds.size.z, _car.bounds.size.y * 3.0)
		var target: Vector3 = _anchor + _view[1] * length
		var away: Vector3 = (_view[0] - _view[1]) * length
		look_at_from_position(target + away.rotated(Vector3.UP, turn), target)
		v_offset = -RAISED * 2.0 * away.length() * tan(deg_to_rad(fov / 2.0))


## The crash will come when the car has moved by `run_up`.
func watch(car: Car, kind: String, run_up: Vector3) -> void:
	_anchor = car.global_transform * car.bounds.get_center() + run_up
	_has_arrived = false
	_car = car
	_view = VIEWS[kind]
	turn = 0.0
	make_current()
