## The main loop of a launch that is not the editor.
extends SceneTree


func _initialize() -> void:
	await process_frame
	var runner := preload("runner.gd").new()
	root.add_child(runner)
	await runner.run()
	quit()
