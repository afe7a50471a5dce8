@tool
extends PanelContainer
## Shows one zone in the Inspector, with its name, its properties and any error.

const Edits := preload("../edits.gd")
const Look := preload("../look.gd")
const Session := preload("../session.gd")
const ZoneMenu := preload("../zone_menu.gd")

var _session: Session
var _index: int
## This is null for an empty entry in the profile's list.
var _zone: CrushformZone
var _folds: Dictionary[int, bool]
var _panel := Look.panel(Color.TRANSPARENT, 4)
var _fold := Button.new()
var _title := LineEdit.new()
var _detail := Label.new()
var _more := Button.new()
var _fault := Look.note(&"warning_color")
var _fields := VBoxContainer.new()
var _menu: ZoneMenu


func _init(session: Session, index: int, folds: Dictionary[int, bool], start_folded: bool) -> void:
	_session = session
	_index = index
	_zone = session.zones[index]
	_folds = folds
	focus_mode = FOCUS_CLICK
	focus_entered.connect(_select)
	_panel.border_width_left = Look.scaled(3)
	_panel.content_margin_left = Look.scaled(6)
	add_theme_stylebox_override(&"panel", _panel)
	_fields.add_theme_constant_override(&"separation", Look.scaled(2))
	var rows := VBoxContainer.new()
	for row: Control in [_make_header(), _fault, _fields]:
		rows.add_child(row)
	add_child(rows)
	_fold.button_pressed = _zone != null and not folds.get(_zone.get_instance_id(), start_folded)
	_fold.toggled.connect(_on_fold_toggled)


func _ready() -> void:
	_show_fields()


func _gui_input(event: InputEvent) -> void:
	var click := event as InputEventMouseButton
	if click and click.pressed and click.button_index == MOUSE_BUTTON_RIGHT and _zone:
		_open_menu(get_screen_position() + click.position)
		accept_event()


func update() -> void:
	var summary := _session.preview.get_summary(_index)
	var is_selected := _session.selected == _index
	_panel.border_color = summary.colour
	_panel.bg_color = (
		Color(Look.colour(&"accent_color"), 0.16)
		if is_selected
		else Color(Look.colour(&"mono_color"), 0.05)
	)
	_title.placeholder_text = summary.title
	if _zone and not _title.is_editing():
		_title.text = _zone.resource_name
	_detail.text = summary.detail
	_fault.text = _session.preview.get_fault(_index)
	_fault.visible = _fault.text != ""
	for field: EditorProperty in _fields.get_children():
		field.update_property()


func is_in_use() -> bool:
	var focus := get_viewport().gui_get_focus_owner()
	return focus != null and (focus == self or is_ancestor_of(focus))


## Unfolds the card, and scrolls it into view after the containers have been resized.
func reveal() -> void:
	_fold.button_pressed = true
	get_tree().create_timer(0.05).timeout.connect(_scroll_into_view)


func _scroll_into_view() -> void:
	if EditorInterface.get_inspector().is_ancestor_of(self):
		EditorInterface.get_inspector().ensure_control_visible(self)


func _make_header() -> Control:
	_fold.toggle_mode = true
	_fold.flat = true
	_fold.disabled = _zone == null
	_fold.tooltip_text = "Show or hide the zone's fields."
	for state: StringName in [&"icon_pressed_color", &"icon_hover_pressed_color"]:
		_fold.add_theme_color_override(state, Color.WHITE)
	_title.flat = true
	_title.editable = _session.is_editable() and _zone != null
	_title.size_flags_horizontal = SIZE_EXPAND_FILL
	_title.tooltip_text = "The zone's name. Scripts pass it to get_zone_damage()."
	_title.add_theme_font_override(&"font", Look.font(&"bold"))
	_title.focus_entered.connect(_select)
	_title.editing_toggled.connect(_on_title_editing_toggled)
	_detail.add_theme_color_override(&"font_color", Look.colour(&"readonly_font_color"))
	_more.flat = true
	_more.icon = Look.icon(&"GuiTabMenuHl" if _zone else &"Remove")
	_more.tooltip_text = (
		"Apply a preset, or mirror, duplicate or delete the zone."
		if _zone
		else "Remove this entry."
	)
	_more.disabled = not _session.is_editable()
	_more.pressed.connect(_on_more_pressed)
	var header := HBoxContainer.new()
	header.add_theme_constant_override(&"separation", 0)
	for part: Control in [_fold, _title, _detail, _more]:
		header.add_child(part)
	return header


## The fields are made when first shown, as a profile may hold hundreds of zones.
func _show_fields() -> void:
	_fields.visible = _fold.button_pressed
	_fold.icon = Look.icon(&"GuiTreeArrowDown" if _fields.visible else &"GuiTreeArrowRight")
	if _fields.visible and _fields.get_child_count() == 0:
		for property in ClassDB.class_get_property_list(&"CrushformZone", true):
			if property.usage & PROPERTY_USAGE_EDITOR:
				_add_field(property)


func _add_field(property: Dictionary) -> void:
	var field := EditorInspector.instantiate_property_editor(
		_zone, property.type, property.name, property.hint, property.hint_string, property.usage
	)
	field.name = property.name
	field.label = property.name.capitalize()
	field.tooltip_text = "property|CrushformZone|%s" % property.name
	field.selectable = false
	field.set_object_and_property(_zone, property.name)
	_fields.add_child(field)
	field.read_only = not _session.is_editable()
	field.update_property()
	field.property_changed.connect(_on_property_changed)
	for slider: EditorSpinSlider in field.find_children("", "EditorSpinSlider", true, false):
		slider.grabbed.connect(_on_slider_grabbed.bind(property.name))
		slider.ungrabbed.connect(_session.edits.finish_drag)
		# A click that opens the number for typing grabs the slider, and never lets go of it.
		slider.value_focus_entered.connect(_session.edits.finish_drag)


func _select() -> void:
	if is_inside_tree():
		_session.select(_index, _session.selected == _index and _session.is_twin_selected)


func _open_menu(at: Vector2) -> void:
	if not _session.is_editable():
		return
	grab_focus()
	_select()
	if _menu == null:
		_menu = ZoneMenu.new(_session)
		add_child(_menu)
	_menu.open(at)


func _on_fold_toggled(is_open: bool) -> void:
	_folds[_zone.get_instance_id()] = not is_open
	_show_fields()


func _on_more_pressed() -> void:
	if _zone:
		_open_menu(_more.get_screen_position() + Vector2(0, _more.size.y))
	else:
		_session.edits.delete(_session.profile, _index)


func _on_title_editing_toggled(is_editing: bool) -> void:
	if not is_editing and is_instance_valid(_session):
		_on_property_changed(&"resource_name", _title.text.strip_edges())
		# Or the text field would go on taking the zone's keys.
		if _title.has_focus():
			grab_focus.call_deferred()


func _on_slider_grabbed(property: StringName) -> void:
	_select()
	_session.edits.begin_drag(Edits.title_for(property), _session.profile, _zone, property)


func _on_property_changed(
	property: StringName, value: Variant, _part := &"", _is_changing := false
) -> void:
	# A field that loses the focus reports late, when the selection may have moved on.
	if _session.is_editable() and _zone in _session.zones:
		_session.edits.set_field(_session.profile, _zone, property, value)
