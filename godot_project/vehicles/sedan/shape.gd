extends RefCounted
## The sedan's form: three smooth surfaces over its left half. The nose points along +Z, and the
## road is at y = 0.
##
## - The wall runs round the car. Its chart is (distance round from mid-car, distance up).
## - The deck is the bonnet and the boot lid. Its chart is (x, z).
## - The cabin's chart is (z, distance up the side and over the roof), zero along the roof rail.

const Outlines := preload("outlines.gd")

const HALF_WIDTH := 0.895
const HALF_LENGTH := 2.3
const FRONT_AXLE := 1.36
const REAR_AXLE := -1.34
const HALF_TRACK := 0.785
const WHEEL_RADIUS := 0.335
const ARCH_RADIUS := 0.375
## Where the wall has rolled over into the deck, on its chart.
const WALL_TOP := 0.9
## The cabin's centre line, on its chart.
const ROOF_MIDDLE := 0.64
## Beyond this z, the sides curve in to the nose and the tail.
const CORNER_START := 1.3
const RAIL_FILLET := 0.075

## The middle of the nose and of the tail, on the wall's chart.
var nose: float
var tail: float

var _plan_x: Curve
var _plan_z: Curve
var _belt_x: Curve
var _floor := Outlines.curve([-2.4, -1.7, -1.0, 1.0, 2.4], [0.3, 0.24, 0.185, 0.175, 0.19])
var _deck := Outlines.curve(
	[-2.4, -1.8, -1.0, 0, 1.0, 1.5, 2.0, 2.35], [1.06, 1.085, 1.055, 1.015, 0.99, 0.935, 0.825, 0.7]
)
# The wall's sections: the share of its height reached, and how far each face is set in.
var _rise := Outlines.curve(
	[0, 0.3, 0.6, 0.68, 0.75, 0.82, 0.9, 0.95], [0, 0.375, 0.75, 0.85, 0.925, 0.978, 1.0, 1.002]
)
var _side_inset := Outlines.curve(
	[0, 0.04, 0.11, 0.17, 0.28, 0.44, 0.58, 0.63, 0.67, 0.75, 0.82, 0.9, 0.95],
	[0.06, 0.028, 0.018, 0.036, 0.034, 0.012, 0.004, 0.0, 0.014, 0.042, 0.078, 0.135, 0.18]
)
var _nose_inset := Outlines.curve(
	[0, 0.04, 0.12, 0.28, 0.42, 0.52, 0.68, 0.8, 0.9, 0.95],
	[0.05, 0.012, 0.025, 0.015, 0, 0.012, 0.04, 0.085, 0.16, 0.21]
)
var _tail_inset := Outlines.curve(
	[0, 0.1, 0.2, 0.31, 0.36, 0.41, 0.55, 0.68, 0.75, 0.82, 0.9, 0.95],
	[0.15, 0.06, 0.015, 0, 0.012, 0.05, 0.058, 0.062, 0.075, 0.07, 0.135, 0.19]
)
var _rail := Outlines.curve(
	[-1.95, -1.6, -1.25, -0.85, -0.4, 0, 0.25, 0.6, 1.05],
	[0.965, 1.145, 1.29, 1.37, 1.392, 1.365, 1.3, 1.135, 0.885]
)
## How far the cabin's centre line runs ahead of its rail: the curve of the two screens.
var _sweep := Outlines.curve([-1.95, -1.2, -0.5, 0.25, 1.05], [-0.09, -0.05, 0, 0.1, 0.17])


func _init() -> void:
	var front := _corner(3.1, 1.0)
	var back := _corner(3.9, -1.0)
	nose = front[-1].y
	tail = back[-1].y
	back.reverse()
	var plan := back + PackedVector3Array([Vector3(HALF_WIDTH, 0.0, 0.0)]) + front
	# One more point past each end keeps the two halves smooth where they meet.
	plan.insert(0, Vector3(-plan[1].x, 2.0 * tail - plan[1].y, plan[1].z))
	plan.append(Vector3(-plan[-2].x, 2.0 * nose - plan[-2].y, plan[-2].z))
	var distances := PackedFloat32Array()
	var widths := PackedFloat32Array()
	var lengths := PackedFloat32Array()
	for point in plan:
		distances.append(point.y)
		widths.append(point.x)
		lengths.append(point.z)
	_plan_x = Outlines.curve(distances, widths)
	_plan_z = Outlines.curve(distances, lengths)
	var stations := Outlines.steps(-2.1, 1.3, 0.2)
	var belt_widths := PackedFloat32Array()
	for i in stations.size():
		var point := wall(Vector2(stations[i], WALL_TOP))
		stations[i] = point.z
		belt_widths.append(point.x + 0.018)
	_belt_x = Outlines.curve(stations, belt_widths)


