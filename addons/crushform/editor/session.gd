@tool
extends Node
## Holds the selected deformer, its zones and the state of the tools. The other scripts read it, and
## redraw when it changes.

## Emitted when anything in the session has changed.
signal changed
## Emitted when another zone has been selected.
signal zone_selected

enum Heatmap { OFF, AROUND_ZONE, EVERY_NODE }

const Edits := preload("edits.gd")
const Ownership := preload("ownership.gd")

## The seconds between checks of the body's meshes and shapes, because Godot has no signal for their
## changes.
const SURVEY_INTERVAL := 0.5

## The selected deformer, or null if the selection is anything but one deformer.
var deformer: CrushformDeformer
var preview: CrushformEditorPreview
var edits := Edits.new()
## The profile in effect, which may be the project's default, or null.
var profile: CrushformProfile
var ownership := Ownership.Kind.NONE
## The profile's zones, empty entries included.
var zones: Array[CrushformZone] = []
## The working zones and their mirrored copies. See [method CrushformEditorPreview.get_drawings].
var drawings: Array[Dictionary] = []
## The transform from the space of the drawings to global space.
var frame := Transform3D.IDENTITY
## An index into [member zones], or -1.
var selected := -1
var is_twin_selected := false
var heatmap := Heatmap.OFF:
	set(mode):
		heatmap = mode
		changed.emit()
## If true, a click in the viewport makes a test hit.
var is_hitting := false:
	set(on):
		is_hitting = on
		changed.emit()
## The speed of a test hit, in m/s.
var hit_speed := CrushformEditorPreview.get_default_hit_speed()

var _seconds_since_survey := 0.0


func _ready() -> void:
	set_process(false)
	edits.made.connect(refresh)
	EditorInterface.get_selection().selection_changed.connect(follow_selection)


func _process(delta: float) -> void:
	_seconds_since_survey += delta
	if _seconds_since_survey >= SURVEY_INTERVAL and is_instance_valid(preview):
		_seconds_since_survey = 0.0
		preview.survey_again()
	refresh()


func follow_selection() -> void:
	var nodes := EditorInterface.get_selection().get_selected_nodes()
	_open(nodes[0] as CrushformDeformer if nodes.size() == 1 else null)


## Removes everything that was drawn, including the test hits.
func close() -> void:
	_open(null)


## Updates the session after changes from any source, such as the Inspector, undo or a script.
func refresh() -> void:
	if preview == null:
		return
	if not is_instance_valid(deformer) or not deformer.is_inside_tree():
		close()
		return
	var has_changed := preview.refresh(deformer)
	var profile_now := preview.get_profile()
	var zones_now: Array[CrushformZone] = []
	if profile_now:
		zones_now.assign(profile_now.zones)
	var before := [profile, zones, ownership, frame]
	var after := [profile_now, zones_now, Ownership.of(deformer), preview.get_frame()]
	if has_changed or before != after:
		var zone := selected_zone()
		profile = profile_now
		zones = zones_now
		ownership = after[2]
		frame = after[3]
		drawings = preview.get_drawings()
		if selected >= 0 and (selected >= zones.size() or zones[selected] != zone):
			selected = zones.find(zone)
		is_twin_selected = is_twin_selected and selected >= 0 and zone.mirrored
		changed.emit()


func is_editable() -> bool:
	return ownership == Ownership.Kind.OWN


func selected_zone() -> CrushformZone:
	return zones[selected] if selected >= 0 else null


## Selects no zone if [param index] is -1.
func select(index: int, twin := false) -> void:
	if index >= zones.size() or (index >= 0 and zones[index] == null):
		index = -1
	twin = twin and index >= 0
	if index != selected or twin != is_twin_selected:
		selected = index
		is_twin_selected = twin
		changed.emit()
		zone_selected.emit()


func add_zone() -> void:
	select(edits.add(profile, preview.get_new_zone_box()))


func add_usual_zones() -> void:
	preview.survey_again()
	refresh()
	var missing := preview.get_usual_zones()
	if missing:
		edits.add_usual(deformer, profile, is_editable(), missing)
	else:
		var refusal := "No zones were added. Either they all exist, or the body has no mesh or shape."
		EditorInterface.get_editor_toaster().push_toast(refusal)


func duplicate_zone(index: int) -> void:
	select(edits.duplicate_zone(profile, index))


func hit(global_point: Vector3, global_direction: Vector3) -> void:
	preview.add_hit(global_point, global_direction, hit_speed)
	refresh()


func clear_hits() -> void:
	preview.clear_hits()
	refresh()


func _open(next: CrushformDeformer) -> void:
	if (next != null and next == deformer) or (next == null and preview == null):
		return
	edits.finish_drag()
	deformer = next
	preview = CrushformEditorPreview.new() if next else null
	profile = null
	zones = []
	drawings = []
	selected = -1
	set_process(next != null)
	refresh()
	is_hitting = false
