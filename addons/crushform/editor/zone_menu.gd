@tool
extends PopupMenu
## The menu of a zone, which opens from its card or with a right click in the viewport.

enum Item { MIRROR = 1_000_000, DUPLICATE, DELETE }

const Edits := preload("edits.gd")
const Look := preload("look.gd")
const Session := preload("session.gd")

var _session: Session
var _presets: Array[Dictionary] = []


func _init(session: Session) -> void:
	_session = session
	auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	id_pressed.connect(_on_id_pressed)


## Opens the menu for the selected zone at a screen position.
func open(at: Vector2) -> void:
	var zone := _session.selected_zone()
	_presets = CrushformEditorPreview.get_presets()
	clear()
	add_separator("Presets")
	for id in _presets.size():
		var preset := _presets[id]
		add_icon_radio_check_item(
			_swatch(preset.colour), "%s  (%s)" % [preset.name, preset.detail], id
		)
		set_item_checked(-1, Edits.has_preset(zone, preset))
		if preset.fault:
			set_item_text(-1, "%s  (invalid)" % preset.name)
			set_item_tooltip(-1, preset.fault)
			set_item_checked(-1, false)
			set_item_disabled(-1, true)
	add_separator()
	add_icon_check_item(Look.icon(&"MirrorX"), "Mirror Left and Right", Item.MIRROR, KEY_M)
	set_item_checked(-1, zone.mirrored)
	var command := KEY_MASK_META if OS.has_feature("macos") else KEY_MASK_CTRL
	add_icon_item(Look.icon(&"Duplicate"), "Duplicate", Item.DUPLICATE, (command | KEY_D) as Key)
	add_icon_item(Look.icon(&"Remove"), "Delete", Item.DELETE, KEY_DELETE)
	reset_size()
	popup(Rect2i(at, Vector2i.ZERO))


func _on_id_pressed(id: int) -> void:
	var zone := _session.selected_zone()
	if zone == null or not _session.is_editable():
		return
	match id:
		Item.MIRROR:
			_session.edits.toggle_mirror(_session.profile, zone)
		Item.DUPLICATE:
			_session.duplicate_zone(_session.selected)
		Item.DELETE:
			_session.edits.delete(_session.profile, _session.selected)
		_:
			_session.edits.apply_preset(_session.profile, zone, _presets[id])


static func _swatch(colour: Color) -> Texture2D:
	var side := Look.scaled(16)
	var image := Image.create_empty(side, side, false, Image.FORMAT_RGBA8)
	image.fill_rect(Rect2i(0, 0, side, side).grow(-Look.scaled(2)), colour)
	return ImageTexture.create_from_image(image)
