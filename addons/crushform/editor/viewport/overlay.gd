@tool
extends RefCounted
## Draws text over the viewport: each zone's label, each test hit's depth, and the shortcuts.

const Hints := preload("hints.gd")
const Look := preload("../look.gd")
const Session := preload("../session.gd")

const VIEWPORTS := 4
## The render layer that the viewport's View Gizmos option shows and hides.
const GIZMO_LAYER := 1 << 26
## The render layer of the first viewport's move and rotate tool. The others' follow it.
const ARROWS_LAYER := 1 << 27
## The widest that a label's text may be, in pixels.
const WIDEST := 250.0
## The distance in pixels from a point up to its label, which keeps the handle there visible.
const LIFT := 14.0
## The distance in pixels from a test hit up to its label, which keeps the dent visible.
const HIT_LIFT := 70.0
const PAPER := Color(0.08, 0.08, 0.09, 0.8)
const INK := Color(0.92, 0.92, 0.92)
const WARNING_INK := Color(1.0, 0.82, 0.4)

var _session: Session
## For each camera, its labels as last drawn: a [code]rect[/code] and its [code]drawing[/code].
var _labels: Dictionary[Camera3D, Array] = {}
var _views := []


func _init(session: Session) -> void:
	_session = session


## Returns the control that covers a camera's viewport and receives its input.
static func surface_of(camera: Camera3D) -> Control:
	var picture := camera.get_viewport().get_parent()
	return picture.get_parent().get_child(picture.get_index() + 1)


## Returns true if anything that positions the labels has changed since the last call.
func has_view_moved() -> bool:
	var views := [is_instance_valid(_session.deformer) and _session.deformer.is_visible_in_tree()]
	for camera in _cameras():
		views.append([camera.global_transform, camera.get_camera_projection(), camera.cull_mask])
	var has_moved := views != _views
	_views = views
	return has_moved


## The editor's move gizmo would hide a test hit's dent, and cannot be clicked while Test Hit is on.
static func show_arrows(are_shown: bool) -> void:
	var cameras := _cameras()
	for index in cameras.size():
		var layer := ARROWS_LAYER << index
		cameras[index].cull_mask = cameras[index].cull_mask & ~layer | (layer if are_shown else 0)


## Returns the drawing whose label is at a point, or an empty dictionary.
func label_at(camera: Camera3D, at: Vector2) -> Dictionary:
	for label: Dictionary in _labels.get(camera, []):
		if label.rect.has_point(at) and label.drawing in _session.drawings:
			return label.drawing
	return {}


func draw(surface: Control) -> void:
	for camera in _cameras():
		if surface_of(camera) == surface:
			_labels[camera] = []
			if is_instance_valid(_session.deformer):
				_draw_labels(surface, camera)
				Hints.draw(surface, Hints.of(_session), PAPER, INK)


func _draw_labels(surface: Control, camera: Camera3D) -> void:
	for hit in _session.preview.get_hits():
		var label := _paragraph("", hit.text, "")
		_draw_label(surface, camera, hit.point, label, INK, {})
	if not _session.deformer.is_visible_in_tree() or not camera.cull_mask & GIZMO_LAYER:
		return
	# The selected zone goes first, so that its label is never the one to give way.
	for is_selected: bool in [true, false]:
		for drawing in _session.drawings:
			if (drawing.index == _session.selected) == is_selected and _has_label(drawing, camera):
				var label := _paragraph(drawing.title, drawing.detail, drawing.warning)
				_draw_label(surface, camera, drawing.label_at, label, drawing.colour, drawing)


## A zone and its mirrored copy share one label on the side that faces the camera, unless one of
## them has a warning.
func _has_label(drawing: Dictionary, camera: Camera3D) -> bool:
	if drawing.warning or not _session.zones[drawing.index].mirrored:
		return true
	var eye := _session.frame.affine_inverse() * camera.global_position
	var side: float = drawing.label_at.x * eye.x
	return side > 0.0 or (side == 0.0 and not drawing.is_twin)


func _draw_label(
	surface: Control,
	camera: Camera3D,
	point: Vector3,
	lines: Array[TextParagraph],
	colour: Color,
	drawing: Dictionary
) -> void:
	if camera.is_position_behind(_session.frame * point):
		return
	var anchor := camera.unproject_position(_session.frame * point)
	if not Rect2(Vector2.ZERO, surface.size).has_point(anchor):
		return
	var paper := Look.panel(PAPER, 2)
	paper.content_margin_left = Look.scaled(8)
	paper.content_margin_right = Look.scaled(6)
	paper.border_color = colour
	if drawing and drawing.index == _session.selected:
		paper.set_border_width_all(Look.scaled(1))
	paper.border_width_left = Look.scaled(3)
	var size := Vector2.ZERO
	for line in lines:
		size = Vector2(maxf(size.x, line.get_size().x), size.y + line.get_size().y)
	var above := anchor + Vector2.UP * Look.scaled(LIFT if drawing else HIT_LIFT)
	var rect := _free_place(camera, above, size + paper.get_minimum_size(), surface.size)
	if not rect.has_area():
		return
	_labels[camera].append({rect = rect, drawing = drawing})
	var foot := Vector2(clampf(anchor.x, rect.position.x, rect.end.x), rect.end.y)
	surface.draw_line(anchor, foot, Color(colour, 0.7), Look.scaled(1), true)
	if drawing.is_empty():
		surface.draw_circle(anchor, Look.scaled(3), colour, true, -1.0, true)
	surface.draw_style_box(paper, rect)
	var pen := rect.position + paper.get_offset()
	for index in lines.size():
		lines[index].draw(surface.get_canvas_item(), pen, WARNING_INK if index else INK)
		pen.y += lines[index].get_size().y


## Returns a rectangle above the anchor that covers no other label, or an empty one if none is in
## view.
func _free_place(camera: Camera3D, anchor: Vector2, size: Vector2, view: Vector2) -> Rect2:
	var corner := anchor - Vector2(size.x / 2.0, size.y)
	var rect := Rect2(corner.min(view - size).maxf(0.0).round(), size)
	var has_moved := true
	while has_moved and rect.position.y >= 0.0:
		has_moved = false
		for label: Dictionary in _labels[camera]:
			if rect.intersects(label.rect):
				rect.position.y = label.rect.position.y - size.y - Look.scaled(2)
				has_moved = true
	return rect if rect.position.y >= 0.0 else Rect2()


## Returns a label's first line, and its warning if it has one.
static func _paragraph(title: String, detail: String, warning: String) -> Array[TextParagraph]:
	var first := TextParagraph.new()
	if title:
		first.add_string(title + "  ", Look.font(&"bold"), Look.font_size())
	first.add_string(detail, Look.font(), Look.font_size())
	var lines: Array[TextParagraph] = [first]
	if warning:
		lines.append(TextParagraph.new())
		lines[1].add_string(warning, Look.font(), Look.font_size() - Look.scaled(1))
	for line in lines:
		line.width = Look.scaled(WIDEST)
		line.max_lines_visible = 4
	return lines


static func _cameras() -> Array[Camera3D]:
	var cameras: Array[Camera3D] = []
	for index in VIEWPORTS:
		cameras.append(EditorInterface.get_editor_viewport_3d(index).get_camera_3d())
	return cameras
