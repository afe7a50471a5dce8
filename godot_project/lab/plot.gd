extends Control
## Deceleration against time. Of a real test only the peak and the time to stop are known, so those
## are drawn as two lines, and no curve is.

const Figures := preload("figures.gd")
const Recorder := preload("recorder.gd")

const OURS := Color(0.35, 0.8, 1.0)
const REAL := Color(1.0, 0.75, 0.3)
const GRID := Color(1.0, 1.0, 1.0, 0.14)
const SCALE := Color(1.0, 1.0, 1.0, 0.75)
const FONT_SIZE := 18
## Pixels for the scales: on the left and at the top, and then on the right and at the bottom.
const NEAR_MARGIN := Vector2(56.0, 10.0)
const FAR_MARGIN := Vector2(34.0, 26.0)
## The steps of the scale of g, of which there are four. The first that holds the curve is used.
const G_STEPS: Array[float] = [1.0, 2.5, 5.0, 10.0, 15.0, 25.0, 50.0, 100.0, 250.0]

## Either may be null.
var recorder: Recorder
var real: Figures

## The least and greatest seconds and g that are shown.
var _range: Rect2


func _draw() -> void:
	var curve := recorder.curve if recorder else PackedVector2Array()
	var window := recorder.window if recorder else Recorder.USUAL_SECONDS
	var peak := maxf(real.peak_g * 1.2 if real else 0.0, recorder.figures.peak_g if curve else 0.0)
	var step := G_STEPS[mini(G_STEPS.bsearch(peak / 4.0), G_STEPS.size() - 1)]
	_range = Rect2(-window / 16.0, 0.0, window * 17.0 / 16.0, step * 4.0)
	for i in 5:
		var g := step * i
		draw_line(_place(_range.position.x, g), _place(window, g), GRID)
		var label := String.num(g).trim_suffix(".0") + " g"
		_write(label, _place(_range.position.x, g) + Vector2(-6.0, 6.0), 1.0, SCALE)
		var time := window * i / 4.0
		draw_line(_place(time, 0.0), _place(time, _range.end.y), GRID)
		_write("%.0f ms" % (time * 1000.0), _place(time, 0.0) + Vector2(0.0, 22.0), 0.5, SCALE)
	if real:
		var top := _place(0.0, real.peak_g)
		draw_dashed_line(top, _place(window, real.peak_g), REAL, 2.0, 8.0)
		_write("real peak", top + Vector2(4.0, -6.0), 0.0, REAL)
		var stop := _place(real.stop_msec / 1000.0, _range.end.y)
		draw_dashed_line(_place(real.stop_msec / 1000.0, 0.0), stop, REAL, 2.0, 8.0)
		_write("real stop", stop + Vector2(6.0, 16.0), 0.0, REAL)
	if curve.size() > 1:
		var line := PackedVector2Array()
		for point in curve:
			line.append(_place(point.x, clampf(point.y, -step / 4.0, _range.end.y)))
		draw_polyline(line, OURS, 3.0, true)
		draw_circle(line[-1], 5.0, OURS)


func _place(seconds: float, g: float) -> Vector2:
	var share := (Vector2(seconds, g) - _range.position) / _range.size
	return NEAR_MARGIN + Vector2(share.x, 1.0 - share.y) * (size - NEAR_MARGIN - FAR_MARGIN)


## `anchor` is the share of the text that lies to the left of `at`.
func _write(text: String, at: Vector2, anchor: float, colour: Color) -> void:
	var font := get_theme_default_font()
	var width := font.get_string_size(text, HORIZONTAL_ALIGNMENT_LEFT, -1, FONT_SIZE).x
	var start := at + Vector2.LEFT * width * anchor
	draw_string(font, start, text, HORIZONTAL_ALIGNMENT_LEFT, -1, FONT_SIZE, colour)
