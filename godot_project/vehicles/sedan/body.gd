extends RefCounted
## Cuts the sedan's panels, windows and lights out of its shape.

const Outlines := preload("outlines.gd")
const Part := preload("part.gd")
const Shape := preload("shape.gd")
const Sheet := preload("sheet.gd")

## The side of a quad on a panel, in metres.
const CELL := 0.042
## Past the top of the wall by the width of a shut line's edge.
const TOP := Shape.WALL_TOP
const SILL := 0.085
## The shut lines ahead of, between and behind the doors, from the sill up, on the wall's chart.
const FRONT_CUT: PackedFloat32Array = [0.84, SILL, 0.88, 0.3, 0.88, 0.62, 0.82, TOP]
const MIDDLE_CUT: PackedFloat32Array = [-0.16, SILL, -0.17, 0.4, -0.2, 0.65, -0.25, TOP]
const REAR_CUT: PackedFloat32Array = [
	-0.84, SILL, -0.88, 0.27, -0.99, 0.46, -1.17, 0.6, -1.24, 0.72, -1.22, TOP
]

var parts: Array[Part] = []

var _shape: Shape
var _wall: Sheet
var _deck: Sheet
var _cabin: Sheet
var _arches: Array[PackedVector2Array] = []
var _frame := _part("Frame", Part.Symmetry.JOINED)


func _init(shape: Shape) -> void:
	_shape = shape
	var levels := Outlines.steps(0.0, 0.57, CELL)
	levels.append_array([0.605, 0.63, 0.65, 0.675, 0.71, 0.75, 0.785, 0.82, 0.86, TOP])
	_wall = Sheet.new(shape.wall, Outlines.steps(shape.tail, shape.nose, CELL), levels)
	_deck = Sheet.new(shape.deck, Outlines.steps(0.0, 0.84, CELL), Outlines.steps(-2.3, 2.3, CELL))
	var over := Outlines.steps(-0.48, -0.08, CELL) + Outlines.steps(-0.05, 0.05, 0.025)
	over.append_array(Outlines.steps(0.08, Shape.ROOF_MIDDLE, CELL))
	_cabin = Sheet.new(shape.cabin, Outlines.steps(-1.95, 1.05, CELL), over)
	for axle: float in [Shape.FRONT_AXLE, Shape.REAR_AXLE]:
		var arch := shape.arch(axle)
		_arches.append(arch + Outlines.polygon([arch[-1].x, -0.1, arch[0].x, -0.1]))
	_add_front()
	_add_rear()
	_add_cabin()
	_add_doors()


func _add_front() -> void:
	var lamp := _on_nose(
		[0.4, 0.6, 0.78, 0.585, 0.95, 0.66, 1.12, 0.8, 0.8, 0.79, 0.47, 0.755], 0.04
	)
	var grille := _on_nose([-0.1, 0.52, 0.3, 0.52, 0.375, 0.62, 0.42, 0.75, -0.1, 0.75], 0.04)
	var intake := _on_nose([-0.1, 0.09, 0.52, 0.09, 0.42, 0.33, -0.1, 0.33], 0.05)
	var vent := _on_nose([0.62, 0.11, 0.9, 0.11, 0.9, 0.4, 0.8, 0.37, 0.57, 0.27], 0.04)
	var joint := _on_nose([1.3, 0.5, 1.0, 0.66, 0.66, 0.7, 0.6, TOP])

	var bumper := _part("FrontBumper", Part.Symmetry.JOINED, Vector3(0.0, 0.45, 2.15))
	var outline := joint + _on_nose([-0.1, TOP, -0.1, -0.1, 1.3, -0.1])
	_wall.panel(bumper, "Paint", outline, [_arches[0], lamp, grille, intake, vent])
	_wall.boss(
		bumper, "Trim", _on_nose([-0.1, 0.0, 1.05, 0.0, 1.05, 0.03, -0.1, 0.04]), 0.012, 0.03
	)
	_add_slats(bumper, intake, "Trim", 0.06)
	_add_slats(bumper, vent, "Trim", 0.07)
	_add_plate(bumper, _wall.point(Vector2(_shape.nose, 0.41)) + Vector3(0.0, 0.0, 0.008), 1.0)
	var radiator := _part("Grille", Part.Symmetry.JOINED)
	_add_slats(radiator, grille, "Chrome", 0.055)
	var badge := Outlines.ellipse(Vector2(_shape.nose, 0.64), Vector2(0.05, 0.055))
	_wall.boss(radiator, "Chrome", badge, 0.008, 0.02)

	var wing := _part("FrontWing", Part.Symmetry.PAIRED)
	outline = _cut_line(FRONT_CUT) + _reversed(joint)
	outline.append_array(Outlines.polygon([joint[0].x, -0.1, 0.84, -0.1]))
	_wall.panel(wing, "Paint", outline, [_arches[0], lamp])

	var light := _part("Headlight", Part.Symmetry.PAIRED)
	_wall.panel(light, "Headlight", lamp)
	var brow := [0.46, 0.715, 0.8, 0.745, 1.04, 0.765, 1.06, 0.785, 0.8, 0.772, 0.48, 0.742]
	_wall.layer(light, "RunningLight", _on_nose(brow), 0.003)
	_wall.layer(
		light, "Indicator", _on_nose([0.88, 0.66, 0.94, 0.68, 1.0, 0.735, 0.88, 0.72]), 0.003
	)
	for across: float in [0.56, 0.68, 0.79]:
		var lens := Outlines.ellipse(Vector2(_shape.nose - across, 0.665), Vector2(0.036, 0.042))
		_wall.boss(light, "Chrome", lens, 0.003, 0.004)
		_wall.layer(light, "RunningLight", Outlines.grown(lens, -0.015), 0.006)

	var bonnet := _part("Bonnet", Part.Symmetry.JOINED, _shape.deck(Vector2(0.0, 1.1)))
	var cowl := _screen_foot(0.96, 0.085)
	_deck.panel(bonnet, "Paint", _inside_rim(cowl + Outlines.polygon([-0.1, 3.0, 1.0, 3.0])))
	_deck.layer(_frame, "Trim", _inside_rim(cowl + _reversed(_screen_foot(0.96, -0.12))), -0.008)


