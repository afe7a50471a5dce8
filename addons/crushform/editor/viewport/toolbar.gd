@tool
extends HBoxContainer
## Shows Test Hit and Heatmap in the 3D editor's toolbar while a deformer is selected.

const Look := preload("../look.gd")
const Session := preload("../session.gd")

const HEATMAPS: Array[String] = ["Off", "Around the Selected Zone", "Whole Body"]

var _session: Session
var _hit := Button.new()
var _speed := EditorSpinSlider.new()
var _clear := Button.new()
var _heatmap := MenuButton.new()


func _init(session: Session) -> void:
	_session = session
	name = "CrushformToolbar"
	_hit.text = "Test Hit"
	_hit.toggle_mode = true
	_hit.tooltip_text = "Click the body to preview a dent. Test hits are never saved."
	_hit.toggled.connect(_on_hit_toggled)
	_speed.max_value = 60.0
	_speed.step = 0.5
	_speed.allow_greater = true
	_speed.suffix = "m/s"
	_speed.value = session.hit_speed
	_speed.tooltip_text = "The next test hit is as hard as hitting a wall at this speed."
	_speed.custom_minimum_size.x = Look.scaled(104)
	_speed.size_flags_vertical = SIZE_SHRINK_CENTER
	_speed.value_changed.connect(_on_speed_changed)
	_clear.text = "Clear"
	_clear.tooltip_text = "Remove the test hits."
	_clear.pressed.connect(session.clear_hits)
	_heatmap.text = "Heatmap"
	_heatmap.flat = false
	_heatmap.theme_type_variation = &"FlatMenuButton"
	_heatmap.tooltip_text = "Color the points of the lattice by their stiffness (H)."
	for text in HEATMAPS:
		_heatmap.get_popup().add_radio_check_item(text)
	_heatmap.get_popup().index_pressed.connect(_on_heatmap_chosen)
	for button: Button in [_hit, _clear]:
		button.theme_type_variation = &"FlatButton"
		button.focus_mode = FOCUS_ACCESSIBILITY
	for control: Control in [_hit, _speed, _clear, VSeparator.new(), _heatmap]:
		add_child(control)
	session.changed.connect(_update)
	_update()


func _notification(what: int) -> void:
	if what == NOTIFICATION_THEME_CHANGED:
		_hit.icon = Look.icon(&"CenterView")
		_clear.icon = Look.icon(&"Clear")
		_heatmap.icon = Look.icon(&"Gradient")


func _update() -> void:
	visible = _session.deformer != null
	_hit.set_pressed_no_signal(_session.is_hitting)
	_speed.set_value_no_signal(_session.hit_speed)
	_clear.disabled = not visible or _session.preview.get_hits().is_empty()
	for mode in HEATMAPS.size():
		_heatmap.get_popup().set_item_checked(mode, mode == _session.heatmap)


func _on_hit_toggled(on: bool) -> void:
	_session.is_hitting = on


func _on_speed_changed(speed: float) -> void:
	_session.hit_speed = speed
	_session.changed.emit()


func _on_heatmap_chosen(mode: int) -> void:
	_session.heatmap = mode as Session.Heatmap
