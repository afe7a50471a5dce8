extends Camera3D
## Follows a car from behind, and swings round it on request to show the damage.

const Car := preload("../vehicles/car.gd")
const Controls := preload("controls.gd")

## From the car's middle, in metres.
const OFFSET := Vector3(0.0, 1.7, -6.2)
## Radians a second.
const LOOK_RATE := 2.5
## How quickly the camera lines up with the car, for each second.
const FOLLOW_RATE := 4.0

var car: Car
## It stays this near to the origin, in metres, and rises where that brings it closer to the car.
var fence := INF

var _heading := 0.0
var _look := 0.0


func _init(followed: Car) -> void:
	car = followed
	fov = 55.0


func _physics_process(delta: float) -> void:
	var turn := 0.0 if Controls.is_typing(self) else Input.get_axis(&"look_left", &"look_right")
	var pull := 1.0 - exp(-FOLLOW_RATE * delta)
	_look += turn * LOOK_RATE * delta
	if turn == 0.0 and car.throttle > 0.0:
		_look = lerp_angle(_look, 0.0, pull)
	_heading = lerp_angle(_heading, atan2(car.global_basis.z.x, car.global_basis.z.z), pull)
	var target := car.global_transform * car.bounds.get_center()
	var eye := target + OFFSET.rotated(Vector3.UP, _heading + _look)
	var level := Vector3(eye.x, 0.0, eye.z)
	var beyond := maxf(level.length() - fence, 0.0)
	eye += (Vector3.UP * 0.2 - level.normalized()) * beyond
	look_at_from_position(eye, target + Vector3.UP * 0.5)