func _add_rear() -> void:
	var lamp := _on_tail(
		[0.3, 0.64, 0.42, 0.585, 0.9, 0.585, 1.2, 0.7, 0.9, 0.715, 0.3, 0.71], 0.03
	)
	var lid := _on_tail([-0.1, 0.39, 0.5, 0.39, 0.58, 0.6, 0.66, TOP, -0.1, TOP])
	var joint := _on_tail([1.5, 0.42, 1.05, 0.46, 0.52, 0.46])
	var valance := _on_tail([-0.1, -0.1, 0.8, -0.1, 0.7, 0.15, -0.1, 0.15], 0.05)

	var bumper := _part("RearBumper", Part.Symmetry.JOINED, Vector3(0.0, 0.5, -2.15))
	var outline := joint + _on_tail([0.5, 0.39, -0.1, 0.39, -0.1, -0.1, 1.5, -0.1])
	_wall.panel(bumper, "Paint", outline, [_arches[1], valance])
	_wall.panel(bumper, "Trim", valance)
	var reflector := _on_tail([0.56, 0.2, 0.8, 0.2, 0.83, 0.228, 0.56, 0.228])
	_wall.boss(bumper, "Taillight", reflector, 0.003, 0.004)
	var pipe := _on_tail([0.44, 0.045, 0.62, 0.045, 0.61, 0.115, 0.45, 0.115], 0.025)
	_wall.boss(bumper, "Chrome", pipe, 0.015, 0.02)
	_wall.layer(bumper, "Underbody", Outlines.grown(pipe, -0.01), 0.017)

	var wing := _part("RearWing", Part.Symmetry.PAIRED)
	outline = _cut_line(REAR_CUT) + _on_tail([0.66, TOP, 0.58, 0.6]) + _reversed(joint)
	outline.append_array(Outlines.polygon([joint[0].x, -0.1, -0.84, -0.1]))
	_wall.panel(wing, "Paint", outline, [_arches[1], lamp])

	var light := _part("Taillight", Part.Symmetry.PAIRED)
	_wall.panel(light, "Taillight", lamp)
	var bar := [0.33, 0.67, 0.9, 0.672, 1.08, 0.675, 1.12, 0.692, 0.9, 0.696, 0.33, 0.692]
	_wall.layer(light, "BrakeLight", _on_tail(bar), 0.003)
	_wall.layer(
		light, "BrakeLight", _on_tail([0.64, 0.61, 0.9, 0.61, 0.94, 0.628, 0.64, 0.628]), 0.003
	)
	_wall.layer(light, "Chrome", _on_tail([0.43, 0.61, 0.6, 0.61, 0.6, 0.632, 0.39, 0.632]), 0.003)

	var boot := _part("BootLid", Part.Symmetry.JOINED, _shape.deck(Vector2(0.0, -1.85)))
	_wall.panel(boot, "Paint", lid, [lamp])
	outline = _screen_foot(-1.74, 0.0) + Outlines.polygon([-0.1, -3.0, 1.0, -3.0])
	_deck.panel(boot, "Paint", _inside_rim(outline))
	var badge := Outlines.ellipse(Vector2(_shape.tail, 0.69), Vector2(0.045, 0.04))
	_wall.boss(boot, "Chrome", badge, 0.004, 0.005)
	_add_plate(boot, _wall.point(Vector2(_shape.tail, 0.52)) - Vector3(0.0, 0.0, 0.008), -1.0)


