## Runs the planned tests in the order, and with the hooks, that GUT would.
extends Node

const Report := preload("res://tests/runner/report.gd")
const Session := preload("session.gd")

var _session := Session.new()


func run() -> void:
	await Report.ready(get_tree())
	add_child(_session)
	var plan := Report.plan()
	for path: String in plan:
		await _run_script(path, plan[path])
	Report.done()


func _run_script(path: String, planned: Array) -> void:
	var script := load(path) as GDScript
	# In the editor only a tool script says that it can, though any that compiled does.
	if script == null or not (script.can_instantiate() or Engine.is_editor_hint()):
		return
	var instance: Object = script.new()
	var suite := instance as GutTest
	if suite == null:
		push_error("%s does not extend GutTest" % path)
		return
	suite.gut = _session
	_session.add_child(suite)
	await suite.before_all()
	for test: String in planned:
		if suite.has_method(test):
			Report.begin(path, test)
			Report.end(await _run_test(suite, test))
	await suite.after_all()
	await _session.free_leftovers()
	suite.queue_free()
	await get_tree().process_frame


## Runs a test once for each of its parameters. Returns the fewest assertions that a case made.
func _run_test(suite: GutTest, test: String) -> int:
	_session.parameters = []
	_session.case = 0
	var fewest := await _run_case(suite, test)
	while _session.case + 1 < _session.parameters.size():
		_session.case += 1
		fewest = mini(fewest, await _run_case(suite, test))
	return fewest


func _run_case(suite: GutTest, test: String) -> int:
	await suite.before_each()
	_session.assertions = 0
	_session.errors.start()
	await suite.call(test)
	var assertions := _session.assertions
	_session.errors.stop()
	_session.signals.clear()
	await suite.after_each()
	await _session.free_leftovers()
	return assertions
