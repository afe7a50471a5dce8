extends Node3D
## The proving ground: a drive, a derby, the lab or scripted crashes, as the command line asks.

const CrashRun := preload("crashes/crash_run.gd")
const CrashSetup := preload("crashes/crash_setup.gd")
const Derby := preload("derby/derby.gd")
const FreeDrive := preload("play/free_drive.gd")
const Garage := preload("vehicles/garage.gd")
const Lab := preload("lab/lab.gd")
const Options := preload("options.gd")
const Stage := preload("stage/stage.gd")

var options := Options.new(OS.get_cmdline_user_args())
## The yard, the derby or the lab.
var game: Node3D

var _garage: Garage
var _rival_garage: Garage


func _ready() -> void:
	var fault := options.error if options.error else _prepare_folder(options.shots)
	if fault:
		_finish([fault])
		return
	_garage = Garage.new(options.car)
	_rival_garage = Garage.new(options.rival) if options.rival else _garage
	if _garage.error or _rival_garage.error:
		_finish([_garage.error if _garage.error else _rival_garage.error])
		return
	add_child(Stage.new())
	if options.mode == "--crash" or (options.mode.is_empty() and _is_headless()):
		# Only the pictures are drawn: software rendering takes seconds for each frame.
		RenderingServer.render_loop_enabled = false
		var crashes := CrashRun.new(_garage, _rival_garage, options.shots)
		add_child(crashes)
		await crashes.shoot_undamaged()
		_finish(await crashes.run(options.crashes))
		return
	add_child(CrushformConsole.new())
	if options.mode == "--derby":
		_play(Derby.new(_garage, _rival_garage))
	elif options.mode == "--lab":
		var lab := _open_lab()
		if _is_headless():
			await lab.finished
			print(lab.report())
			_finish([])
	else:
		_open_yard(options.mode)


func _unhandled_input(event: InputEvent) -> void:
	if game and event.is_action_pressed(&"derby"):
		if game is Derby:
			_open_yard("--drive")
		else:
			_play(Derby.new(_garage, _rival_garage))
	elif game and event.is_action_pressed(&"lab"):
		if game is Lab:
			_open_yard("--drive")
		else:
			_open_lab()


func _open_lab() -> Lab:
	var lab := Lab.new(_garage, _rival_garage)
	_play(lab)
	lab.start(
		options.test, options.speed if options.speed else CrashSetup.USUAL_SPEEDS[options.test]
	)
	return lab


func _open_yard(mode: String) -> void:
	var drive := FreeDrive.new(_garage, _rival_garage)
	_play(drive)
	drive.online.address = options.address
	drive.online.port = options.port
	drive.online.told.connect(print)
	if mode == "--host" and drive.online.host() != OK:
		_finish(["--host failed."])
	elif mode == "--join" and drive.online.join() != OK:
		_finish(["--join failed."])


func _play(next: Node3D) -> void:
	if game:
		remove_child(game)
		game.queue_free()
	game = next
	add_child(game)


## Returns why pictures cannot be saved in `folder`, or nothing.
func _prepare_folder(folder: String) -> String:
	if folder.is_empty():
		return ""
	if _is_headless():
		return "--shots needs a display. Run without --headless, under Xvfb if need be."
	if DirAccess.make_dir_recursive_absolute(folder) != OK:
		return "Cannot make the folder %s." % folder
	return ""


func _is_headless() -> bool:
	return DisplayServer.get_name() == "headless"


func _finish(faults: PackedStringArray) -> void:
	for fault in faults:
		printerr(fault)
	get_tree().quit(0 if faults.is_empty() else 1)
