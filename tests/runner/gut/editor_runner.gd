## Runs the real GUT inside the editor, where its own runner's scene would be inert.
extends Node

const Report := preload("res://tests/runner/report.gd")


func run() -> void:
	var gut := GutMain.new()
	gut.log_level = 0
	gut.color_output = false
	gut.logger.disable_printer("gui", true)
	gut.pre_run_script = "res://tests/runner/gut/hook.gd"
	add_child(gut)
	for path: String in Report.plan():
		gut.add_script(path)
	OS.add_logger(gut.error_tracker)
	gut.test_scripts.call_deferred(true)
	await gut.end_run
	OS.remove_logger(gut.error_tracker)
