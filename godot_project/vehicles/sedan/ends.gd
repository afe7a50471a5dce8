extends RefCounted
## Cuts the sedan's nose and tail: bumpers, wings, lights, bonnet and boot lid.

const Body := preload("body.gd")
const Outlines := preload("outlines.gd")
const Part := preload("part.gd")

const REGISTRATION := "CF 15 MPS"

var _body: Body


func _init(body: Body) -> void:
	_body = body


func build() -> void:
	_add_front()
	_add_rear()


func _add_front() -> void:
	var lamp := _body.on_nose(
		[0.4, 0.6, 0.78, 0.585, 0.95, 0.66, 1.12, 0.8, 0.8, 0.79, 0.47, 0.755], 0.04
	)
	var grille := _body.on_nose([-0.1, 0.52, 0.3, 0.52, 0.375, 0.62, 0.42, 0.75, -0.1, 0.75], 0.04)
	var intake := _body.on_nose([-0.1, 0.09, 0.52, 0.09, 0.42, 0.33, -0.1, 0.33], 0.05)
	var vent := _body.on_nose([0.62, 0.11, 0.9, 0.11, 0.9, 0.4, 0.8, 0.37, 0.57, 0.27], 0.04)
	var joint := _body.on_nose([1.3, 0.5, 1.0, 0.66, 0.66, 0.7, 0.6, Body.TOP])

	var bumper := _body.add_part("FrontBumper", Part.Symmetry.JOINED, Vector3(0.0, 0.45, 2.15))
	var outline := joint + _body.on_nose([-0.1, Body.TOP, -0.1, -0.1, 1.3, -0.1])
	_body.wall.panel(bumper, "Paint", outline, [_body.arches[0], lamp, grille, intake, vent])
	_body.wall.boss(
		bumper, "Trim", _body.on_nose([-0.1, 0.0, 1.05, 0.0, 1.05, 0.03, -0.1, 0.04]), 0.012, 0.03
	)
	_add_slats(bumper, intake, "Trim", 0.06)
	_add_slats(bumper, vent, "Trim", 0.07)
	_add_plate(
		"FrontPlate",
		_body.wall.point(Vector2(_body.shape.nose, 0.41)) + Vector3(0.0, 0.0, 0.008),
		1.0
	)
	var radiator := _body.add_part("Grille", Part.Symmetry.JOINED)
	_add_slats(radiator, grille, "Chrome", 0.055)
	var badge := Outlines.ellipse(Vector2(_body.shape.nose, 0.64), Vector2(0.05, 0.055))
	_body.wall.boss(radiator, "Chrome", badge, 0.008, 0.02)
	_body.wall.layer(radiator, "GlossTrim", Outlines.grown(badge, -0.012), 0.011)

	var wing := _body.add_part("FrontWing", Part.Symmetry.PAIRED)
	outline = _body.cut_line(Body.FRONT_CUT) + Outlines.reversed(joint)
	outline.append_array(Outlines.polygon([joint[0].x, -0.1, 0.84, -0.1]))
	_body.wall.panel(wing, "Paint", outline, [_body.arches[0], lamp])

	var light := _body.add_part("Headlight", Part.Symmetry.PAIRED)
	_body.wall.panel(light, "Headlight", lamp)
	var brow := [0.46, 0.715, 0.8, 0.745, 1.04, 0.765, 1.06, 0.785, 0.8, 0.772, 0.48, 0.742]
	_body.wall.layer(light, "RunningLight", _body.on_nose(brow), 0.003)
	_body.wall.layer(
		light, "Indicator", _body.on_nose([0.85, 0.685, 0.95, 0.705, 0.98, 0.73, 0.85, 0.71]), 0.003
	)
	for across: float in [0.6, 0.74]:
		var lens := Outlines.ellipse(
			Vector2(_body.shape.nose - across, 0.665), Vector2(0.048, 0.04)
		)
		_body.wall.boss(light, "Chrome", lens, 0.003, 0.004)
		_body.wall.layer(light, "Headlight", Outlines.grown(lens, -0.011), 0.006)

	var bonnet := _body.add_part(
		"Bonnet", Part.Symmetry.JOINED, _body.shape.deck(Vector2(0.0, 1.1))
	)
	var cowl := _body.screen_foot(0.96, 0.085)
	_body.deck.panel(
		bonnet, "Paint", _body.inside_rim(cowl + Outlines.polygon([-0.1, 3.0, 1.0, 3.0]))
	)
	_body.deck.layer(
		_body.frame,
		"Trim",
		_body.inside_rim(cowl + Outlines.reversed(_body.screen_foot(0.96, -0.12))),
		-0.008
	)


