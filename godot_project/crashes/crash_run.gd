extends Node3D
## Runs scripted crashes on a stage, prints each dent, and may save pictures.

const Car := preload("../vehicles/car.gd")
const Crash := preload("crash.gd")
const Garage := preload("../vehicles/garage.gd")
const Photographer := preload("photographer.gd")

var _garage: Garage
var _rival_garage: Garage
var _shots: String
var _photographer: Photographer
var _faults := PackedStringArray()


## `shots` is an existing folder, or empty for no pictures.
func _init(garage: Garage, rival_garage: Garage, shots := "") -> void:
	_garage = garage
	_rival_garage = rival_garage
	_shots = shots
	if not shots.is_empty():
		_photographer = Photographer.new()
		add_child(_photographer)


## Returns a line for each thing that went wrong.
func run(names: Array[String]) -> PackedStringArray:
	if _photographer:
		await _shoot(_garage.create(), Vector3.BACK, "undamaged")
	for crash_name in names:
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
	return _faults


func _shoot(car: Car, damage: Vector3, title: String) -> void:
	var file := _shots.path_join(title + ".png")
	add_child(car)
	var result := await _photographer.shoot(car, damage, file)
	remove_child(car)
	car.queue_free()
	if result == OK:
		print("Saved ", file)
	else:
		_faults.append("Cannot write %s: %s." % [file, error_string(result)])


func _print_dent(car: Car, other: Node, spot: Vector3, depth: float, crash_name: String) -> void:
	var facts := [crash_name, car.name, other.name if other else &"something", depth]
	var place := "(%.2f, %.2f, %.2f)" % [spot.x, spot.y, spot.z]
	print("%s: %s dented by %s, %.2f m deep at " % facts, place)
