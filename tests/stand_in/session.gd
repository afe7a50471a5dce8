## What the running test has done so far. A test sees this as `gut`.
extends Node

signal waited

const Report := preload("res://tests/runner/report.gd")
const ErrorLog := preload("error_log.gd")
const SignalLog := preload("signal_log.gd")

var errors := ErrorLog.new()
var signals := SignalLog.new()
var assertions := 0
## What the test gave to `use_parameters`, and the index of the one in use.
var parameters := []
var case := 0
var to_free := []
var to_queue_free := []

var _seconds_left := 0.0


func _enter_tree() -> void:
	OS.add_logger(errors)


func _exit_tree() -> void:
	OS.remove_logger(errors)


func _physics_process(delta: float) -> void:
	if _seconds_left > 0.0:
		_seconds_left -= delta
		if _seconds_left <= 0.0:
			waited.emit()


func p(text: Variant, _level := 0) -> void:
	print(text)


## Counts an assertion, and reports it with the line of the test that made it if it failed.
func check(holds: bool, expectation: String, text: Variant = "") -> void:
	assertions += 1
	if holds:
		return
	var why := "%s  %s" % [expectation, text]
	if parameters:
		why += "\n  with parameter %s" % [parameters[case]]
	for frame: Dictionary in get_stack():
		if not frame.source.begins_with("res://tests/stand_in/"):
			why += "\n  at %s:%d" % [frame.source, frame.line]
	Report.fail(why)


## Emits [signal waited] after this much simulated time.
func start_timer(seconds: float) -> void:
	_seconds_left = seconds


## Emits [signal waited] one frame after [param count] have passed, as GUT does.
func count_frames(frame: Signal, count: int) -> void:
	for i in count + 1:
		await frame
	waited.emit()


func free_leftovers() -> void:
	for thing: Variant in to_free:
		if is_instance_valid(thing) and thing is not RefCounted:
			thing.free()
	to_free.clear()
	if to_queue_free:
		for node: Variant in to_queue_free:
			if is_instance_valid(node):
				node.queue_free()
		to_queue_free.clear()
		await get_tree().create_timer(0.1).timeout
