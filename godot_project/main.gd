extends Node3D
## The proving ground: a drive, or scripted crashes, as the command line asks.

const CrashRun := preload("crashes/crash_run.gd")
const FreeDrive := preload("play/free_drive.gd")
const Garage := preload("vehicles/garage.gd")
const Options := preload("options.gd")
const Stage := preload("stage/stage.gd")


func _ready() -> void:
	var options := Options.new(OS.get_cmdline_user_args())
	var fault := options.error if options.error else _prepare_folder(options.shots)
	if fault:
		_finish([fault])
		return
	var garage := Garage.new(options.car)
	var rival_garage := Garage.new(options.rival) if options.rival else garage
	if garage.error or rival_garage.error:
		_finish([garage.error if garage.error else rival_garage.error])
		return
	add_child(Stage.new())
	if options.crash or _is_headless():
		# Only the pictures are drawn: software rendering takes seconds for each frame.
		RenderingServer.render_loop_enabled = false
		var crashes := CrashRun.new(garage, rival_garage, options.shots)
		add_child(crashes)
		_finish(await crashes.run(options.crashes))
	else:
		add_child(FreeDrive.new(garage, rival_garage))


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
