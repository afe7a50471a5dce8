@tool
extends Node
## Handles the shortcuts, the right click and the test hit. Godot handles selecting and dragging
## through the gizmo.

const Overlay := preload("overlay.gd")
const Picking := preload("picking.gd")
const Session := preload("../session.gd")
const ZoneMenu := preload("../zone_menu.gd")

## A right click that moves further than this many pixels flies the camera, and opens no menu.
const CLICK_SLACK := 5.0

var _session: Session
var _overlay: Overlay
var _menu: ZoneMenu
## The event that pressed the right button, which is kept while it may still become a click.
var _right_press: InputEventMouseButton
var _right_travel := 0.0
var _is_left_taken := false
var _camera: Camera3D


func _init(session: Session, overlay: Overlay) -> void:
	_session = session
	_overlay = overlay
	_menu = ZoneMenu.new(session)
	_menu.theme = EditorInterface.get_editor_theme()
	add_child(_menu)


## Handles the keys that no control has used, such as when a zone's card has the focus.
func _shortcut_input(event: InputEvent) -> void:
	var key := event as InputEventKey
	if key == null or _session.deformer == null:
		return
	var camera := _camera if _camera else EditorInterface.get_editor_viewport_3d().get_camera_3d()
	var surface := Overlay.surface_of(camera)
	var focus := get_viewport().gui_get_focus_owner()
	if not surface.is_visible_in_tree() or focus is LineEdit or focus is TextEdit:
		return
	if _take_key(key):
		get_viewport().set_input_as_handled()
	elif _session.selected >= 0 and key.get_keycode_with_modifiers() == KEY_F:
		# The viewport's own Focus Selection centres on the selected zone.
		surface.gui_input.emit(key)


## Returns true if the viewport's event was handled.
func take(camera: Camera3D, event: InputEvent) -> bool:
	if _session.deformer == null:
		return false
	_camera = camera
	if event is InputEventMouseMotion:
		_right_travel += (event as InputEventMouseMotion).relative.length()
	elif event is InputEventKey:
		_right_press = null
		return _take_key(event as InputEventKey)
	elif event is InputEventMouseButton:
		var click := event as InputEventMouseButton
		if click.button_index == MOUSE_BUTTON_RIGHT:
			_follow_right_button(camera, click)
		else:
			_right_press = null
			return click.button_index == MOUSE_BUTTON_LEFT and _take_left_button(camera, click)
	return false


func _take_key(key: InputEventKey) -> bool:
	if not key.pressed:
		return false
	var command := _command_for(key)
	if command.is_null():
		return false
	if _session.edits.is_dragging():
		# Esc is the viewport's, to cancel the drag. The rest must not reach the scene dock.
		return key.keycode != KEY_ESCAPE
	if not key.echo:
		command.call()
	return true


func _command_for(key: InputEventKey) -> Callable:
	var code := key.get_keycode_with_modifiers()
	if code == KEY_H:
		return _cycle_heatmap
	if code == KEY_ESCAPE and _session.is_hitting:
		return _session.set.bind(&"is_hitting", false)
	if _session.selected < 0:
		# A key that is still held after deleting the zone must not go on to delete the node.
		return _do_nothing if key.echo and key.keycode == KEY_DELETE else Callable()
	if code == KEY_ESCAPE:
		return _session.select.bind(-1)
	var edit := _edit_for(key)
	return edit if edit.is_null() or _session.is_editable() else _do_nothing


func _edit_for(key: InputEventKey) -> Callable:
	var has_command := key.is_command_or_control_pressed()
	if key.keycode == KEY_DELETE or (key.keycode == KEY_BACKSPACE and key.meta_pressed):
		return _session.edits.delete.bind(_session.profile, _session.selected)
	if key.keycode == KEY_D and has_command and not key.shift_pressed and not key.alt_pressed:
		return _session.duplicate_zone.bind(_session.selected)
	if key.get_keycode_with_modifiers() == KEY_M:
		return _session.edits.toggle_mirror.bind(_session.profile, _session.selected_zone())
	return Callable()


func _do_nothing() -> void:
	pass


func _cycle_heatmap() -> void:
	var next := (_session.heatmap + 1) % Session.Heatmap.size()
	if next == Session.Heatmap.AROUND_ZONE and _session.selected < 0:
		next = Session.Heatmap.EVERY_NODE
	_session.heatmap = next as Session.Heatmap


## A label is drawn over the editor's move gizmo, so it receives a click first, unless that gizmo
## belongs to its own zone.
func _take_left_button(camera: Camera3D, click: InputEventMouseButton) -> bool:
	if not click.pressed:
		var was_taken := _is_left_taken
		_is_left_taken = false
		return was_taken
	# With Alt, the left button orbits in some navigation schemes.
	if click.alt_pressed or Picking.is_on_handle(_session, camera, click.position):
		return false
	var labelled := _overlay.label_at(camera, click.position)
	if labelled and labelled.index != _session.selected:
		_session.select(labelled.index, labelled.is_twin)
	elif _session.is_hitting:
		var found := Picking.skin_at(_session.deformer.get_parent(), camera, click.position)
		if found:
			_session.hit(found.point, -found.normal)
	else:
		return false
	_is_left_taken = true
	return true


## The viewport still receives the button's events, so that dragging flies the camera.
func _follow_right_button(camera: Camera3D, click: InputEventMouseButton) -> void:
	if click.pressed:
		var is_plain := not _session.edits.is_dragging() and click.get_modifiers_mask() == 0
		_right_press = click if is_plain else null
		_right_travel = 0.0
	elif _right_press and _right_travel <= CLICK_SLACK * EditorInterface.get_editor_scale():
		_open_menu.call_deferred(camera, _right_press.position)
		_right_press = null


func _open_menu(camera: Camera3D, at: Vector2) -> void:
	var under := Picking.zones_at(_session, camera, at, _overlay.label_at(camera, at))
	if under.is_empty() or not _session.is_editable():
		return
	var chosen := under[0]
	for drawing in under:
		if drawing.index == _session.selected:
			chosen = drawing
	_session.select(chosen.index, chosen.is_twin)
	_menu.open(Overlay.surface_of(camera).get_screen_position() + at)