func _add_rear() -> void:
	var lamp := _body.on_tail(
		[0.3, 0.64, 0.42, 0.585, 0.9, 0.585, 1.2, 0.7, 0.9, 0.715, 0.3, 0.71], 0.03
	)
	var lid := _body.on_tail([-0.1, 0.39, 0.5, 0.39, 0.58, 0.6, 0.66, Body.TOP, -0.1, Body.TOP])
	var joint := _body.on_tail([1.5, 0.42, 1.05, 0.46, 0.52, 0.46])
	var valance := _body.on_tail([-0.1, -0.1, 0.8, -0.1, 0.7, 0.15, -0.1, 0.15], 0.05)

	var bumper := _body.add_part("RearBumper", Part.Symmetry.JOINED, Vector3(0.0, 0.5, -2.15))
	var outline := joint + _body.on_tail([0.5, 0.39, -0.1, 0.39, -0.1, -0.1, 1.5, -0.1])
	_body.wall.panel(bumper, "Paint", outline, [_body.arches[1], valance])
	_body.wall.panel(bumper, "Trim", valance)
	var reflector := _body.on_tail([0.56, 0.2, 0.8, 0.2, 0.83, 0.228, 0.56, 0.228])
	_body.wall.boss(bumper, "Taillight", reflector, 0.003, 0.004)
	var pipe := _body.on_tail([0.44, 0.045, 0.62, 0.045, 0.61, 0.115, 0.45, 0.115], 0.025)
	_body.wall.boss(bumper, "Chrome", pipe, 0.015, 0.02)
	_body.wall.layer(bumper, "Underbody", Outlines.grown(pipe, -0.01), 0.017)

	var wing := _body.add_part("RearWing", Part.Symmetry.PAIRED)
	outline = (
		_body.cut_line(Body.REAR_CUT)
		+ _body.on_tail([0.66, Body.TOP, 0.58, 0.6])
		+ Outlines.reversed(joint)
	)
	outline.append_array(Outlines.polygon([joint[0].x, -0.1, -0.84, -0.1]))
	_body.wall.panel(wing, "Paint", outline, [_body.arches[1], lamp])

	var light := _body.add_part("Taillight", Part.Symmetry.PAIRED)
	_body.wall.panel(light, "Taillight", lamp)
	var bar := [0.33, 0.67, 0.9, 0.672, 1.08, 0.675, 1.12, 0.692, 0.9, 0.696, 0.33, 0.692]
	_body.wall.layer(light, "BrakeLight", _body.on_tail(bar), 0.003)
	_body.wall.layer(
		light, "BrakeLight", _body.on_tail([0.64, 0.61, 0.9, 0.61, 0.94, 0.628, 0.64, 0.628]), 0.003
	)
	_body.wall.layer(
		light, "Chrome", _body.on_tail([0.43, 0.61, 0.6, 0.61, 0.6, 0.632, 0.39, 0.632]), 0.003
	)

	var boot := _body.add_part(
		"BootLid", Part.Symmetry.JOINED, _body.shape.deck(Vector2(0.0, -1.85))
	)
	_body.wall.panel(boot, "Paint", lid, [lamp])
	outline = _body.screen_foot(-1.74, 0.0) + Outlines.polygon([-0.1, -3.0, 1.0, -3.0])
	_body.deck.panel(boot, "Paint", _body.inside_rim(outline))
	var badge := Outlines.ellipse(Vector2(_body.shape.tail, 0.69), Vector2(0.045, 0.04))
	_body.wall.boss(boot, "Chrome", badge, 0.004, 0.005)
	_add_plate(
		"RearPlate",
		_body.wall.point(Vector2(_body.shape.tail, 0.52)) - Vector3(0.0, 0.0, 0.008),
		-1.0
	)


func _add_slats(part: Part, opening: PackedVector2Array, material: String, pitch: float) -> void:
	_body.wall.layer(part, "Underbody", Outlines.grown(opening, 0.07), -0.04)
	_body.wall.layer(
		part, "GlossTrim", Outlines.grown(opening, 0.004), -0.003, [Outlines.grown(opening, -0.014)]
	)
	for level in Outlines.steps(0.0, Body.TOP, pitch):
		for slat in Geometry2D.intersect_polygons(
			opening, Outlines.box(0, level, 4, level + 0.012)
		):
			_body.wall.boss(part, material, slat, -0.006, 0.025)


## `end` is 1 at the nose and -1 at the tail.
func _add_plate(name: String, centre: Vector3, end: float) -> void:
	var plate := _body.add_part(name, Part.Symmetry.SINGLE, centre)
	plate.add_solid("Trim", centre - Vector3(0, 0, 0.012 * end), Vector3(0.5, 0.125, 0.03), 0.1)
	plate.add_solid("LicensePlate", centre, Vector3(0.48, 0.105, 0.012), 0.08)
	var text := TextMesh.new()
	text.text = REGISTRATION
	text.depth = 0.0
	text.font_size = 32
	text.pixel_size = 0.0027
	text.curve_step = 2.0
	var letters := text.get_mesh_arrays()
	var place := Transform3D(Basis.from_scale(Vector3(end, 1.0, end)), centre)
	plate.piece("Trim").add_moved(
		letters[Mesh.ARRAY_VERTEX],
		letters[Mesh.ARRAY_NORMAL],
		letters[Mesh.ARRAY_INDEX],
		place.translated_local(Vector3(0.0, 0.0, 0.013))
	)
