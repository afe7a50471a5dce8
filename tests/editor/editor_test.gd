# gdlint: disable=max-public-methods
## Opens a scene with a box for a body, and works the editor by mouse and keys, as a user does.
extends GutTest

const BODY_SIZE := Vector3(1.6, 1.0, 2.4)
## On the +X side, which faces the editor's camera.
const DOOR := AABB(Vector3(0.3, -0.3, 0.2), Vector3(0.55, 0.6, 0.8))
const CLOSE := Vector3.ONE * 0.02

var deformer: CrushformDeformer
var profile: CrushformProfile
var scene_path: String
var camera: Camera3D
var session:
	get:
		return plugin()._session

var _mouse := Vector2.ZERO
var _buttons := 0


func before_each():
	scene_path = new_path("tscn")
	var body := RigidBody3D.new()
	body.name = "Car"
	var mesh := MeshInstance3D.new()
	mesh.mesh = BoxMesh.new()
	mesh.mesh.size = BODY_SIZE
	var shape := CollisionShape3D.new()
	shape.shape = BoxShape3D.new()
	shape.shape.size = BODY_SIZE
	var made := CrushformDeformer.new()
	made.profile = CrushformProfile.new()
	made.profile.zones = [zone("Door", DOOR)] as Array[CrushformZone]
	for child in [mesh, shape, made]:
		body.add_child(child, true)
		child.owner = body
	save_as_scene(body, scene_path)
	made = null
	await open_scene()


func after_each():
	await close_scene()


func new_path(extension: String) -> String:
	return "res://made_%d.%s" % [Time.get_ticks_usec(), extension]


func save_as_scene(root: Node, path: String) -> void:
	var scene := PackedScene.new()
	scene.pack(root)
	ResourceSaver.save(scene, path)
	root.free()
	EditorInterface.get_resource_filesystem().update_file(path)


func open_scene() -> void:
	EditorInterface.open_scene_from_path(scene_path)
	EditorInterface.set_main_screen_editor("3D")
	await settle()
	deformer = EditorInterface.get_edited_scene_root().find_child("CrushformDeformer")
	profile = deformer.profile
	camera = EditorInterface.get_editor_viewport_3d().get_camera_3d()
	await select_node(deformer)


func close_scene() -> void:
	deformer = null
	profile = null
	EditorInterface.close_scene()
	await settle()


## Without a thumbnail, which a headless editor cannot draw.
func save_scene() -> void:
	EditorInterface.save_scene_as(scene_path, false)
	await settle()


func select_node(node: Node) -> void:
	EditorInterface.get_selection().clear()
	EditorInterface.get_selection().add_node(node)
	EditorInterface.edit_node(node)
	await settle()


func settle() -> void:
	await wait_process_frames(2)


func zone(zone_name: String, box: AABB, stiffness := 1.0) -> CrushformZone:
	var made := CrushformZone.new()
	made.resource_name = zone_name
	made.box = box
	made.stiffness = stiffness
	return made


func set_zones(zones: Array[CrushformZone]) -> void:
	profile.zones = zones
	await settle()


## Every field of every zone.
func values() -> Array:
	var each := func(one):
		var numbers := [one.stiffness, one.edge_width, one.max_depth]
		return [one.resource_name, one.box, numbers, one.mirrored]
	return Array(profile.zones).map(each)


func plugin() -> EditorPlugin:
	for node in get_tree().root.get_child(0).get_children():
		if (
			node.get_script()
			and node.get_script().resource_path.ends_with("crushform/editor/plugin.gd")
		):
			return node
	return null


func section() -> Control:
	return EditorInterface.get_inspector().find_child("StiffnessZones", true, false)


func cards() -> Array:
	return section()._cards.get_children()


func toolbar() -> Control:
	return plugin()._toolbar


## All the visible text under a control.
func words(under: Control) -> String:
	var labels := under.find_children("", "Label", true, false)
	var shown := labels.filter(func(label): return label.is_visible_in_tree())
	return "\n".join(shown.map(func(label): return label.text))


