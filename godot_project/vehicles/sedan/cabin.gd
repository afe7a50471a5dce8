extends RefCounted
## Cuts the middle of the sedan: roof, pillars, windows, doors and mirrors.

const Body := preload("body.gd")
const Outlines := preload("outlines.gd")
const Part := preload("part.gd")
const Sheet := preload("sheet.gd")

var _body: Body


func _init(body: Body) -> void:
	_body = body


func build() -> void:
	_add_roof_and_screens()
	_add_doors()


func _add_roof_and_screens() -> void:
	var front := Outlines.rounded(Outlines.box(0.2, 0.05, 1.1, 0.8), 0.05)
	var back := Outlines.rounded(Outlines.box(-1.7, 0.1, -1.1, 0.8), 0.07)
	var roof := _body.add_part("Roof", Part.Symmetry.JOINED)
	_body.cabin.panel(roof, "Paint", Outlines.box(-1.1, 0.075, 0.2, 0.8))
	var pillars := _belt_line(-1.9, 1.02, -0.02) + Outlines.polygon([1.02, 0.8, -1.9, 0.8])
	var between := Outlines.box(-1.1, 0.075, 0.2, 0.8)
	var holes: Array[PackedVector2Array] = [front, back, between, _window_opening()]
	for span in _door_spans():
		holes.append(_ledge(span))
	_body.cabin.panel(_body.frame, "Paint", pillars, holes)
	_add_window(
		_body.add_part("Windscreen", Part.Symmetry.JOINED), Outlines.overlap(front, pillars)
	)
	_add_window(_body.add_part("RearWindow", Part.Symmetry.JOINED), back)
	var quarter := Outlines.overlap(_window_opening(), _slanted(-2.0, -1.08))
	_add_window(_body.add_part("QuarterWindow", Part.Symmetry.PAIRED), quarter, true)
	_body.wall.panel(_body.frame, "Paint", Outlines.box(-0.84, -0.1, 0.84, Body.SILL))


func _add_doors() -> void:
	var front := _add_door("FrontDoor", Body.FRONT_CUT, Body.MIDDLE_CUT, _door_spans()[0])
	_add_door("RearDoor", Body.MIDDLE_CUT, Body.REAR_CUT, _door_spans()[1])
	var pillar := Outlines.overlap(_window_opening(), _slanted(-0.29, -0.21))
	_body.cabin.layer(_body.frame, "GlossTrim", pillar, 0.0)
	_body.wall.layer(_body.frame, "Interior", Outlines.box(-0.27, 0.06, -0.17, Body.TOP), -0.03)
	var foot := _body.shape.cabin(_body.shape.belt(0.62))
	var turn := Basis(Vector3.UP, 0.2)
	var head := foot + Vector3(0.135, 0.07, -0.02)
	front.add_solid("Trim", foot + Vector3(0.04, 0.015, 0.0), Vector3(0.14, 0.03, 0.07), 0.6, turn)
	front.add_solid("Paint", head, Vector3(0.2, 0.115, 0.1), 0.7, turn)
	front.add_solid("Trim", head - turn.z * 0.028, Vector3(0.195, 0.11, 0.05), 0.5, turn)
	front.add_solid("Chrome", head - turn.z * 0.05, Vector3(0.165, 0.085, 0.01), 0.4, turn)


func _add_door(
	name: String, ahead: PackedFloat32Array, behind: PackedFloat32Array, span: PackedVector2Array
) -> Part:
	var door := _body.add_part(
		name, Part.Symmetry.PAIRED, _body.wall.point(Vector2(ahead[2], Body.CUT_LEVELS[2]))
	)
	var outline := _body.cut_line(ahead) + Outlines.reversed(_body.cut_line(behind))
	_body.wall.panel(door, "Paint", outline)
	_body.wall.layer(
		door, "Interior", Outlines.overlap(outline, Outlines.box(-2, 0, 2, 0.8)), -0.075
	)
	_body.cabin.layer(door, "Paint", _ledge(span), 0.0)
	_add_window(door, Outlines.overlap(_window_opening(), span), true)
	var grip := Vector2(behind[-1] + 0.22, 0.64)
	_body.wall.layer(door, "Trim", Outlines.ellipse(grip, Vector2(0.055, 0.026)), 0.002)
	door.add_solid(
		"Chrome", _body.wall.point(grip) + Vector3(0.016, 0.004, 0), Vector3(0.024, 0.026, 0.2), 0.6
	)
	return door


## Glass in a black surround; a side window has a bright strip round the whole opening.
func _add_window(part: Part, outline: PackedVector2Array, is_side := false) -> void:
	var clear := Outlines.grown(outline, -0.022)
	_body.cabin.layer(part, "Glass", clear, -0.002)
	_body.cabin.layer(part, "GlossTrim", Outlines.grown(outline, Sheet.GAP), -0.002, [clear])
	if is_side:
		_body.cabin.layer(
			part, "Chrome", outline, 0.003, [Outlines.grown(_window_opening(), -0.012)]
		)


## The outline of all the side windows together, on the cabin's chart.
func _window_opening() -> PackedVector2Array:
	var corners := _belt_line(-1.2, 0.74, 0.006)
	corners.append_array(Outlines.polygon([0.76, -0.05, -1.34, -0.05, -1.41, -0.1]))
	return Outlines.rounded(corners, 0.05)


## The front door's stretch of the cabin's side, and the rear door's.
func _door_spans() -> Array[PackedVector2Array]:
	return [_slanted(-0.21, 2.0), _slanted(-1.08, -0.29)]


## The strip of paint under a door's window, which goes with the door.
func _ledge(span: PackedVector2Array) -> PackedVector2Array:
	var top := Outlines.reversed(_belt_line(-1.2, 0.74, 0.008))
	return Outlines.overlap(_belt_line(-1.2, 0.74, -0.022) + top, span)


## A stretch of the cabin's side between two pillar lines, which lean back.
func _slanted(from: float, to: float) -> PackedVector2Array:
	return Outlines.polygon([from + 0.02, -0.5, to + 0.02, -0.5, to - 0.07, 0.0, from - 0.07, 0.0])


func _belt_line(from: float, to: float, lift: float) -> PackedVector2Array:
	var points := PackedVector2Array()
	for z in Outlines.steps(from, to, 0.1):
		points.append(_body.shape.belt(z) + Vector2(0.0, lift))
	return points
