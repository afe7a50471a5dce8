@tool
extends EditorInspectorPlugin
## Adds the zones section to a deformer, and the RON buttons to a profile.

const RonButtons := preload("ron_buttons.gd")
const SceneUsers := preload("scene_users.gd")
const Section := preload("section.gd")
const Session := preload("../session.gd")

var _session: Session
var _users := SceneUsers.new()
## Stores what is folded, by instance ID. The controls cannot, because the Inspector often rebuilds
## them.
var _folds: Dictionary[int, bool] = {}


func _init(session: Session) -> void:
	_session = session


func _can_handle(object: Object) -> bool:
	return object is CrushformDeformer or object is CrushformProfile


func _parse_begin(object: Object) -> void:
	if object is CrushformProfile:
		add_custom_control(RonButtons.new(object, _session.edits))


func _parse_property(
	object: Object,
	_type: Variant.Type,
	name: String,
	_hint: PropertyHint,
	_hint_string: String,
	_usage: int,
	_wide: bool
) -> bool:
	if object is CrushformDeformer and name == "profile":
		add_property_editor(name, Section.new(object, _session, _users, _folds), true)
	return false
