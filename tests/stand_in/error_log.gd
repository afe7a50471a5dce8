## The errors and warnings logged while a test function runs, for it to claim.
extends Logger

const Report := preload("res://tests/runner/report.gd")

var _entries: Array[Dictionary] = []
var _listening := false
## Errors arrive from any thread.
var _mutex := Mutex.new()


func start() -> void:
	_listening = true


func stop() -> void:
	_mutex.lock()
	_listening = false
	_entries.clear()
	_mutex.unlock()


## Claims the first unclaimed entry of this kind that contains the text, in any case.
func claim_one(kind: String, text: String) -> bool:
	for entry in _of_kind(kind):
		if not entry.claimed and (entry.code.containsn(text) or entry.rationale.containsn(text)):
			_claim(entry)
			return true
	return false


## Claims the first [param count] entries of this kind. Returns how many there are, claimed or not.
func claim_first(kind: String, count: int) -> int:
	var entries := _of_kind(kind)
	for entry: Dictionary in entries.slice(0, count):
		if not entry.claimed:
			_claim(entry)
	return entries.size()


func _claim(entry: Dictionary) -> void:
	entry.claimed = true
	Report.claim(entry.code, entry.rationale)


func _of_kind(kind: String) -> Array[Dictionary]:
	_mutex.lock()
	var entries := _entries.filter(func(entry: Dictionary) -> bool: return entry.kind == kind)
	_mutex.unlock()
	return entries


func _log_error(
	function: String,
	_file: String,
	_line: int,
	code: String,
	rationale: String,
	_editor_notify: bool,
	_error_type: int,
	_script_backtraces: Array[ScriptBacktrace]
) -> void:
	var kind := function if function in ["push_error", "push_warning"] else "engine"
	_mutex.lock()
	if _listening:
		_entries.append({kind = kind, code = code, rationale = rationale, claimed = false})
	_mutex.unlock()
