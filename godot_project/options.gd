extends RefCounted
## The arguments that follow `--` on Godot's command line.

const Crash := preload("crashes/crash.gd")
const Trial := preload("crashes/trial.gd")

const USAGE := "Options: --car=FILE --rival=FILE --crash --only=NAME --shots=DIR"

var car := ""
## The other car in two-car crashes; empty for the same model.
var rival := ""
## Whether to run the scripted crashes, where one would otherwise drive.
var crash := false
var crashes: Array[String] = Crash.NAMES + Trial.NAMES
var shots := ""
## What is wrong with the arguments, or empty.
var error := ""


func _init(arguments: PackedStringArray) -> void:
	for argument in arguments:
		var key := argument.get_slice("=", 0)
		var value := argument.substr(key.length() + 1)
		if argument == "--crash":
			crash = true
		elif key not in ["--car", "--rival", "--only", "--shots"]:
			error = "Unknown argument %s. %s" % [argument, USAGE]
		elif value.is_empty():
			error = "%s needs a value. %s" % [key, USAGE]
		else:
			_take(key, value)


func _take(key: String, value: String) -> void:
	match key:
		"--car":
			car = value
		"--rival":
			rival = value
		"--shots":
			crash = true
			shots = value
		"--only":
			crash = true
			var names: Array[String] = Crash.NAMES + Trial.NAMES
			crashes = [value]
			if value not in names:
				error = "No crash is called %s. Choose from: %s." % [value, ", ".join(names)]