func wall(at: Vector2) -> Vector3:
	var z := _plan_z.sample(at.x)
	var x := _plan_x.sample(at.x) * (1.0 - 0.011 * z * z - _side_inset.sample(at.y) / HALF_WIDTH)
	var inset := _nose_inset.sample(at.y) if z > 0.0 else -_tail_inset.sample(at.y)
	z -= inset * pow(maxf(absf(z) - CORNER_START, 0.0) / (HALF_LENGTH - CORNER_START), 2.0)
	var y := lerpf(_floor.sample(z), deck(Vector2(x, z)).y, _rise.sample(at.y))
	var from_hub := Vector2(z - (FRONT_AXLE if z > 0.0 else REAR_AXLE), y - WHEEL_RADIUS).length()
	var flare := smoothstep(ARCH_RADIUS + 0.2, ARCH_RADIUS - 0.03, from_hub)
	return Vector3(x + flare * (0.018 + minf(_side_inset.sample(at.y), 0.035) * 0.6), y, z)


func deck(at: Vector2) -> Vector3:
	# Two creases run down the bonnet, closing in on the grille.
	var crease := 0.56 - 0.2 * (at.y - 1.1)
	var bulge := smoothstep(crease + 0.04, crease - 0.05, absf(at.x))
	bulge *= smoothstep(2.2, 1.75, at.y) * smoothstep(0.0, 1.0, at.y)
	return Vector3(at.x, _deck.sample(at.y) - 0.095 * at.x * at.x + 0.018 * bulge, at.y)


func cabin(at: Vector2) -> Vector3:
	if at.y <= -RAIL_FILLET:
		return _cabin_side(at)
	if at.y >= RAIL_FILLET:
		return _cabin_top(at)
	var share := inverse_lerp(-RAIL_FILLET, RAIL_FILLET, at.y)
	var side := _cabin_side(Vector2(at.x, (share - 1.0) * RAIL_FILLET))
	return side.lerp(_cabin_top(Vector2(at.x, share * RAIL_FILLET)), share)


## Where the cabin meets the wall, on the cabin's chart.
func belt(z: float) -> Vector2:
	return Vector2(z, deck(Vector2(_belt_x.sample(z), z)).y - _rail.sample(z))


## The spot on the wall's chart that is seen at (z, y) from the side, below the shoulder.
func on_side(z: float, y: float) -> Vector2:
	var at := Vector2(z, 0.3)
	for attempt in 6:
		var seen := wall(at)
		at += Vector2(z - seen.z, y - seen.y)
		at.y = maxf(at.y, 0.0)
	return at


## The edge of a wheel arch on the wall's chart, from back to front.
func arch(axle: float, radius := ARCH_RADIUS) -> PackedVector2Array:
	var points := PackedVector2Array()
	for angle in Outlines.steps(PI + 0.5, -0.5, 0.1):
		var at := on_side(axle + cos(angle) * radius, WHEEL_RADIUS + sin(angle) * radius)
		points.append(at)
	return points


func _cabin_side(at: Vector2) -> Vector3:
	var height := at.y - belt(at.x).y
	var x := _belt_x.sample(at.x) - height * (0.3 + 0.3 * height)
	return Vector3(x, _rail.sample(at.x) + at.y, at.x)


func _cabin_top(at: Vector2) -> Vector3:
	var rail := _cabin_side(Vector2(at.x, 0.0))
	var out := 1.0 - at.y / ROOF_MIDDLE
	var crown := 1.0 - out * out
	return Vector3(rail.x * out, rail.y + 0.048 * crown, rail.z + _sweep.sample(at.x) * crown)


## A quarter of the plan view, as (x, distance round, z). A higher `power` is squarer.
static func _corner(power: float, end: float) -> PackedVector3Array:
	var points := PackedVector3Array()
	var around := CORNER_START
	var last := Vector2(HALF_WIDTH, CORNER_START)
	for angle in Outlines.steps(0.0, PI / 2.0, 0.06):
		var ray := Vector2.from_angle(angle).abs()
		ray /= pow(pow(ray.x, power) + pow(ray.y, power), 1.0 / power)
		var point := Vector2(ray.x * HALF_WIDTH, lerpf(CORNER_START, HALF_LENGTH, ray.y))
		around += point.distance_to(last)
		last = point
		points.append(Vector3(point.x, around * end, point.y * end))
	return points
