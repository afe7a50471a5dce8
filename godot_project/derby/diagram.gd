extends Control
## A car from above, nose up, with each zone coloured by its damage.

const Car := preload("../vehicles/car.gd")
const Tuning := preload("tuning.gd")

const SIZE := Vector2(84.0, 176.0)
## The damage that shows as full red.
const WORST := 0.5
const TYRE := Color(0.05, 0.05, 0.05)
const RIM := Color(0.0, 0.0, 0.0, 0.8)
## The left half of each zone, as x and y pairs, in pixels from the top of the middle line.
const OUTLINES: Dictionary[String, Array] = {
	Tuning.NOSE: [0, 0, 20, 2, 32, 10, 36, 26, 36, 54, 24, 54, 0, 48],
	Tuning.DOORS: [36, 54, 36, 130, 24, 130, 21, 92, 24, 54],
	Tuning.CABIN: [0, 48, 24, 54, 21, 92, 24, 130, 0, 135],
	Tuning.TAIL: [0, 135, 24, 130, 36, 130, 36, 156, 32, 170, 20, 175, 0, 176],
}
const AXLES: Array[float] = [22.0, 126.0]

var _deformer: CrushformDeformer
var _scale := Gradient.new()


func _init(car: Car) -> void:
	_deformer = car.deformer
	_deformer.damage_changed.connect(queue_redraw)
	custom_minimum_size = SIZE
	size_flags_horizontal = SIZE_SHRINK_CENTER
	_scale.offsets = [0.0, 0.35, 1.0]
	_scale.colors = [Color(0.3, 0.7, 0.35), Color(0.95, 0.8, 0.2), Color(0.85, 0.1, 0.08)]


func _draw() -> void:
	for side: int in [1, -1]:
		# The car's +X is its left.
		draw_set_transform(Vector2(SIZE.x / 2.0, 0.0), 0.0, Vector2(-side, 1.0))
		for axle in AXLES:
			draw_rect(Rect2(30.0, axle, 11.0, 26.0), TYRE)
		for zone in OUTLINES:
			var outline := PackedFloat32Array(OUTLINES[zone]).to_byte_array().to_vector2_array()
			draw_colored_polygon(outline, colour_of(zone, side))
			draw_polyline(outline, RIM, 1.0, true)


## `side` is 1 for the car's left and -1 for its right.
func colour_of(zone: String, side: int) -> Color:
	return _scale.sample(_deformer.get_zone_damage(zone, side) / WORST)
