## Reads the plan that `cargo xtask test` wrote, and prints the records that it judges a run by.
extends RefCounted


## The names of the tests to run, by the path of their script.
static func plan() -> Dictionary:
	var tests := {}
	for id in FileAccess.get_file_as_string("res://.godot/test_plan").split("\n", false):
		tests.get_or_add("res://" + id.get_slice("::", 0), []).append(id.get_slice("::", 1))
	return tests


## Waits out the engine's start, then says which display, renderer and physics are really in use.
static func ready(tree: SceneTree) -> void:
	for frame in 3:
		await tree.process_frame
	# Threaded physics can be asked only in a physics frame.
	if ProjectSettings.get_setting("physics/3d/run_on_separate_thread"):
		await tree.physics_frame
	var space := tree.root.world_3d.direct_space_state.get_class()
	var running := [
		DisplayServer.get_name(),
		RenderingServer.get_current_rendering_method(),
		space.trim_suffix("DirectSpaceState3D"),
	]
	if Engine.is_editor_hint():
		running.append("editor")
	if space.begins_with("Jolt"):
		tree.physics_frame.connect(_let_workers_catch_up)
	_record("ready", " ".join(running))


static func begin(path: String, test: String) -> void:
	_record("begin", "%s::%s" % [path.trim_prefix("res://"), test])


## Excuses one error or warning in the log, given as a [Logger] received it.
static func claim(code: String, rationale: String) -> void:
	_record("claim", (rationale if rationale else code).get_slice("\n", 0))


static func fail(why: String) -> void:
	_record("fail", why.replace("\n", "\\n"))


static func end(assertions: int) -> void:
	_record("end", str(assertions))


static func done() -> void:
	_record("done", "")


static func _record(kind: String, text: String) -> void:
	printerr("@@crushform %s %s" % [kind, text])


## On a busy machine simulated time outruns the worker threads, whose queue then holds on to Jolt's
## finished jobs until it warns that it has none left. Waiting at the back of the queue empties it.
static func _let_workers_catch_up() -> void:
	WorkerThreadPool.wait_for_task_completion(WorkerThreadPool.add_task(func(): pass, true))
