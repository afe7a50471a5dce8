@tool
extends MarginContainer
## The Stiffness Zones section of a deformer's Inspector. It names the profile, and shows a card for
## each zone.

const Card := preload("card.gd")
const Look := preload("../look.gd")
const Ownership := preload("../ownership.gd")
const SceneUsers := preload("scene_users.gd")
const Session := preload("../session.gd")

## With more zones than this, their cards start folded.
const MOST_UNFOLDED := 6

var _deformer: CrushformDeformer
var _session: Session
var _users: SceneUsers
var _folds: Dictionary[int, bool]
var _frame := FoldableContainer.new()
var _profile_name := Label.new()
var _use := Look.note(&"readonly_font_color")
var _notice := Look.note(&"font_color")
var _fault := Look.note(&"warning_color")
var _create := Look.action(
	"Create Profile", &"Add", "Give this deformer a profile of its own, with the values it has now."
)
var _add := Look.action("Add Zone", &"Add", "Add a new zone across the body.")
var _add_usual := Look.action(
	"Add Usual Zones", &"VehicleBody3D", "Add Nose, Cabin, Sides and Tail zones that fit this body."
)
var _cards := VBoxContainer.new()
## The data that the heading and the cards were last built from.
var _heading_for := []
var _cards_for := []


func _init(
	deformer: CrushformDeformer, session: Session, users: SceneUsers, folds: Dictionary[int, bool]
) -> void:
	_deformer = deformer
	_session = session
	_users = users
	_folds = folds
	name = "StiffnessZones"
	add_theme_constant_override(&"margin_top", Look.scaled(4))
	add_theme_constant_override(&"margin_bottom", Look.scaled(4))
	_frame.title = "Stiffness Zones"
	_frame.add_theme_font_override(&"font", Look.font(&"bold"))
	_frame.folded = folds.get(deformer.get_instance_id(), false)
	_frame.folding_changed.connect(_on_folding_changed)
	add_child(_frame)
	_profile_name.add_theme_font_override(&"font", Look.font(&"bold"))
	_profile_name.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	_profile_name.auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	_use.mouse_filter = MOUSE_FILTER_PASS
	var heading := VBoxContainer.new()
	heading.add_theme_constant_override(&"separation", 0)
	for label: Label in [_profile_name, _use]:
		label.add_theme_stylebox_override(&"normal", StyleBoxEmpty.new())
		heading.add_child(label)
	var rows := VBoxContainer.new()
	for row: Control in [heading, _notice, _create, _fault, _add_usual, _add, _cards]:
		rows.add_child(row)
	_frame.add_child(rows)
	_create.pressed.connect(_on_create_pressed)
	_add.pressed.connect(session.add_zone)
	_add_usual.pressed.connect(session.add_usual_zones)
	session.changed.connect(_update)
	session.zone_selected.connect(_reveal_selected)
	# The inspector keeps a section until it next rebuilds, which may be after the plugin has gone.
	session.tree_exiting.connect(queue_free)
	EditorInterface.get_resource_filesystem().filesystem_changed.connect(_update_heading)


func _ready() -> void:
	_update()


func _update() -> void:
	visible = _session.deformer == _deformer
	if not visible:
		return
	var heading_for := [_session.profile, _session.ownership, _name_of(_session.profile)]
	if heading_for != _heading_for:
		_heading_for = heading_for
		_update_heading()
	_fault.text = _session.preview.get_fault(-1)
	_fault.visible = _fault.text != ""
	_create.visible = not _session.is_editable()
	_add.visible = _session.is_editable()
	var cards_for := [_session.zones, _session.is_editable()]
	if cards_for != _cards_for:
		_cards_for = cards_for
		_make_cards()
	for card: Card in _cards.get_children():
		card.update()


func _update_heading() -> void:
	if not is_instance_valid(_session) or _session.deformer != _deformer:
		return
	var profile := _session.profile
	_profile_name.get_parent().visible = profile != null
	_notice.visible = not _session.is_editable()
	_notice.text = _why_not_editable()
	if profile == null:
		return
	_profile_name.text = _name_of(profile)
	_use.tooltip_text = ""
	if _session.ownership == Ownership.Kind.NONE:
		_use.text = "The project's default profile"
	elif profile.is_built_in():
		var is_here := Ownership.file_of(profile) in ["", _scene_path()]
		_use.text = "Built into "
		_use.text += "this scene" if is_here else Ownership.file_of(profile).get_file()
	else:
		var scenes := _users.of(profile.resource_path)
		if _scene_path() not in scenes:
			scenes.append(_scene_path() if _scene_path() else "This scene, not yet saved")
		var count := scenes.size()
		_use.text = ("Used by 1 scene" if count == 1 else "Shared by %d scenes" % count)
		_use.tooltip_text = "\n".join(scenes)


func _why_not_editable() -> String:
	match _session.ownership:
		Ownership.Kind.PROJECT_DEFAULT:
			return "This is the project's default profile. Create a copy to edit it here."
		Ownership.Kind.FOREIGN:
			return "This profile is saved in another scene. Edit it there, or create a copy."
	return "This deformer has no profile of its own. Create one to store its zones."


func _make_cards() -> void:
	for card in _cards.get_children():
		_cards.remove_child(card)
		card.queue_free()
	for index in mini(_session.zones.size(), CrushformEditorPreview.get_max_zones()):
		_cards.add_child(Card.new(_session, index, _folds, _session.zones.size() > MOST_UNFOLDED))


func _reveal_selected() -> void:
	if not visible or _session.selected < 0 or _session.selected >= _cards.get_child_count():
		return
	var card: Card = _cards.get_child(_session.selected)
	# Scrolling to a card that is being used would pull it from under the mouse.
	if not card.is_in_use():
		_frame.folded = false
		card.reveal()


func _on_folding_changed(is_folded: bool) -> void:
	_folds[_deformer.get_instance_id()] = is_folded


func _on_create_pressed() -> void:
	_session.edits.give_profile(_deformer, _session.profile)


static func _scene_path() -> String:
	var scene := EditorInterface.get_edited_scene_root()
	return scene.scene_file_path if scene else ""


static func _name_of(profile: CrushformProfile) -> String:
	if profile == null:
		return ""
	if profile.resource_name:
		return profile.resource_name
	return "Built-in profile" if profile.is_built_in() else profile.resource_path.get_file()
