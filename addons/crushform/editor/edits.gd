@tool
extends RefCounted
## Makes the zone editor's changes, each as one named step in the undo history.
##
## A step only sets properties, so it can still be undone after the plugin has been turned off.

## Emitted after an edit, and for each movement of a drag.
signal made

const PRESET_FIELDS: Array[StringName] = [&"stiffness", &"edge_width", &"max_depth"]

var _drag: Drag


## A change that shows as it is made, and enters the history when it ends.
class Drag:
	var title: String
	var profile: CrushformProfile
	var zone: CrushformZone
	var property: StringName
	var start: Variant


## Gives a deformer a copy of the profile in effect, so that it dents as it did before.
func give_profile(deformer: CrushformDeformer, original: CrushformProfile) -> void:
	_commit("Create Crushform Profile", deformer, deformer, {&"profile": _copy_of(original)})


## Unless [param profile] is the deformer's own, the same step gives the deformer a copy of it.
func add_usual(
	deformer: CrushformDeformer,
	profile: CrushformProfile,
	is_own: bool,
	added: Array[CrushformZone]
) -> void:
	var target := profile if is_own else _copy_of(profile)
	if not _has_room(target, added.size()):
		return
	var zones := target.zones.duplicate()
	zones.append_array(added)
	if is_own:
		_commit("Add Usual Zones", target, target, {&"zones": zones})
	else:
		target.zones = zones
		_commit("Add Usual Zones", deformer, deformer, {&"profile": target})


## Returns the new zone's index.
func add(profile: CrushformProfile, box: AABB) -> int:
	var zone := CrushformZone.new()
	zone.box = box
	zone.resource_name = _unused_name(profile, "Zone", 1)
	return _insert("Add Zone", profile, zone, profile.zones.size())


## Returns the copy's index.
func duplicate_zone(profile: CrushformProfile, index: int) -> int:
	var copy: CrushformZone = profile.zones[index].duplicate()
	var stem := _stem_of(copy)
	copy.resource_name = _unused_name(profile, stem if stem else "Zone", 2)
	return _insert("Duplicate Zone", profile, copy, index + 1)


func delete(profile: CrushformProfile, index: int) -> void:
	var zones := profile.zones.duplicate()
	zones.remove_at(index)
	_commit("Delete Zone", profile, profile, {&"zones": zones})


func toggle_mirror(profile: CrushformProfile, zone: CrushformZone) -> void:
	var title := "Stop Mirroring Zone" if zone.mirrored else "Mirror Zone"
	_commit(title, profile, zone, {&"mirrored": not zone.mirrored})


## A zone that the user has not named takes the preset's name too.
func apply_preset(profile: CrushformProfile, zone: CrushformZone, preset: Dictionary) -> void:
	var values := {}
	for field in PRESET_FIELDS:
		values[field] = preset[field]
	var title: String = preset.name
	if _is_unnamed(zone) and _stem_of(zone) != title:
		var is_taken := _names_in(profile).has(title)
		values[&"resource_name"] = _unused_name(profile, title, 2) if is_taken else title
	_commit("Apply Zone Preset %s" % preset.name, profile, zone, values)


## If this property is being dragged, the change becomes part of that drag.
func set_field(
	profile: CrushformProfile, zone: CrushformZone, property: StringName, value: Variant
) -> void:
	if _drag and _drag.zone == zone and _drag.property == property:
		drag_to(value)
	else:
		_commit(title_for(property), profile, zone, {property: value})


## Gives a profile all the values of another, keeping its name.
func replace_values(title: String, profile: CrushformProfile, source: CrushformProfile) -> void:
	var values := {}
	for property in ClassDB.class_get_property_list(&"CrushformProfile", true):
		if property.usage & PROPERTY_USAGE_STORAGE:
			values[property.name] = source.get(property.name)
	_commit(title, profile, profile, values)


func begin_drag(
	title: String, profile: CrushformProfile, zone: CrushformZone, property: StringName
) -> void:
	finish_drag()
	_drag = Drag.new()
	_drag.title = title
	_drag.profile = profile
	_drag.zone = zone
	_drag.property = property
	_drag.start = zone.get(property)


