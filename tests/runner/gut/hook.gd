## Makes the real GUT run the planned tests only, and report them as the stand-in does.
extends GutHookScript

const Report := preload("res://tests/runner/report.gd")

var _script
var _test
## How many assertions the test had made when each of its parameters began.
var _case_starts := []
var _claimed := {}


func run():
	await Report.ready(gut.get_tree())
	var plan := Report.plan()
	for script in gut.get_test_collector().scripts:
		var planned: Array = [] if script.inner_class_name else plan.get(script.path, [])
		script.tests = script.tests.filter(func(test): return test.name in planned)
	gut.start_script.connect(func(script): _script = script)
	gut.start_test.connect(_on_start_case)
	gut.end_test.connect(_on_end_test)
	gut.end_script.connect(_on_end_script)
	gut.end_run.connect(Report.done)


func _on_start_case(test_name):
	_test = gut.get_current_test_object()
	if _case_starts.is_empty():
		Report.begin(_script.path, test_name)
	_case_starts.append(_test.assert_count)


func _on_end_test():
	if _case_starts.is_empty():
		return
	for errors in gut.error_tracker.errors.items.values():
		for error in errors:
			if error.handled and not _claimed.has(error):
				_claimed[error] = true
				Report.claim(error.code, error.rationale)
	_report_failures(_test)
	var fewest: int = _test.assert_count - _case_starts.back()
	for case in _case_starts.size() - 1:
		fewest = mini(fewest, _case_starts[case + 1] - _case_starts[case])
	_case_starts.clear()
	Report.end(fewest)


func _on_end_script():
	for hook in _script.setup_teardown_tests:
		_report_failures(hook)


func _report_failures(test):
	for why in test.fail_texts + test.pending_texts:
		Report.fail(why)
