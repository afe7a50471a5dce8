extends RefCounted
## The keys and gamepad controls, as input actions and as text for the screen.

const HELP: Array[Array] = [
	["Accelerate", "W / Up", "Right trigger"],
	["Brake, reverse", "S / Down", "Left trigger"],
	["Steer", "A D / Left Right", "Left stick"],
	["Handbrake", "Space", "A"],
	["Look round", "Q E", "Right stick"],
	["Back to start", "Backspace", "Y"],
	["Repair", "R", "X"],
	["Wash", "F", "B"],
	["Change car", "C", "Right shoulder"],
	["Crash the pair", "T", "Left shoulder"],
	["Run the press", "P", "D-pad down"],
	["Show zones", "Z", "D-pad up"],
	["Save, load", "F5 F9", "D-pad left, right"],
	["Host, join", "H J", ""],
	["Console", "`", ""],
	["Derby", "Tab", "Start"],
	["Crash lab", "L", "Back"],
]


static func register() -> void:
	_bind(&"accelerate", [KEY_W, KEY_UP], _axis(JOY_AXIS_TRIGGER_RIGHT, 1.0))
	_bind(&"brake", [KEY_S, KEY_DOWN], _axis(JOY_AXIS_TRIGGER_LEFT, 1.0))
	_bind(&"steer_left", [KEY_A, KEY_LEFT], _axis(JOY_AXIS_LEFT_X, -1.0))
	_bind(&"steer_right", [KEY_D, KEY_RIGHT], _axis(JOY_AXIS_LEFT_X, 1.0))
	_bind(&"handbrake", [KEY_SPACE], _button(JOY_BUTTON_A))
	_bind(&"look_left", [KEY_Q], _axis(JOY_AXIS_RIGHT_X, -1.0))
	_bind(&"look_right", [KEY_E], _axis(JOY_AXIS_RIGHT_X, 1.0))
	_bind(&"reset", [KEY_BACKSPACE], _button(JOY_BUTTON_Y))
	_bind(&"repair", [KEY_R], _button(JOY_BUTTON_X))
	_bind(&"wash", [KEY_F], _button(JOY_BUTTON_B))
	_bind(&"change_car", [KEY_C], _button(JOY_BUTTON_RIGHT_SHOULDER))
	_bind(&"crash_pair", [KEY_T], _button(JOY_BUTTON_LEFT_SHOULDER))
	_bind(&"press", [KEY_P], _button(JOY_BUTTON_DPAD_DOWN))
	_bind(&"show_zones", [KEY_Z], _button(JOY_BUTTON_DPAD_UP))
	_bind(&"save", [KEY_F5], _button(JOY_BUTTON_DPAD_LEFT))
	_bind(&"load", [KEY_F9], _button(JOY_BUTTON_DPAD_RIGHT))
	_bind(&"host", [KEY_H])
	_bind(&"join", [KEY_J])
	_bind(&"derby", [KEY_TAB], _button(JOY_BUTTON_START))
	_bind(&"lab", [KEY_L], _button(JOY_BUTTON_BACK))


## Whether the keys belong to a text field, such as the console's. `Input` still reports them.
static func is_typing(node: Node) -> bool:
	return node.get_viewport().gui_get_focus_owner() is LineEdit


static func _bind(action: StringName, keys: Array[Key], pad: InputEvent = null) -> void:
	if InputMap.has_action(action):
		return
	InputMap.add_action(action)
	if pad:
		pad.device = -1  # Any gamepad.
		InputMap.action_add_event(action, pad)
	for key in keys:
		var event := InputEventKey.new()
		event.physical_keycode = key
		InputMap.action_add_event(action, event)


static func _axis(axis: JoyAxis, direction: float) -> InputEvent:
	var event := InputEventJoypadMotion.new()
	event.axis = axis
	event.axis_value = direction
	return event


static func _button(button: JoyButton) -> InputEvent:
	var event := InputEventJoypadButton.new()
	event.button_index = button
	return event
