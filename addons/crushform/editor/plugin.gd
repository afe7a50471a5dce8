@tool
extends EditorPlugin
## Adds the zone editor to Godot. Its scripts only draw and edit, and ask the native library for
## every number.

const Inspector := preload("inspector/inspector.gd")
const Session := preload("session.gd")
const Gizmos := preload("viewport/gizmos.gd")
const Overlay := preload("viewport/overlay.gd")
const Toolbar := preload("viewport/toolbar.gd")
const ViewportInput := preload("viewport/viewport_input.gd")

var _session: Session
var _inspector: Inspector
var _gizmos: Gizmos
var _overlay: Overlay
var _toolbar: Toolbar
var _input: ViewportInput


func _enter_tree() -> void:
	_session = Session.new()
	_overlay = Overlay.new(_session)
	_gizmos = Gizmos.new(_session, _overlay)
	_inspector = Inspector.new(_session)
	_toolbar = Toolbar.new(_session)
	_input = ViewportInput.new(_session, _overlay)
	add_child(_session)
	add_child(_input)
	add_node_3d_gizmo_plugin(_gizmos)
	add_inspector_plugin(_inspector)
	add_control_to_container(CONTAINER_SPATIAL_EDITOR_MENU, _toolbar)
	# The selection decides what is shown, so it stays while the inspector is on a resource.
	set_input_event_forwarding_always_enabled()
	set_force_draw_over_forwarding_enabled()
	_session.changed.connect(_on_changed)
	_session.follow_selection()
	_on_changed()
	_rebuild_inspector()


func _exit_tree() -> void:
	_session.close()
	remove_control_from_container(CONTAINER_SPATIAL_EDITOR_MENU, _toolbar)
	remove_inspector_plugin(_inspector)
	remove_node_3d_gizmo_plugin(_gizmos)
	for node: Node in [_toolbar, _input, _session]:
		node.free()
	_gizmos = null
	_inspector = null
	_overlay = null
	_rebuild_inspector()


func _process(_delta: float) -> void:
	if _overlay.has_view_moved():
		update_overlays()


func _forward_3d_gui_input(camera: Camera3D, event: InputEvent) -> int:
	if _input.take(camera, event):
		# Otherwise a key would go on to the scene dock, which deletes and duplicates nodes.
		get_viewport().set_input_as_handled()
		return AFTER_GUI_INPUT_STOP
	return AFTER_GUI_INPUT_PASS


func _forward_3d_force_draw_over_viewport(surface: Control) -> void:
	_overlay.draw(surface)


func _on_changed() -> void:
	set_process(_session.deformer != null)
	Overlay.show_arrows(not _session.is_hitting)
	update_overlays()


func _rebuild_inspector() -> void:
	var edited := EditorInterface.get_inspector().get_edited_object()
	if edited is CrushformDeformer or edited is CrushformProfile:
		edited.notify_property_list_changed()
