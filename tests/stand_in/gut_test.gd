# gdlint: disable=max-public-methods
## Stands in for GUT's class of this name, with the same names, arguments and meanings.
## Private names begin with `_gut_`, to stay clear of those in tests.
class_name GutTest
extends "value_asserts.gd"


func before_all():
	pass


func before_each():
	pass


func after_each():
	pass


func after_all():
	pass


func fail_test(text):
	gut.check(false, str(text))


func use_parameters(params):
	if gut.parameters.is_empty():
		gut.parameters = params
	return gut.parameters[gut.case]


func autofree(thing):
	gut.to_free.append(thing)
	return thing


func autoqfree(thing):
	gut.to_queue_free.append(thing)
	return thing


func add_child_autofree(node, legible_unique_name = false):
	add_child(node, legible_unique_name)
	return autofree(node)


func add_child_autoqfree(node, legible_unique_name = false):
	add_child(node, legible_unique_name)
	return autoqfree(node)


func wait_seconds(time, _msg = ""):
	assert(time > 0, "GUT would wait for ever")
	gut.start_timer(time)
	return gut.waited


func wait_physics_frames(x: int, _msg = ""):
	assert(x > 0, "GUT waits for one frame at least")
	gut.count_frames(get_tree().physics_frame, x)
	return gut.waited


func wait_process_frames(x: int, _msg = ""):
	assert(x > 0, "GUT waits for one frame at least")
	gut.count_frames(get_tree().process_frame, x)
	return gut.waited


func assert_engine_error(text: String, msg = ""):
	_gut_assert_logged("engine", text, msg)


func assert_push_error(text: String, msg = ""):
	_gut_assert_logged("push_error", text, msg)


func assert_push_warning(text: String, msg = ""):
	_gut_assert_logged("push_warning", text, msg)


func assert_engine_error_count(count: int, msg = ""):
	_gut_assert_logged_count("engine", count, msg)


func assert_push_error_count(count: int, msg = ""):
	_gut_assert_logged_count("push_error", count, msg)


func assert_push_warning_count(count: int, msg = ""):
	_gut_assert_logged_count("push_warning", count, msg)


func watch_signals(object):
	gut.signals.watch(object)


## Like each function below, takes first either a Signal, or an object and a signal's name.
func get_signal_emit_count(...arguments):
	var watched := _gut_take_signal(arguments)
	return gut.signals.emissions_of(watched).size() if gut.signals.is_watching(watched) else -1


## Then the index of an emission, by default the last.
func get_signal_parameters(...arguments):
	var emissions := gut.signals.emissions_of(_gut_take_signal(arguments))
	return emissions[arguments[0] if arguments else -1] if emissions else null


## Then a message.
func assert_signal_emitted(...arguments):
	_gut_assert_emissions(_gut_take_signal(arguments), 1, INF, arguments)


## Then a message.
func assert_signal_not_emitted(...arguments):
	_gut_assert_emissions(_gut_take_signal(arguments), 0, 0, arguments)


## Then the count, and a message.
func assert_signal_emit_count(...arguments):
	var watched := _gut_take_signal(arguments)
	var count: int = arguments.pop_front()
	_gut_assert_emissions(watched, count, count, arguments)


## Then the expected arguments, and the index of an emission, by default the last.
func assert_signal_emitted_with_parameters(...arguments):
	var watched := _gut_take_signal(arguments)
	var expected: Array = arguments.pop_front()
	var got = get_signal_parameters(watched, arguments[0] if arguments else -1)
	gut.check(got == expected, "expected %s with %s, got %s" % [watched, expected, got])


func _gut_take_signal(arguments: Array) -> Signal:
	var first = arguments.pop_front()
	return first if first is Signal else Signal(first, arguments.pop_front())


func _gut_assert_emissions(watched: Signal, least: float, most: float, message: Array) -> void:
	var count: int = get_signal_emit_count(watched)
	var found := "was emitted %d times" % count if count >= 0 else "is not watched"
	gut.check(count >= least and count <= most, "%s %s" % [watched, found], " ".join(message))


func _gut_assert_logged(kind: String, text: String, msg) -> void:
	var expectation := 'expected a message of the kind %s containing "%s"' % [kind, text]
	gut.check(gut.errors.claim_one(kind, text), expectation, msg)


func _gut_assert_logged_count(kind: String, count: int, msg) -> void:
	var found := gut.errors.claim_first(kind, count)
	var expectation := "expected %d messages of the kind %s, got %d" % [count, kind, found]
	gut.check(found == count, expectation, msg)
