## Compiles the scripts named after `--`, so that Godot logs what is wrong with them.
extends SceneTree


func _initialize() -> void:
	for path: String in OS.get_cmdline_user_args():
		load("res://" + path)
	quit()
