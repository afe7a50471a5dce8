@tool
extends EditorNode3DGizmoPlugin
## Draws the selected deformer's zones. Each face has a handle, and each zone is a subgizmo, so that
## Godot's own tools move, scale, snap and focus it.
##
## A subgizmo's id is twice its zone's index, plus 1 for a twin. A handle's is six times that, plus
## its face.

const Meshes := preload("meshes.gd")
const Overlay := preload("overlay.gd")
const Picking := preload("picking.gd")
const Session := preload("../session.gd")

const FACES: Array[String] = ["+X", "-X", "+Y", "-Y", "+Z", "-Z"]
## No drag makes a zone thinner than this, in metres.
const THINNEST := 0.01
## Without the editor's snap, drags round to this many metres.
const FINEST := 0.001
## Half the length of the line that a handle slides on, in metres.
const RAIL := 4096.0

var _session: Session
var _overlay: Overlay
var _meshes := Meshes.new()
## The deformer whose zones are currently drawn.
var _drawn: CrushformDeformer
## The subgizmos that the editor had selected when last asked.
var _seen := PackedInt32Array()
var _is_transforming := false


func _init(session: Session, overlay: Overlay) -> void:
	_session = session
	_overlay = overlay
	create_handle_material("handles")
	create_handle_material("quiet_handles")
	get_material("quiet_handles").point_size *= 0.6
	session.changed.connect(_on_changed)


func _get_gizmo_name() -> String:
	return "CrushformDeformer"


func _has_gizmo(node: Node3D) -> bool:
	return node is CrushformDeformer


func _can_be_hidden() -> bool:
	return false


func _redraw(gizmo: EditorNode3DGizmo) -> void:
	gizmo.clear()
	if not _is_current(gizmo):
		return
	_follow_editor_selection(gizmo)
	var to_node := _to_node()
	for mesh in _meshes.of(_session):
		gizmo.add_mesh(mesh, null, to_node)
	var has_zone := _session.selected >= 0
	if not _session.is_editable() or (_session.is_hitting and not has_zone):
		return
	# A selected zone alone has handles, so that no other's are dragged by mistake.
	var points := PackedVector3Array()
	var ids := PackedInt32Array()
	for drawing in _session.drawings:
		if drawing.index == _session.selected or not has_zone:
			for face in 6:
				points.append(to_node * Picking.face_centre(drawing.box, face))
				ids.append(_id_of(drawing) * 6 + face)
	if points:
		gizmo.add_handles(points, get_material("handles" if has_zone else "quiet_handles"), ids)


func _get_handle_name(_gizmo: EditorNode3DGizmo, handle: int, _secondary: bool) -> String:
	return "Zone size (%s face)" % FACES[handle % 6]


func _get_handle_value(_gizmo: EditorNode3DGizmo, handle: int, _secondary: bool) -> Variant:
	return "%.3f m" % _box_of(_subgizmo_of(handle)).size[(handle % 6) >> 1]


func _begin_handle_action(_gizmo: EditorNode3DGizmo, handle: int, _secondary: bool) -> void:
	_select(_subgizmo_of(handle))
	_session.edits.begin_drag("Resize Zone", _session.profile, _session.selected_zone(), &"box")


func _set_handle(
	_gizmo: EditorNode3DGizmo, handle: int, _secondary: bool, camera: Camera3D, at: Vector2
) -> void:
	if not _session.edits.is_dragging():
		return
	var id := _subgizmo_of(handle)
	var box := _mirrored_for(id, _session.edits.drag_start())
	var axis := (handle % 6) >> 1
	var rail := Vector3.ZERO
	rail[axis] = RAIL
	var to_frame := _session.frame.affine_inverse()
	var from := camera.project_ray_origin(at)
	var nearest := Geometry3D.get_closest_points_between_segments(
		box.get_center() - rail,
		box.get_center() + rail,
		to_frame * from,
		to_frame * (from + camera.project_ray_normal(at) * RAIL)
	)
	var place := snappedf(nearest[0][axis], _snap_step())
	var low := box.position
	var high := box.end
	if handle & 1:
		low[axis] = minf(place, high[axis] - THINNEST)
	else:
		high[axis] = maxf(place, low[axis] + THINNEST)
	_session.edits.drag_to(_mirrored_for(id, AABB(low, high - low)))


func _commit_handle(
	_gizmo: EditorNode3DGizmo, _handle: int, _secondary: bool, _restore: Variant, cancel: bool
) -> void:
	_session.edits.finish_drag(cancel)


## Clicking the selected zone selects the next one under the mouse.
func _subgizmos_intersect_ray(gizmo: EditorNode3DGizmo, camera: Camera3D, at: Vector2) -> int:
	if not _is_current(gizmo):
		return -1
	var ids := Picking.zones_at(_session, camera, at, _overlay.label_at(camera, at)).map(_id_of)
	return ids[(ids.find(_selected_id()) + 1) % ids.size()] if ids else -1


