extends RefCounted
## The sedan's three sheets, the parts cut from them so far, and the lines that parts share.

const Outlines := preload("outlines.gd")
const Part := preload("part.gd")
const Shape := preload("shape.gd")
const Sheet := preload("sheet.gd")

## The side of a quad on a panel, in metres.
const CELL := 0.042
const TOP := Shape.WALL_TOP
const SILL := 0.085
## The shut lines ahead of, between and behind the doors, as z at each of CUT_LEVELS.
const FRONT_CUT: PackedFloat32Array = [0.84, 0.875, 0.885, 0.88, 0.865, 0.82]
const MIDDLE_CUT: PackedFloat32Array = [-0.16, -0.165, -0.175, -0.193, -0.213, -0.25]
const REAR_CUT: PackedFloat32Array = [-0.84, -0.88, -0.99, -1.17, -1.24, -1.22]
const CUT_LEVELS: PackedFloat32Array = [SILL, 0.27, 0.46, 0.6, 0.72, TOP]

var parts: Array[Part] = []

var shape := Shape.new()
var wall: Sheet
var deck: Sheet
var cabin: Sheet
var arches: Array[PackedVector2Array] = []
var frame := add_part("Frame", Part.Symmetry.JOINED)


func _init() -> void:
	var levels := Outlines.steps(0.0, 0.57, CELL)
	levels.append_array([0.605, 0.63, 0.65, 0.675, 0.71, 0.75, 0.785, 0.82, 0.86, TOP])
	wall = Sheet.new(shape.wall, Outlines.steps(shape.tail, shape.nose, CELL), levels)
	deck = Sheet.new(shape.deck, Outlines.steps(0.0, 0.84, CELL), Outlines.steps(-2.3, 2.3, CELL))
	var over := Outlines.steps(-0.48, -0.08, CELL) + Outlines.steps(-0.05, 0.05, 0.025)
	over.append_array(Outlines.steps(0.08, Shape.ROOF_MIDDLE, CELL))
	cabin = Sheet.new(shape.cabin, Outlines.steps(-1.95, 1.05, CELL), over)
	for axle: float in [Shape.FRONT_AXLE, Shape.REAR_AXLE]:
		var arch := shape.arch(axle)
		arches.append(arch + Outlines.polygon([arch[-1].x, -0.1, arch[0].x, -0.1]))


func add_part(name: String, symmetry: Part.Symmetry, origin := Vector3.ZERO) -> Part:
	parts.append(Part.new(name, symmetry, origin))
	return parts[-1]


## The curve across the car at the cabin's station `z`, moved `ahead`, on the deck's chart.
func screen_foot(z: float, ahead: float) -> PackedVector2Array:
	var points := PackedVector2Array()
	for over in Outlines.steps(0.0, Shape.ROOF_MIDDLE + 0.08, 0.04):
		var point := shape.cabin(Vector2(z, over))
		points.append(Vector2(point.x, point.z + ahead))
	points.insert(0, Vector2(1.0, points[0].y))
	return points


## The part of a shape on the deck's chart that the wall encloses.
func inside_rim(outline: PackedVector2Array) -> PackedVector2Array:
	var rim := PackedVector2Array()
	for around in Outlines.steps(shape.tail, shape.nose, CELL):
		var point := shape.wall(Vector2(around, TOP))
		rim.append(Vector2(point.x, point.z))
	rim.append_array(Outlines.polygon([-0.1, rim[-1].y, -0.1, rim[0].y]))
	return Outlines.overlap(rim, outline)


## One of the shut lines, from the sill up, on the wall's chart.
func cut_line(cut: PackedFloat32Array) -> PackedVector2Array:
	var curve := Outlines.curve(CUT_LEVELS, cut)
	var points := PackedVector2Array()
	for level in Outlines.steps(SILL, TOP, 0.03):
		points.append(Vector2(curve.sample(level), level))
	return points


## A shape on the wall's chart, measured from the middle of the nose.
func on_nose(numbers: PackedFloat32Array, rounding := 0.0) -> PackedVector2Array:
	return Transform2D.FLIP_X.translated(Vector2(shape.nose, 0.0)) * _drawn(numbers, rounding)


func on_tail(numbers: PackedFloat32Array, rounding := 0.0) -> PackedVector2Array:
	return Transform2D(0.0, Vector2(shape.tail, 0.0)) * _drawn(numbers, rounding)


func _drawn(numbers: PackedFloat32Array, rounding: float) -> PackedVector2Array:
	var corners := Outlines.polygon(numbers)
	return Outlines.rounded(corners, rounding) if rounding > 0.0 else corners
