extends "res://tests/support/debug_test.gd"


class Listener:
	extends Node
	var heard := 0

	func _unhandled_key_input(event):
		heard += int(event.is_pressed())


var console: CrushformConsole


func before_each():
	super()
	console = add_child_autofree(CrushformConsole.new())


func tap(key: Key, letter := 0) -> void:
	for pressed in [true, false]:
		var event := InputEventKey.new()
		event.keycode = key
		event.physical_keycode = key
		event.unicode = letter
		event.pressed = pressed
		get_viewport().push_input(event)


func type(text: String) -> void:
	for i in text.length():
		tap(text.to_upper().unicode_at(i), text.unicode_at(i))


func part(kind: String) -> Control:
	return console.find_children("*", kind, true, false)[0]


func test_its_key_opens_it_and_the_game_hears_no_typing():
	var listener = add_child_autofree(Listener.new())
	assert_eq(console.get_child_count(true), 0)
	type("`debug 1")
	assert_true(console.open)
	assert_eq(part("LineEdit").text, "debug 1")
	tap(KEY_ENTER)
	assert_eq(Crushform.get_debug_level(), 1)
	type("showzones 1")
	tap(KEY_ENTER)
	assert_true(Crushform.is_showing_zones())
	tap(KEY_ESCAPE)
	assert_false(console.open)
	assert_null(get_viewport().gui_get_focus_owner())
	assert_eq(listener.heard, 0)
	type("w")
	assert_eq(listener.heard, 1)


func test_it_takes_another_key_and_works_while_paused():
	console.toggle_key = KEY_F2
	get_tree().paused = true
	type("`")
	assert_false(console.open)
	tap(KEY_F2)
	type("debugimpact 10")
	tap(KEY_ENTER)
	assert_gt(Rig.worst(car), 0.2)
	assert_string_contains(part("RichTextLabel").get_parsed_text(), "Hit Target: 2")


func test_tab_completes_and_the_arrows_recall():
	console.open = true
	type("rep")
	tap(KEY_TAB)
	assert_eq(part("LineEdit").text, "Crushform.RepairAll")
	assert_eq(part("Label").text, "Crushform.RepairAll: Repairs every body")
	tap(KEY_ENTER)
	assert_eq(part("LineEdit").text, "")
	tap(KEY_UP)
	assert_eq(part("LineEdit").text, "Crushform.RepairAll")
	tap(KEY_DOWN)
	assert_eq(part("LineEdit").text, "")


func test_typed_text_is_neither_markup_nor_code():
	for text in ["[color=red]%s{0}[/color]", "get_tree().quit()", "debug 1; debug 2"]:
		console.submit(text)
		assert_string_contains(part("RichTextLabel").get_parsed_text(), "> %s\nError: " % text)
	assert_eq(Crushform.get_debug_level(), 0)
	console.submit("debug 1" + " ".repeat(100000))
	assert_string_contains(part("RichTextLabel").get_parsed_text(), "longer than 256")


func test_the_log_does_not_grow_for_ever():
	for i in 200:
		console.submit("help")
	assert_between(part("RichTextLabel").get_paragraph_count(), 250, 310)
	assert_true(part("RichTextLabel").get_parsed_text().ends_with("Lists the commands"))


func test_a_handler_that_a_command_reaches_may_use_the_console():
	deformer.repaired.connect(console.submit.bind("debug 2"))
	deformer.repaired.connect(console.set_open.bind(false))
	type("`repairall")
	tap(KEY_ENTER)
	assert_eq(Crushform.get_debug_level(), 2)
	assert_false(console.open)
