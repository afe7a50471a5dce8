extends RefCounted
## Racing stripes, and a number on each front door. They are ordinary meshes under the sedan's
## panels, so they dent, chip and fall off with them.

const Body := preload("body.gd")
const Car := preload("../car.gd")
const Outlines := preload("outlines.gd")
const Part := preload("part.gd")
const Shape := preload("shape.gd")

## Each digit's strokes, in a box 2 wide and 4 high. No stroke closes a loop: a panel has no holes.
const DIGITS: Array[Array] = [
	[[0, 0, 0, 4, 2, 4], [0, 0, 2, 0, 2, 4]],
	[[0.2, 3.2, 1.1, 4, 1.1, 0]],
	[[0, 3.3, 0.3, 4, 1.7, 4, 2, 3.3, 2, 2.6, 0, 0.6, 0, 0, 2, 0]],
	[[0, 4, 2, 4, 0.8, 2.3, 1.5, 2.3, 2, 1.7, 2, 0.6, 1.5, 0, 0.4, 0, 0, 0.5]],
	[[0.8, 4, 0, 1.2, 2.1, 1.2], [1.6, 2.4, 1.6, 0]],
	[[2, 4, 0.1, 4, 0, 2.3, 1.5, 2.3, 2, 1.7, 2, 0.6, 1.5, 0, 0.4, 0, 0, 0.5]],
	[[1.6, 4, 0.6, 3.6, 0, 2.4, 0, 0, 2, 0], [0, 2.1, 2, 2.1, 2, 0]],
	[[0, 4, 2, 4, 0.6, 0]],
	[[2, 4, 0, 4, 0, 0, 2, 0], [2, 4, 2, 0], [0, 2.1, 2, 2.1]],
	[[0.4, 0, 1.4, 0.4, 2, 1.6, 2, 4, 0, 4], [2, 1.9, 0, 1.9, 0, 4]],
]
## In metres: a unit of that box, half a stroke's width, and from one digit to the next.
const UNIT := 0.085
const STROKE := 0.036
const PITCH := 0.29
const SLANT := 0.18
## The middle of the number, on the wall's chart.
const DOOR_MIDDLE := Vector2(0.36, 0.4)
## A stripe's edges, in metres from the centre line.
const STRIPE := Vector2(0.06, 0.27)
## How far the paint floats above its panel, in metres.
const LIFT := 0.002

var _body := Body.new()


## Does nothing to a car that is not the sedan.
func paint(car: Car, number: int, colour: Color) -> void:
	if not car.has_node("Body/FrontDoorLeft"):
		return
	var material := "BlackPaint" if colour.get_luminance() > 0.58 else "WhitePaint"
	for side in 2:
		var digits := Part.new("Number", Part.Symmetry.PAIRED)
		for stroke in _strokes(str(number), side * 2.0 - 1.0):
			_body.wall.layer(digits, material, stroke, LIFT)
		_stick(digits, side, car, ["FrontDoorLeft", "FrontDoorRight"][side])
	var cowl := _body.screen_foot(0.96, 0.1) + Outlines.polygon([-0.1, 3.0, 1.0, 3.0])
	var shelf := _body.screen_foot(-1.74, -0.015) + Outlines.polygon([-0.1, -3.0, 1.0, -3.0])
	var lids: Dictionary[String, PackedVector2Array] = {"Bonnet": cowl, "BootLid": shelf}
	for lid in lids:
		var stripes := Part.new("Stripes", Part.Symmetry.JOINED)
		var band := Outlines.box(STRIPE.x, -3.0, STRIPE.y, 3.0)
		_body.deck.layer(
			stripes, material, Outlines.overlap(_body.inside_rim(lids[lid]), band), LIFT
		)
		_stick(stripes, 0, car, lid)
	var over := Part.new("Stripes", Part.Symmetry.JOINED)
	var edges := Vector2.ONE * Shape.ROOF_MIDDLE - STRIPE
	_body.cabin.layer(over, material, Outlines.box(-1.09, edges.y, 0.19, edges.x), LIFT)
	_stick(over, 0, car, "Roof")


## Outlines on the wall's chart. `reading` is 1 if the text runs toward the nose, and else -1.
func _strokes(text: String, reading: float) -> Array[PackedVector2Array]:
	var outlines: Array[PackedVector2Array] = []
	var to_chart := Transform2D(Vector2(reading, 0.0), Vector2(reading * SLANT, 1.0), DOOR_MIDDLE)
	for i in text.length():
		var corner := Vector2((i - (text.length() - 1) / 2.0) * PITCH - UNIT, -2.0 * UNIT)
		var place := to_chart * Transform2D(0.0, Vector2.ONE * UNIT, 0.0, corner)
		for stroke: Array in DIGITS[text[i].to_int()]:
			var line := place * Outlines.polygon(stroke)
			outlines.append_array(
				Geometry2D.offset_polyline(
					line, STROKE, Geometry2D.JOIN_SQUARE, Geometry2D.END_SQUARE
				)
			)
	return outlines


static func _stick(part: Part, half: int, car: Car, panel_name: String) -> void:
	var panel: Node3D = car.get_node("Body/" + panel_name)
	var instances := part.to_instances()
	instances[half].position = -panel.position
	panel.add_child(instances.pop_at(half) as Node)
	for other in instances:
		other.free()
