extends RefCounted
## The arguments that follow `--` on Godot's command line.

const Comparison := preload("crashes/comparison.gd")
const Crash := preload("crashes/crash.gd")
const CrashSetup := preload("crashes/crash_setup.gd")
const Desk := preload("lab/desk.gd")
const Online := preload("play/online.gd")
const Pressing := preload("crashes/pressing.gd")
const Trial := preload("crashes/trial.gd")

const USAGE := (
	"Options: --car=FILE --rival=FILE --drive --crash --only=NAME --shots=DIR --derby"
	+ " --lab --test=NAME --speed=KMH --host --join --address=ADDRESS --port=NUMBER"
)
const MODES: Array[String] = ["--drive", "--crash", "--derby", "--lab", "--host", "--join"]
const WITH_VALUES: Array[String] = [
	"--car", "--rival", "--only", "--shots", "--test", "--speed", "--address", "--port"
]

var car := ""
## The other car in two-car crashes; empty for the same model.
var rival := ""
## One of MODES, or empty for --drive if there is a display and --crash if there is none.
var mode := ""
var crashes: Array[String] = Crash.NAMES + Trial.NAMES + Pressing.NAMES + Comparison.NAMES
var shots := ""
## The crash lab's first test, and its speed in km/h, or 0 for the test's usual one.
var test := "wall"
var speed := 0.0
var address := Online.ADDRESS
var port := Online.PORT
## What is wrong with the arguments, or empty.
var error := ""


func _init(arguments: PackedStringArray) -> void:
	# The derby takes minutes, so it runs only when it is asked for.
	var names := crashes + ["derby"]
	for argument in arguments:
		var key := argument.get_slice("=", 0)
		var value := argument.substr(key.length() + 1)
		if argument in MODES:
			_choose(argument)
		elif key not in WITH_VALUES:
			error = "Unknown argument %s. %s" % [argument, USAGE]
		elif value.is_empty():
			error = "%s needs a value. %s" % [key, USAGE]
		elif key == "--only" and value not in names:
			error = "No crash is called %s. Choose from: %s." % [value, ", ".join(names)]
		else:
			_take(key, value)


func _choose(chosen: String) -> void:
	if mode and mode != chosen:
		error = "%s and %s cannot be used together." % [mode, chosen]
	mode = chosen


func _take(key: String, value: String) -> void:
	match key:
		"--car":
			car = value
		"--rival":
			rival = value
		"--shots":
			_choose("--crash")
			shots = value
		"--only":
			_choose("--crash")
			crashes = [value]
		"--test":
			_choose("--lab")
			test = value
			if test not in CrashSetup.USUAL_SPEEDS:
				var tests := ", ".join(CrashSetup.USUAL_SPEEDS.keys())
				error = "No test is called %s. Choose from: %s." % [value, tests]
		"--speed":
			_choose("--lab")
			speed = value.to_float() if value.is_valid_float() else 0.0
			if speed < Desk.SLOWEST or speed > Desk.FASTEST:
				var limits := [value, Desk.SLOWEST, Desk.FASTEST]
				error = "--speed is %s, and must be from %d to %d km/h." % limits
		"--address":
			address = value
		"--port":
			port = value.to_int() if value.is_valid_int() and value.length() <= 5 else -1
			if port < 0 or port > 65535:
				error = "--port is %s, and must be a whole number up to 65535." % value
