extends Node3D
## The crash lab: a standard test at any speed, in slow motion, and measured. Add it to a stage.

## The crash is over, and all its figures are known.
signal finished

const Controls := preload("../play/controls.gd")
const CrashSetup := preload("../crashes/crash_setup.gd")
const Desk := preload("desk.gd")
const Garage := preload("../vehicles/garage.gd")
const LabCamera := preload("lab_camera.gd")
const RealTest := preload("real_test.gd")
const Recorder := preload("recorder.gd")

## The real seconds that the recorded part of a crash takes in slow motion.
const WATCHING_SECONDS := 3.2
## Slow motion is at its slowest from this many of the game's seconds before the first touch.
const LEAD_SECONDS := 0.02
## The game's speed grows by 1 for each of this many seconds before or after the recorded part.
const EASING_SECONDS := 0.5
## Sound that was slowed as much as the picture would be too deep to hear.
const SLOWEST_SOUND := 0.45

var desk := Desk.new()
var camera := LabCamera.new()
var setup: CrashSetup
## Null until the car is launched.
var recorder: Recorder

var _garage: Garage
var _rival_garage: Garage
var _seconds_to_launch := 0.0


func _init(garage: Garage, rival_garage: Garage) -> void:
	name = "Lab"
	Controls.register()
	_garage = garage
	_rival_garage = rival_garage
	desk.asked.connect(start)
	add_child(desk)
	add_child(camera)


func _ready() -> void:
	set_physics_process(false)


func _exit_tree() -> void:
	_set_speed(1.0)
	get_tree().call_group(&"crushform_debris", &"queue_free")


func _physics_process(delta: float) -> void:
	if recorder == null:
		_seconds_to_launch -= delta
		if _seconds_to_launch <= 0.0:
			_launch()
	elif recorder.seconds >= setup.crash_seconds:
		_finish()
	else:
		_follow_crash()


## Clears away the last crash, and begins another. `kind` is a key of CrashSetup.USUAL_SPEEDS.
func start(kind: String, kmh: float) -> void:
	_clear()
	var index := RealTest.nearest(kind, kmh)
	var mass := RealTest.new(maxi(index, 0)).mass
	setup = CrashSetup.new(kind, kmh, _garage, _rival_garage)
	for car in setup.cars:
		car.mass = mass
	# The barrier's shadow would hide the nose.
	if setup.obstacle:
		setup.obstacle.propagate_call("set_cast_shadows_setting", [0])
	add_child(setup)
	var is_driven_in := setup.obstacle != null and kind != "rail"
	var run_up := -Recorder.PUSHES[kind] * setup.speed * setup.run_up_seconds
	camera.watch(setup.cars[0], kind, run_up if is_driven_in else Vector3.ZERO)
	desk.show_test(kind, kmh, mass, RealTest.new(index) if index >= 0 else null)
	_seconds_to_launch = CrashSetup.SETTLING_SECONDS
	set_physics_process(true)


## The desk's heading and table, as text.
func report() -> String:
	var lines := PackedStringArray([desk.heading()])
	for row in desk.rows():
		lines.append("%-16s%-12s%s" % Array(row))
	return "\n".join(lines)


func _launch() -> void:
	setup.launch()
	recorder = Recorder.new(setup)
	desk.plot.recorder = recorder
	setup.add_child(recorder)


func _follow_crash() -> void:
	var outside := maxf(-recorder.seconds - LEAD_SECONDS, recorder.seconds - recorder.window)
	var slow := recorder.window / WATCHING_SECONDS + maxf(outside, 0.0) / EASING_SECONDS
	_set_speed(slow if desk.slow_motion.button_pressed else 1.0)
	# Braking against the rebound keeps the wreck in the picture.
	if recorder.seconds > recorder.window and recorder.figures.rebound > 0.0:
		setup.cars[0].park()


func _finish() -> void:
	set_physics_process(false)
	_set_speed(1.0)
	recorder.set_physics_process(false)
	for car in setup.cars:
		car.constant_force = Vector3.ZERO
		car.park()
	finished.emit()


func _clear() -> void:
	_set_speed(1.0)
	get_tree().call_group(&"crushform_debris", &"queue_free")
	recorder = null
	if setup:
		remove_child(setup)
		setup.queue_free()
		setup = null


func _set_speed(share: float) -> void:
	Engine.time_scale = minf(share, 1.0)
	AudioServer.playback_speed_scale = lerpf(SLOWEST_SOUND, 1.0, Engine.time_scale)
