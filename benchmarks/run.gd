extends SceneTree
## Runs the measure that the first user argument names. `cargo xtask bench` starts it.

const Measure := preload("measure.gd")


func _initialize() -> void:
	var script: GDScript = load("res://benchmarks/measures/%s.gd" % OS.get_cmdline_user_args()[0])
	var measure: Measure = script.new()
	root.add_child(measure)
	await process_frame
	await measure.run()
	quit()
