extends Node3D
## Runs scripted crashes and trials on a stage, prints what each did, and may save pictures.

const Car := preload("../vehicles/car.gd")
const Comparison := preload("comparison.gd")
const Crash := preload("crash.gd")
const DerbyReport := preload("../derby/report.gd")
const Garage := preload("../vehicles/garage.gd")
const Photographer := preload("photographer.gd")
const Pressing := preload("pressing.gd")
const Trial := preload("trial.gd")

var _garage: Garage
var _rival_garage: Garage
var _shots: String
var _photographer: Photographer
var _faults := PackedStringArray()
## Godot logs an error if a world is freed before its viewports have left it.
var _old_world: World3D


## `shots` is an existing folder, or empty for no pictures.
func _init(garage: Garage, rival_garage: Garage, shots := "") -> void:
	_garage = garage
	_rival_garage = rival_garage
	_shots = shots
	if not shots.is_empty():
		_photographer = Photographer.new()
		add_child(_photographer)


func shoot_undamaged() -> void:
	if _photographer:
		await _shoot(_garage.create(), Vector3.BACK, "undamaged")


## Returns a line for each thing that went wrong.
func run(names: Array[String]) -> PackedStringArray:
	for run_name in names:
		await _renew_world()
		if run_name in Trial.NAMES:
			await _run_trial(run_name)
		elif run_name in Pressing.NAMES:
			await _run_press()
		elif run_name in Comparison.NAMES:
			await _run_comparison(run_name)
		elif run_name == "derby":
			await _run_derby()
		else:
			await _run_crash(run_name)
		get_tree().call_group(&"crushform_debris", &"free")
	return _faults


## Godot Physics picks the contact points of two shapes by the order of their slots in the world,
## and reuses the slots of freed bodies. In a used world, one run would thus change the next, and
## two cars side by side would not have the same crash.
func _renew_world() -> void:
	# Every run begins at the same point of a frame, and so has the same number of ticks.
	await get_tree().process_frame
	_old_world = get_world_3d()
	get_viewport().world_3d = World3D.new()
	if _photographer:
		# A viewport takes its parent's world only when it enters the tree.
		remove_child(_photographer)
		add_child(_photographer)


func _run_crash(crash_name: String) -> void:
	var crash := Crash.new(crash_name, _garage, _rival_garage)
	crash.dented.connect(_print_dent.bind(crash_name))
	add_child(crash)
	await crash.run()
	remove_child(crash)
	for car in crash.cars:
		if not crash.worst_spots.has(car):
			_faults.append("%s: %s took no dent." % [crash_name, car.name])
		if _photographer:
			var spot: Vector3 = crash.worst_spots.get(car, Vector3.BACK)
			crash.remove_child(car)
			await _shoot(car, spot, crash_name + ("" if car == crash.cars[0] else "_rival"))
	crash.queue_free()


func _run_trial(trial_name: String) -> void:
	var trial := Trial.new(trial_name, _garage)
	add_child(trial)
	await trial.run()
	print("%s: %s" % [trial_name, trial.finding])
	if not trial.has_left_mark:
		_faults.append("%s left no mark on the car." % trial_name)
	if _photographer:
		var file := _shots.path_join(trial_name + ".png")
		if trial_name in Trial.SCRAPES:
			_note(await _photographer.shoot_door(trial.car, trial.door, file), file)
		else:
			_note(await _photographer.shoot_flank(trial.car, file), file)
	remove_child(trial)
	trial.queue_free()


func _run_press() -> void:
	var pressing := Pressing.new(_garage)
	add_child(pressing)
	await pressing.run()
	print("press: ", pressing.finding)
	if not pressing.has_left_mark:
		_faults.append("The press did not flatten the car.")
	if _photographer:
		var file := _shots.path_join("press.png")
		_note(await _photographer.shoot_in_press(pressing.car, file), file)
		pressing.remove_child(pressing.car)
		remove_child(pressing)
		await _shoot(pressing.car, Vector3.RIGHT, "pressed")
	else:
		remove_child(pressing)
	pressing.queue_free()


func _run_comparison(trial_name: String) -> void:
	var comparison := Comparison.new(trial_name, _garage)
	add_child(comparison)
	await comparison.run()
	print("%s: %s" % [trial_name, comparison.finding])
	if not comparison.has_left_mark:
		_faults.append("%s: the zones made no difference." % trial_name)
	remove_child(comparison)
	if _photographer:
		var file := _shots.path_join(trial_name + ".png")
		var pair: Array[Car] = [comparison.plain, comparison.zoned]
		get_tree().call_group(&"crushform_debris", &"free")
		for car in pair:
			car.reparent(self, false)
		_note(await _photographer.shoot_pair(pair, comparison.is_from_side(), file), file)
		for car in pair:
			remove_child(car)
			car.queue_free()
	comparison.queue_free()


func _run_derby() -> void:
	var report := DerbyReport.new(_garage, _rival_garage, _shots)
	add_child(report)
	_faults.append_array(await report.run())
	report.queue_free()


func _shoot(car: Car, damage: Vector3, title: String) -> void:
	var file := _shots.path_join(title + ".png")
	add_child(car)
	_note(await _photographer.shoot(car, damage, file), file)
	remove_child(car)
	car.queue_free()


func _note(result: Error, file: String) -> void:
	if result == OK:
		print("Saved ", file)
	else:
		_faults.append("Cannot write %s: %s." % [file, error_string(result)])


func _print_dent(car: Car, other: Node, spot: Vector3, depth: float, crash_name: String) -> void:
	var facts := [crash_name, car.name, other.name if other else &"something", depth]
	var place := "(%.2f, %.2f, %.2f)" % [spot.x, spot.y, spot.z]
	print("%s: %s dented by %s, %.2f m deep at " % facts, place)
