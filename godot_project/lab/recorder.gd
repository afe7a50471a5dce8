extends Node
## The lab's instruments. It reads only the bodies' motion and the deformer's public queries.

const Car := preload("../vehicles/car.gd")
const CrashSetup := preload("../crashes/crash_setup.gd")
const Figures := preload("figures.gd")

const ONE_G := 9.81
## A real test's accelerometer is filtered too. Ours is the mean over this many seconds.
const FILTER_SECONDS := 0.005
## The way that each test's blow pushes the car.
const PUSHES: Dictionary[String, Vector3] = {
	"wall": Vector3.FORWARD,
	"overlap": Vector3.FORWARD,
	"side_pole": Vector3.LEFT,
	"t_bone": Vector3.LEFT,
	"rear": Vector3.BACK,
	"rollover": Vector3.UP,
	"rail": Vector3.FORWARD,
}
## The tests in which nothing meets the car squarely, and their seconds of interest.
const LONG_TESTS: Dictionary[String, float] = {"rollover": 0.8, "rail": 0.8}
const USUAL_SECONDS := 0.16
## The places across a crushed face, as shares of its width from the middle.
const ACROSS: Array[float] = [-0.42, -0.28, -0.14, 0.0, 0.14, 0.28, 0.42]
## A side's crush is measured from the line between these shares of the length: about the wheels.
const WHEELBASE := 0.58

## The game's seconds since the first touch, and how many of them are recorded.
var seconds: float
var window: float
## Seconds since the first touch, and the car's deceleration then, in g.
var curve := PackedVector2Array()
var figures := Figures.new()

var _setup: CrashSetup
var _push: Vector3
## Seconds, and the car's speed along the push.
var _speeds := PackedVector2Array()
var _last_delta: float
var _start_gap: float
var _last_closing: float


## Make it in the tick in which the set-up is launched.
func _init(setup: CrashSetup) -> void:
	_setup = setup
	_last_delta = setup.get_physics_process_delta_time()
	_push = PUSHES[setup.name]
	seconds = -setup.run_up_seconds
	window = LONG_TESTS.get(setup.name, USUAL_SECONDS)
	_start_gap = _gap()
	_last_closing = setup.speed


## What a tick reads of a body is the outcome of the tick before.
func _physics_process(delta: float) -> void:
	seconds += _last_delta
	if seconds <= window:
		_record_deceleration()
		if seconds > 0.0 and String(_setup.name) not in LONG_TESTS:
			_record_closing()
	else:
		_measure_wreck()
	_last_delta = delta


func _measure_wreck() -> void:
	if String(_setup.name) in LONG_TESTS:
		return
	var box := _setup.cars[0].boxes[0]
	var depths: Array[float] = []
	for share in ACROSS:
		depths.append(_side_crush(box, share) if _push.x else _end_crush(box, share))
	# A real report gives the mean where the whole face was struck, and otherwise the deepest.
	var total: float = depths.reduce(func(sum: float, depth: float) -> float: return sum + depth)
	var is_flat := _setup.name in [&"wall", &"rear"]
	figures.lasting_crush = total / depths.size() if is_flat else depths.max()


func _record_deceleration() -> void:
	var now := Vector2(seconds, _setup.cars[0].linear_velocity.dot(_push))
	while _speeds.size() > 1 and seconds - _speeds[1].x >= FILTER_SECONDS:
		_speeds.remove_at(0)
	if _speeds and seconds > _speeds[0].x:
		var change := now - _speeds[0]
		var point := Vector2(seconds - change.x / 2.0, change.y / change.x / ONE_G)
		if point.x >= -window / 16.0:
			curve.append(point)
			figures.peak_g = _greater(figures.peak_g, point.y)
	_speeds.append(now)


func _record_closing() -> void:
	var relative := -_setup.cars[0].linear_velocity
	if _setup.cars.size() > 1:
		relative += _setup.cars[1].linear_velocity
	var closing := relative.dot(_push)
	var travel := _start_gap - _gap() - _setup.speed * _setup.run_up_seconds
	if is_nan(figures.stop_msec):
		figures.greatest_crush = _greater(figures.greatest_crush, maxf(travel, 0.0))
	if closing <= 0.0:
		if is_nan(figures.stop_msec):
			figures.stop_msec = (
				1000.0 * (seconds - _last_delta * closing / (closing - _last_closing))
			)
		figures.rebound = _greater(figures.rebound, absf(closing) / _setup.speed)
	_last_closing = closing


## From what strikes the car to the car, along the push.
func _gap() -> float:
	var gap := _centre_of(_setup.cars[0])
	if _setup.cars.size() > 1:
		gap -= _centre_of(_setup.cars[1])
	return gap.dot(_push)


## How much shorter the car is, at a share of its width.
func _end_crush(box: AABB, share: float) -> float:
	var middle := box.get_center() + Vector3.RIGHT * box.size.x * share
	var half := Vector3.BACK * box.size.z / 2.0
	return box.size.z - _moved(middle + half).distance_to(_moved(middle - half))


## How far the left side lies behind the line between its wheels, at a share of that line.
func _side_crush(box: AABB, share: float) -> float:
	var middle := box.get_center() + Vector3.RIGHT * box.size.x / 2.0
	var base := Vector3.BACK * box.size.z * WHEELBASE
	var line := _moved(middle - base / 2.0).lerp(_moved(middle + base / 2.0), 0.5 + share)
	return line.x - _moved(middle + base * share).x


func _moved(point: Vector3) -> Vector3:
	return point + _setup.cars[0].deformer.get_displacement_at(point)


static func _centre_of(car: Car) -> Vector3:
	return car.transform * car.center_of_mass


static func _greater(known: float, value: float) -> float:
	return value if is_nan(known) else maxf(known, value)
