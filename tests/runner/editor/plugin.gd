@tool
extends EditorPlugin
## Runs the planned tests once the editor has started, and then quits it.

const GUT_RUNNER := "res://tests/runner/gut/editor_runner.gd"
const STAND_IN_RUNNER := "res://tests/stand_in/runner.gd"
## A headless window has no size, and the tests click in its viewport.
const WINDOW_SIZE := Vector2i(1600, 900)


func _ready() -> void:
	await EditorInterface.get_resource_filesystem().filesystem_changed
	await _settle()
	get_tree().root.size = WINDOW_SIZE
	var path := GUT_RUNNER if FileAccess.file_exists(GUT_RUNNER) else STAND_IN_RUNNER
	var runner: Node = load(path).new()
	add_child(runner)
	await runner.run()
	await _settle()
	runner.free()
	get_tree().quit()


## The editor complains if it is used, or closed, in the middle of a scan.
func _settle() -> void:
	await get_tree().process_frame
	while EditorInterface.get_resource_filesystem().is_scanning():
		await get_tree().process_frame
