extends SceneTree
## Runs the shoot that is named after `--`, for `cargo xtask pictures`.

const Shoot := preload("shoot.gd")
const Stage := preload("res://stage/stage.gd")


func _initialize() -> void:
	# Only the pictures are drawn: software rendering takes seconds for each frame.
	RenderingServer.render_loop_enabled = false
	await process_frame
	var script: GDScript = load("res://tools/pictures/shoots/%s.gd" % OS.get_cmdline_user_args()[0])
	var shoot: Shoot = script.new()
	root.add_child(Stage.new())
	root.add_child(shoot)
	await shoot.take()
	for fault in shoot.faults:
		printerr(fault)
	quit(0 if shoot.faults.is_empty() else 1)
