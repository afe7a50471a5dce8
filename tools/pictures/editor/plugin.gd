@tool
extends EditorPlugin
## Poses the zone editor on the sedan, saves its window to the folder named after `--`, and quits.

const Overlay := preload("res://addons/crushform/editor/viewport/overlay.gd")
const Session := preload("res://addons/crushform/editor/session.gd")
const ZoneMenu := preload("res://addons/crushform/editor/zone_menu.gd")

const WINDOW_SIZE := Vector2i(1440, 860)
const DOCK_WIDTH := 340.0
## From the corner of the viewport, where it covers no zone.
const MENU_AT := Vector2(6, 6)
const QUALITY := 0.9
const EYE := Vector3(2.5, 1.6, 2.7)
const TARGET := Vector3(0.0, 0.45, 0.55)
const DOOR := Vector3(0.9, 0.65, 0.2)
const NOSE := Vector3(0.55, 0.55, 2.2)

var _camera: Camera3D


func _ready() -> void:
	await EditorInterface.get_resource_filesystem().filesystem_changed
	await _settle()
	var session := await _open_sedan()
	var window: Control = EditorInterface.get_base_control()
	var view: Control = _camera.get_viewport().get_parent()

	session.select(2)
	await _settle()
	var section := EditorInterface.get_inspector().find_child("StiffnessZones", true, false)
	for card: Node in section._cards.get_children().slice(0, 2):
		card._fold.button_pressed = false
	EditorInterface.get_inspector().scroll_vertical = 0
	var menu := ZoneMenu.new(session)
	window.add_child(menu)
	menu.open(view.global_position + MENU_AT)
	await _save(window, "editor_zones")
	menu.free()

	session.select(-1)
	session.heatmap = Session.Heatmap.EVERY_NODE
	Overlay.show_arrows(false)
	await _save(EditorInterface.get_editor_main_screen(), "editor_heatmap")

	session.heatmap = Session.Heatmap.OFF
	session.is_hitting = true
	session.hit_speed = 10.0
	session.hit(DOOR, Vector3.LEFT)
	session.hit(NOSE, Vector3.FORWARD)
	await _save(EditorInterface.get_editor_main_screen(), "editor_test_hit")
	session.close()
	get_tree().quit()


func _open_sedan() -> Session:
	get_window().mode = Window.MODE_WINDOWED
	get_window().position = Vector2i.ZERO
	get_window().size = WINDOW_SIZE
	EditorInterface.get_inspector().custom_minimum_size.x = DOCK_WIDTH
	EditorInterface.open_scene_from_path("res://sedan.scn")
	EditorInterface.set_main_screen_editor("3D")
	await _settle()
	var deformer := EditorInterface.get_edited_scene_root().get_node("CrushformDeformer")
	EditorInterface.get_selection().clear()
	EditorInterface.get_selection().add_node(deformer)
	EditorInterface.edit_node(deformer)
	_camera = EditorInterface.get_editor_viewport_3d().get_camera_3d()
	_camera.look_at_from_position(EYE, TARGET)
	await _settle()
	var is_session := func(node: Node) -> bool: return node is Session
	return get_parent().find_children("*", "", true, false).filter(is_session)[0]


func _settle() -> void:
	await get_tree().create_timer(0.5).timeout
	for frame in 2:
		await get_tree().process_frame
	while EditorInterface.get_resource_filesystem().is_scanning():
		await get_tree().process_frame


func _save(part: Control, title: String) -> void:
	await _settle()
	RenderingServer.force_draw(false)
	var picture := get_viewport().get_texture().get_image().get_region(part.get_global_rect())
	var file := OS.get_cmdline_user_args()[0].path_join(title + ".jpg")
	if picture.save_jpg(file, QUALITY) != OK:
		push_error("Cannot write " + file)