func _add_cabin() -> void:
	var front := Outlines.rounded(Outlines.box(0.2, 0.05, 1.1, 0.8), 0.05)
	var back := Outlines.rounded(Outlines.box(-1.7, 0.1, -1.1, 0.8), 0.07)
	var roof := _part("Roof", Part.Symmetry.JOINED)
	_cabin.panel(roof, "Paint", Outlines.box(-1.1, 0.075, 0.2, 0.8))
	var pillars := _belt_line(-1.9, 1.02, -0.02) + Outlines.polygon([1.02, 0.8, -1.9, 0.8])
	var between := Outlines.box(-1.1, 0.075, 0.2, 0.8)
	_cabin.panel(_frame, "Paint", pillars, [front, back, between, _window_opening()])
	_add_window(_part("Windscreen", Part.Symmetry.JOINED), Outlines.overlap(front, pillars))
	_add_window(_part("RearWindow", Part.Symmetry.JOINED), back)
	var quarter := Outlines.overlap(_window_opening(), _slanted(-2.0, -1.08))
	_add_window(_part("QuarterWindow", Part.Symmetry.PAIRED), quarter, true)
	_wall.panel(_frame, "Paint", Outlines.box(-0.84, -0.1, 0.84, SILL))


func _add_doors() -> void:
	var front := _add_door("FrontDoor", FRONT_CUT, MIDDLE_CUT, _slanted(-0.21, 2.0))
	_add_door("RearDoor", MIDDLE_CUT, REAR_CUT, _slanted(-1.08, -0.29))
	var pillar := Outlines.overlap(_window_opening(), _slanted(-0.29, -0.21))
	_cabin.layer(_frame, "GlossTrim", pillar, 0.0)
	var foot := _shape.cabin(_shape.belt(0.62))
	var turn := Basis(Vector3.UP, 0.2)
	var head := foot + Vector3(0.135, 0.07, -0.02)
	front.add_solid("Trim", foot + Vector3(0.04, 0.015, 0.0), Vector3(0.14, 0.03, 0.07), 0.6, turn)
	front.add_solid("Paint", head, Vector3(0.2, 0.115, 0.1), 0.7, turn)
	front.add_solid("Trim", head - turn.z * 0.028, Vector3(0.195, 0.11, 0.05), 0.5, turn)
	front.add_solid("Chrome", head - turn.z * 0.05, Vector3(0.165, 0.085, 0.01), 0.4, turn)


func _add_door(
	name: String, ahead: PackedFloat32Array, behind: PackedFloat32Array, span: PackedVector2Array
) -> Part:
	var door := _part(name, Part.Symmetry.PAIRED, _wall.point(Vector2(ahead[2], 0.45)))
	var outline := _cut_line(ahead) + _reversed(_cut_line(behind))
	_wall.panel(door, "Paint", outline)
	_wall.layer(door, "Interior", Outlines.overlap(outline, Outlines.box(-2, 0, 2, 0.8)), -0.075)
	_add_window(door, Outlines.overlap(_window_opening(), span), true)
	var grip := Vector2(behind[-2] + 0.22, 0.64)
	_wall.layer(door, "Trim", Outlines.ellipse(grip, Vector2(0.055, 0.026)), 0.002)
	door.add_solid(
		"Chrome", _wall.point(grip) + Vector3(0.016, 0.004, 0), Vector3(0.024, 0.026, 0.2), 0.6
	)
	return door


## Glass in a black surround; a side window has a bright strip round the whole opening.
func _add_window(part: Part, outline: PackedVector2Array, is_side := false) -> void:
	var clear := Outlines.grown(outline, -0.022)
	_cabin.layer(part, "Glass", clear, -0.002)
	_cabin.layer(part, "GlossTrim", Outlines.grown(outline, Sheet.GAP), -0.002, [clear])
	if is_side:
		_cabin.layer(part, "Chrome", outline, 0.003, [Outlines.grown(_window_opening(), -0.012)])


func _add_slats(part: Part, opening: PackedVector2Array, material: String, pitch: float) -> void:
	_wall.layer(part, "Underbody", Outlines.grown(opening, 0.03), -0.04)
	_wall.layer(
		part, "GlossTrim", Outlines.grown(opening, 0.004), -0.003, [Outlines.grown(opening, -0.014)]
	)
	for level in Outlines.steps(0.0, TOP, pitch):
		for slat in Geometry2D.intersect_polygons(
			opening, Outlines.box(0, level, 4, level + 0.012)
		):
			_wall.boss(part, material, slat, -0.006, 0.025)