func _get_subgizmo_transform(gizmo: EditorNode3DGizmo, id: int) -> Transform3D:
	if not _is_current(gizmo):
		return Transform3D.IDENTITY
	return _to_node().translated_local(_box_of(id).get_center())


## Zones keep to the body's axes, so a rotation has no effect.
func _set_subgizmo_transform(_gizmo: EditorNode3DGizmo, id: int, transform: Transform3D) -> void:
	if not _session.is_editable() or id != _selected_id():
		return
	var in_frame := _to_node().affine_inverse() * transform
	var scale := in_frame.basis.get_scale().abs()
	if not _is_transforming or not _session.edits.is_dragging():
		_is_transforming = true
		_session.edits.begin_drag("Move Zone", _session.profile, _session.selected_zone(), &"box")
	var box := _mirrored_for(id, _session.edits.drag_start())
	var moved := box
	moved.position += (in_frame.origin - box.get_center()).snappedf(FINEST)
	if not scale.is_equal_approx(Vector3.ONE):
		_session.edits.rename_drag("Scale Zone")
		moved.size = (box.size * scale).snappedf(FINEST).maxf(THINNEST)
		moved.position -= (moved.size - box.size) / 2.0
	_session.edits.drag_to(_mirrored_for(id, moved))


func _commit_subgizmos(
	_gizmo: EditorNode3DGizmo, _ids: PackedInt32Array, _restores: Array[Transform3D], cancel: bool
) -> void:
	_is_transforming = false
	_session.edits.finish_drag(cancel)


func _on_changed() -> void:
	if _drawn != _session.deformer:
		if is_instance_valid(_drawn):
			_drawn.clear_subgizmo_selection()
			_drawn.update_gizmos()
		_drawn = _session.deformer
		_seen = PackedInt32Array()
		# A node asks for its gizmos only once, which may have been before the plugin was on.
		if _drawn and _gizmo_of(_drawn) == null:
			_drawn.clear_gizmos()
	if _drawn == null:
		return
	var gizmo := _gizmo_of(_drawn)
	# This also moves the editor's arrows to the zone, but would upset a drag of them.
	if gizmo and not (_is_transforming and _session.edits.is_dragging()):
		var id := _selected_id()
		_drawn.set_subgizmo_selection(gizmo, id, _get_subgizmo_transform(gizmo, id))
	_drawn.update_gizmos()


## Godot has no signal for a click on a subgizmo, so this checks for one in each redraw.
func _follow_editor_selection(gizmo: EditorNode3DGizmo) -> void:
	if gizmo.get_node_3d() != _session.deformer or not _is_only_selection(gizmo):
		return
	var now := gizmo.get_subgizmo_selection()
	if now != _seen:
		var added := Array(now).filter(func(id: int) -> bool: return id not in _seen)
		_seen = now
		_select(added[0] if added else (now[0] if now else -1))


## The session learns of a new selection a moment later than the gizmo.
func _is_only_selection(gizmo: EditorNode3DGizmo) -> bool:
	return EditorInterface.get_selection().get_selected_nodes() == [gizmo.get_node_3d()]


func _is_current(gizmo: EditorNode3DGizmo) -> bool:
	return is_instance_valid(_session) and gizmo.get_node_3d() == _session.deformer


func _gizmo_of(node: Node3D) -> EditorNode3DGizmo:
	for gizmo: EditorNode3DGizmo in node.get_gizmos():
		if gizmo.get_plugin() == self:
			return gizmo
	return null


## Returns the transform from the space of the drawings to the deformer's local space.
func _to_node() -> Transform3D:
	return _session.deformer.global_transform.affine_inverse() * _session.frame


func _select(id: int) -> void:
	_session.select(id >> 1 if id >= 0 else -1, id & 1)


func _selected_id() -> int:
	return _session.selected * 2 + int(_session.is_twin_selected) if _session.selected >= 0 else -1


func _box_of(id: int) -> AABB:
	if id < 0 or id >> 1 >= _session.zones.size() or _session.zones[id >> 1] == null:
		return AABB()
	return _mirrored_for(id, _session.zones[id >> 1].box)


static func _mirrored_for(id: int, box: AABB) -> AABB:
	return CrushformZone.mirror_box(box) if id & 1 else box


static func _id_of(drawing: Dictionary) -> int:
	return drawing.index * 2 + int(drawing.is_twin)


static func _subgizmo_of(handle: int) -> int:
	return floori(handle / 6.0)


## Godot 4.5 does not tell plugins whether snapping is enabled, so there only Ctrl enables it.
static func _snap_step() -> float:
	var editor: Object = EditorInterface
	var tells_if_on := editor.has_method(&"is_node_3d_snap_enabled")
	if tells_if_on and editor.has_method(&"get_node_3d_translate_snap"):
		var is_on: bool = editor.call(&"is_node_3d_snap_enabled")
		return editor.call(&"get_node_3d_translate_snap") if is_on else FINEST
	var settings := EditorInterface.get_editor_settings()
	var step: float = settings.get_project_metadata("3d_editor", "snap_translate_value", 1.0)
	return step if Input.is_key_pressed(KEY_CTRL) else FINEST