func button(under: Control, text: String) -> Button:
	for one in under.find_children("", "Button", true, false):
		if one.text == text and one.is_visible_in_tree():
			return one
	return null


func open_menu() -> PopupMenu:
	for menu in get_tree().root.find_children("", "PopupMenu", true, false):
		if menu.visible:
			return menu
	return null


func choose(text: String) -> void:
	var menu := open_menu()
	for index in menu.item_count:
		if menu.get_item_text(index).begins_with(text):
			menu.hide()
			menu.id_pressed.emit(menu.get_item_id(index))
			break
	await settle()


func history() -> UndoRedo:
	var manager := EditorInterface.get_editor_undo_redo()
	return manager.get_history_undo_redo(
		manager.get_object_history_id(profile if profile else deformer)
	)


func undo() -> void:
	await press_key(KEY_Z | KEY_MASK_CTRL)


func redo() -> void:
	await press_key(KEY_Z | KEY_MASK_CTRL | KEY_MASK_SHIFT)


## Makes an edit, and asserts that it is one step of this name, which undo and redo both honour.
func assert_one_step(title: String, edit: Callable) -> void:
	var before := values()
	var steps := history().get_current_action()
	await edit.call()
	var after := values()
	assert_ne(after, before, title)
	assert_eq(history().get_current_action(), steps + 1, "steps of " + title)
	assert_eq(history().get_current_action_name(), title)
	await undo()
	assert_eq(values(), before, "undo of " + title)
	await redo()
	assert_eq(values(), after, "redo of " + title)


## Where a point of the body is in the editor's window.
func on_screen(point: Vector3) -> Vector2:
	var picture: Control = camera.get_viewport().get_parent()
	return picture.global_position + camera.unproject_position(session.frame * point)


func move_mouse(to: Vector2) -> void:
	var motion := InputEventMouseMotion.new()
	motion.relative = to - _mouse
	_mouse = to
	await _send_mouse(motion)


func mouse_button(index: MouseButton, pressed: bool) -> void:
	var event := InputEventMouseButton.new()
	event.button_index = index
	event.pressed = pressed
	_buttons = 1 << (index - 1) if pressed else 0
	await _send_mouse(event)


func click(at: Vector2, index := MOUSE_BUTTON_LEFT) -> void:
	await move_mouse(at)
	await mouse_button(index, true)
	await mouse_button(index, false)
	await settle()


func click_control(control: Control) -> void:
	if EditorInterface.get_inspector().is_ancestor_of(control):
		EditorInterface.get_inspector().ensure_control_visible(control)
		await settle()
	await click(control.get_global_rect().get_center())


## Leaves the button down.
func start_drag(from: Vector2, to: Vector2, index := MOUSE_BUTTON_LEFT) -> void:
	await move_mouse(from)
	await mouse_button(index, true)
	for step in 3:
		await move_mouse(from.lerp(to, (step + 1) / 3.0))


func drag(from: Vector2, to: Vector2, index := MOUSE_BUTTON_LEFT) -> void:
	await start_drag(from, to, index)
	await mouse_button(index, false)
	await settle()


## A point inside the door that is clear of its handles and of the editor's arrows.
func on_door() -> Vector2:
	return on_screen(DOOR.position + DOOR.size * Vector3(1.0, 0.15, 0.9))


func press_key(code: int, echo := false) -> void:
	for pressed in [true, false]:
		var key := InputEventKey.new()
		key.keycode = (code & KEY_CODE_MASK) as Key
		key.pressed = pressed
		key.echo = echo and pressed
		key.shift_pressed = code & KEY_MASK_SHIFT
		key.command_or_control_autoremap = code & KEY_MASK_CTRL
		_send(key)
	await settle()


func _send_mouse(event: InputEventMouse) -> void:
	event.position = _mouse
	event.global_position = _mouse
	event.button_mask = _buttons
	_send(event)
	await get_tree().process_frame


func _send(event: InputEvent) -> void:
	Input.parse_input_event(event)
	Input.flush_buffered_events()