func _add_plate(part: Part, centre: Vector3, end: float) -> void:
	var plate := Sheet.new(
		func(at: Vector2) -> Vector3: return centre + Vector3(at.x, at.y, -0.1 * at.x * at.x * end),
		Outlines.steps(0.0, 0.26, CELL),
		Outlines.steps(-0.06, 0.06, CELL)
	)
	# This chart faces -Z.
	plate.layer(
		part, "Plate", Outlines.rounded(Outlines.box(-0.1, -0.055, 0.25, 0.055), 0.012), 0.0
	)
	for letter in 3:
		var left := 0.025 + letter * 0.068
		var glyph := Outlines.rounded(Outlines.box(left, -0.034, left + 0.048, 0.034), 0.014)
		var counters: Array[PackedVector2Array] = [Outlines.grown(glyph, -0.011)]
		if letter == 1:
			counters = [
				Outlines.box(left + 0.011, -0.04, left + 0.037, -0.006),
				Outlines.box(left + 0.011, 0.006, left + 0.037, 0.04)
			]
		plate.layer(part, "Trim", glyph, -0.002 * end, counters)


## The outline of all the side windows together, on the cabin's chart.
func _window_opening() -> PackedVector2Array:
	var corners := _belt_line(-1.2, 0.74, 0.006)
	corners.append_array(Outlines.polygon([0.76, -0.05, -1.34, -0.05, -1.41, -0.1]))
	return Outlines.rounded(corners, 0.05)


## A stretch of the cabin's side between two pillar lines, which lean back.
func _slanted(from: float, to: float) -> PackedVector2Array:
	return Outlines.polygon([from + 0.02, -0.5, to + 0.02, -0.5, to - 0.07, 0.0, from - 0.07, 0.0])


func _belt_line(from: float, to: float, lift: float) -> PackedVector2Array:
	var points := PackedVector2Array()
	for z in Outlines.steps(from, to, 0.1):
		points.append(_shape.belt(z) + Vector2(0.0, lift))
	return points


## The curve across the car at the cabin's station `z`, moved `ahead`, on the deck's chart.
func _screen_foot(z: float, ahead: float) -> PackedVector2Array:
	var points := PackedVector2Array()
	for over in Outlines.steps(0.0, Shape.ROOF_MIDDLE + 0.08, 0.04):
		var point := _shape.cabin(Vector2(z, over))
		points.append(Vector2(point.x, point.z + ahead))
	points.insert(0, Vector2(1.0, points[0].y))
	return points


## The part of a shape on the deck's chart that the wall encloses.
func _inside_rim(shape: PackedVector2Array) -> PackedVector2Array:
	var rim := PackedVector2Array()
	for around in Outlines.steps(_shape.tail, _shape.nose, CELL):
		var point := _shape.wall(Vector2(around, TOP))
		rim.append(Vector2(point.x, point.z))
	rim.append_array(Outlines.polygon([-0.1, rim[-1].y, -0.1, rim[0].y]))
	return Outlines.overlap(rim, shape)


## A smooth shut line through points that rise up the wall.
func _cut_line(numbers: PackedFloat32Array) -> PackedVector2Array:
	var by_level := PackedFloat32Array()
	for point in Outlines.polygon(numbers):
		by_level.append_array([point.y, point.x])
	var curve := Outlines.curve(by_level)
	var points := PackedVector2Array()
	for level in Outlines.steps(SILL, TOP, 0.03):
		points.append(Vector2(curve.sample(level), level))
	return points


## A shape on the wall's chart, measured from the middle of the nose.
func _on_nose(numbers: PackedFloat32Array, rounding := 0.0) -> PackedVector2Array:
	return Transform2D.FLIP_X.translated(Vector2(_shape.nose, 0.0)) * _drawn(numbers, rounding)


func _on_tail(numbers: PackedFloat32Array, rounding := 0.0) -> PackedVector2Array:
	return Transform2D(0.0, Vector2(_shape.tail, 0.0)) * _drawn(numbers, rounding)


func _drawn(numbers: PackedFloat32Array, rounding: float) -> PackedVector2Array:
	var corners := Outlines.polygon(numbers)
	return Outlines.rounded(corners, rounding) if rounding > 0.0 else corners


func _reversed(points: PackedVector2Array) -> PackedVector2Array:
	var copy := points.duplicate()
	copy.reverse()
	return copy


func _part(name: String, symmetry: Part.Symmetry, origin := Vector3.ZERO) -> Part:
	parts.append(Part.new(name, symmetry, origin))
	return parts[-1]
