@tool
extends RefCounted
## Draws the list of available shortcuts at the bottom of the viewport.

const Look := preload("../look.gd")
const Session := preload("../session.gd")

const HEATMAPS: Array[String] = ["off", "selected zone", "whole body"]


## Returns pairs of an input and its action.
static func of(session: Session) -> Array[Array]:
	var hints: Array[Array] = []
	var has_zone := session.selected >= 0
	if session.is_hitting:
		var speed := session.hit_speed
		hints.append(["Click", "Hit the body at %s m/s" % String.num(speed).trim_suffix(".0")])
	elif session.drawings and not has_zone:
		hints.append(["Click", "Select a zone"])
	if session.is_editable() and session.drawings:
		if has_zone or not session.is_hitting:
			hints.append(["Drag a handle", "Resize"])
		hints.append(["Right click", "Menu"])
	if has_zone and session.is_editable():
		hints.append(["Cmd+D" if OS.has_feature("macos") else "Ctrl+D", "Duplicate"])
		hints.append_array([["Del", "Delete"], ["M", "Mirror"]])
	if has_zone:
		hints.append(["F", "Focus"])
	if has_zone or session.is_hitting:
		hints.append(["Esc", "Stop hitting" if session.is_hitting else "Deselect"])
	hints.append(["H", "Heatmap: " + HEATMAPS[session.heatmap]])
	return hints


## Centers the hints at the bottom of a control, on as many rows as they need.
static func draw(surface: Control, hints: Array[Array], paper: Color, ink: Color) -> void:
	var size := Look.font_size() - Look.scaled(1)
	var bold := Look.font(&"bold")
	var gap := Look.scaled(14)
	var rows: Array[Array] = [[]]
	var widths: Array[float] = [0.0]
	for hint in hints:
		var key_width := bold.get_string_size(hint[0] + " ", HORIZONTAL_ALIGNMENT_LEFT, -1, size).x
		var action := Look.font().get_string_size(hint[1], HORIZONTAL_ALIGNMENT_LEFT, -1, size)
		if rows[-1] and widths[-1] + key_width + action.x > surface.size.x - 3 * gap:
			rows.append([])
			widths.append(0.0)
		rows[-1].append([hint, widths[-1], key_width])
		widths[-1] += key_width + action.x + gap
	var height := bold.get_height(size)
	var block := Vector2(widths.max() - gap, height * rows.size())
	# Above the line where the viewport prints a drag's value.
	var top := surface.size.y - block.y - Look.scaled(34)
	var rect := Rect2(Vector2((surface.size.x - block.x) / 2.0, top).round(), block)
	var margin := Vector2(Look.scaled(8), Look.scaled(3))
	surface.draw_style_box(
		Look.panel(paper, 0), Rect2(rect.position - margin, block + 2.0 * margin)
	)
	for row in rows.size():
		var start := (surface.size.x - widths[row] + gap) / 2.0
		var baseline := rect.position.y + height * row + bold.get_ascent(size)
		for placed: Array in rows[row]:
			var pen := Vector2(start + placed[1], baseline).round()
			surface.draw_string(bold, pen, placed[0][0], HORIZONTAL_ALIGNMENT_LEFT, -1, size, ink)
			pen.x += placed[2]
			var faint := Color(ink, 0.7)
			surface.draw_string(
				Look.font(), pen, placed[0][1], HORIZONTAL_ALIGNMENT_LEFT, -1, size, faint
			)
