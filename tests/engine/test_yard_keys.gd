extends GutTest
## The proving ground as a player starts it: saves, the console and the way to the derby.

const Derby := preload("res://derby/derby.gd")
const FreeDrive := preload("res://play/free_drive.gd")
const Main := preload("res://main.gd")
const Options := preload("res://options.gd")

const DOOR := Vector3(0.9, 0.57, 0)

var _folder := DirAccess.create_temp("yard")
var _file := _folder.get_current_dir().path_join("yard.save")
var _main


func before_each():
	DirAccess.remove_absolute(_file)
	_main = Main.new()
	_main.options = Options.new(["--drive"])
	add_child_autofree(_main)
	_main.game.save_file = _file
	await wait_physics_frames(2)


func test_a_load_brings_back_each_cars_place_and_damage():
	var car = _main.game.player
	await _tap(KEY_F9)
	assert_string_contains(_main.game.hud.news.text, "Nothing has been saved")
	car.place(Transform3D(Basis(Vector3.UP, 1.0), Vector3(100, 0, 0)))
	_hit(car)
	_main.game.fleet.zoned.deformer.add_dirt(CrushformDeformer.DIRT_MUD, 0.5)
	var saved = _hashes()
	await _tap(KEY_F5)
	for key in [KEY_R, KEY_F, KEY_BACKSPACE]:
		await _tap(key)
	_hit(_main.game.fleet.plain)
	await _tap(KEY_F9)
	assert_eq(_main.game.hud.news.text, "Loaded.")
	assert_eq(_hashes(), saved)
	assert_almost_eq(car.position, Vector3(100, 0, 0), Vector3.ONE * 0.05)
	assert_almost_eq(car.rotation.y, 1.0, 0.01)


func test_a_spoilt_save_changes_no_car_and_a_failed_save_says_so():
	var drive = _main.game
	drive.act("save")
	var bytes = FileAccess.get_file_as_bytes(_file)
	_hit(drive.player)
	var before = _hashes()
	var last_car_spoilt = bytes.duplicate()
	last_car_spoilt[-10] ^= 1
	for spoilt in [bytes.slice(0, 300), "plain text".to_utf8_buffer(), last_car_spoilt]:
		var stream = FileAccess.open(_file, FileAccess.WRITE)
		stream.store_buffer(spoilt)
		stream.close()
		drive.act("load")
		assert_string_contains(drive.hud.news.text, "is damaged")
		assert_eq(_hashes(), before)
	assert_engine_error("load_state")
	drive.save_file = _file.path_join("not a folder")
	drive.act("save")
	assert_string_contains(drive.hud.news.text, "Cannot write")


func test_typing_in_the_console_works_no_control():
	var car = _main.game.player
	_hit(car)
	var before = _hashes()
	await _tap(KEY_QUOTELEFT)
	for key in [KEY_R, KEY_TAB]:
		await _tap(key)
	_press(KEY_W, true)
	await wait_physics_frames(2)
	assert_eq(car.throttle, 0.0)
	assert_eq(_hashes(), before)
	assert_is(_main.game, FreeDrive)
	await _tap(KEY_ESCAPE)
	assert_eq(car.throttle, 1.0)
	_press(KEY_W, false)


func test_debug_impact_passes_over_whichever_car_the_player_drives():
	var fleet = _main.game.fleet
	await _tap(KEY_C)
	assert_same(_main.game.player, fleet.plain)
	fleet.first.place(fleet.plain.transform.translated(Vector3.BACK * 5))
	await wait_physics_frames(2)
	assert_string_contains(Crushform.run_command("DebugImpact 10"), "Hit First")


func test_l_goes_to_the_lab_and_leaving_in_slow_motion_restores_the_speed():
	await _tap(KEY_L)
	assert_eq(_main.game.name, &"Lab")
	await wait_physics_frames(60)
	assert_lt(Engine.time_scale, 0.1)
	await _tap(KEY_L)
	assert_eq(_main.game.name, &"FreeDrive")
	assert_eq([Engine.time_scale, AudioServer.playback_speed_scale], [1.0, 1.0])


func test_tab_goes_to_the_derby_and_back():
	await _tap(KEY_TAB)
	assert_is(_main.game, Derby)
	assert_true(_main.game.is_ancestor_of(get_viewport().get_camera_3d()))
	await _tap(KEY_TAB)
	assert_is(_main.game, FreeDrive)
	assert_true(_main.game.is_ancestor_of(get_viewport().get_camera_3d()))


func _hit(car):
	assert_gt(car.deformer.apply_impact(car.to_global(DOOR), -car.basis.x, 10.0), 0.1)


func _hashes():
	return _main.game.fleet.cars().map(func(car): return car.deformer.get_state_hash())


func _press(key, pressed):
	var event = InputEventKey.new()
	event.physical_keycode = key
	event.keycode = key
	event.unicode = key if key < KEY_SPECIAL else 0
	event.pressed = pressed
	Input.parse_input_event(event)
	Input.flush_buffered_events()


func _tap(key):
	_press(key, true)
	_press(key, false)
	await wait_physics_frames(1)