func rename_drag(title: String) -> void:
	_drag.title = title


func is_dragging() -> bool:
	return _drag != null


## The dragged property's value before the drag.
func drag_start() -> Variant:
	return _drag.start


func drag_to(value: Variant) -> void:
	_drag.zone.set(_drag.property, value)
	made.emit()


func finish_drag(cancel := false) -> void:
	if _drag == null:
		return
	var drag := _drag
	_drag = null
	var end: Variant = drag.zone.get(drag.property)
	drag.zone.set(drag.property, drag.start)
	if not cancel:
		_commit(drag.title, drag.profile, drag.zone, {drag.property: end})
	made.emit()


static func title_for(property: StringName) -> String:
	return "Rename Zone" if property == &"resource_name" else "Set Zone " + property.capitalize()


static func has_preset(zone: CrushformZone, preset: Dictionary) -> bool:
	var matches := func(field: StringName) -> bool:
		return is_equal_approx(zone.get(field), preset[field])
	return PRESET_FIELDS.all(matches)


func _insert(title: String, profile: CrushformProfile, zone: CrushformZone, index: int) -> int:
	if not _has_room(profile, 1):
		return -1
	var zones := profile.zones.duplicate()
	zones.insert(index, zone)
	_commit(title, profile, profile, {&"zones": zones})
	return index


## The step joins the history of [param holder]: its scene's, or the global one if it is a file.
func _commit(title: String, holder: Object, target: Object, values: Dictionary) -> void:
	finish_drag()
	if values.keys().all(func(key: StringName) -> bool: return target.get(key) == values[key]):
		return
	var history := EditorInterface.get_editor_undo_redo()
	history.create_action(title, UndoRedo.MERGE_DISABLE, holder)
	history.force_fixed_history()
	for property: StringName in values:
		history.add_do_property(target, property, values[property])
		history.add_undo_property(target, property, target.get(property))
	# The editor saves only the resources that are marked as edited. A step marks each one it calls.
	if holder is Resource and holder != target:
		history.add_do_method(holder, &"emit_changed")
		history.add_undo_method(holder, &"emit_changed")
	history.commit_action()
	made.emit()


## Zones that share a name count as one zone, so a new zone gets a unique name.
static func _unused_name(profile: CrushformProfile, stem: String, number: int) -> String:
	var taken := _names_in(profile)
	while taken.has("%s %d" % [stem, number]):
		number += 1
	return "%s %d" % [stem, number]


static func _names_in(profile: CrushformProfile) -> Dictionary[String, bool]:
	var names: Dictionary[String, bool] = {}
	for zone: CrushformZone in profile.zones:
		names[zone.resource_name if zone else ""] = true
	return names


## Returns the zone's name without any number at the end.
static func _stem_of(zone: CrushformZone) -> String:
	return zone.resource_name.rstrip("0123456789").strip_edges()


## Returns true if the zone has no name, its initial name, or the name of its current preset.
static func _is_unnamed(zone: CrushformZone) -> bool:
	var gave_name := func(preset: Dictionary) -> bool:
		return preset.name == _stem_of(zone) and has_preset(zone, preset)
	if zone.resource_name.is_empty() or _stem_of(zone) == "Zone":
		return true
	return CrushformEditorPreview.get_presets().any(gave_name)


## Returns true if the profile has room for more zones, and tells the user otherwise.
static func _has_room(profile: CrushformProfile, count: int) -> bool:
	var most := CrushformEditorPreview.get_max_zones()
	if profile.zones.size() + count > most:
		var refusal := "A profile holds at most %d zones." % most
		EditorInterface.get_editor_toaster().push_toast(refusal, EditorToaster.SEVERITY_WARNING)
	return profile.zones.size() + count <= most


static func _copy_of(original: CrushformProfile) -> CrushformProfile:
	var copy: CrushformProfile = original.duplicate() if original else CrushformProfile.new()
	var zones: Array[CrushformZone] = []
	for zone: CrushformZone in copy.zones:
		zones.append(zone.duplicate() if zone else null)
	copy.zones = zones
	return copy
