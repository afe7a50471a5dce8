extends Node3D
## The same crash on a car with zones and on its twin without. Add it to a stage and await `run`.

const Car := preload("../vehicles/car.gd")
const Garage := preload("../vehicles/garage.gd")
const Obstacles := preload("../stage/obstacles.gd")
const Zoning := preload("../play/zoning.gd")

const NAMES: Array[String] = ["zones_wall", "zones_side"]
const WALL_SPEED := 11.0
const SIDE_SPEED := 9.0
## The beam is as wide as the doors, and clears the sills by standing this high, in metres.
const BEAM := Vector3(1.0, 0.3, 1.5)
const BEAM_HEIGHT := 0.6
## Metres between the cars, and from each to what it hits.
const APART := 8.0
const RUN_UP := 0.3
const SETTLING_SECONDS := 0.3
const CRASH_SECONDS := 0.6
## The zones have done their job if they change a depth by this factor.
const TELLING := 1.3

var plain: Car
var zoned: Car
## After `run`: what was measured, and whether the zones made their difference.
var finding := ""
var has_left_mark := false


func _init(trial_name: String, garage: Garage) -> void:
	name = trial_name
	plain = garage.create(Zoning.PLAIN_COLOUR)
	zoned = garage.create(Zoning.ZONED_COLOUR)
	zoned.deformer.profile = Zoning.profile_for(zoned)
	zoned.position.x = -APART
	for car: Car in [plain, zoned]:
		add_child(car)
		var obstacle: StaticBody3D
		if is_from_side():
			obstacle = Obstacles.block(BEAM, Obstacles.CONCRETE)
			obstacle.position = Vector3(car.bounds.end.x + RUN_UP + 0.5, BEAM_HEIGHT, 0.0)
		else:
			obstacle = Obstacles.wall(Vector3(4.0, 1.8, 1.0))
			obstacle.position.z = car.bounds.end.z + RUN_UP + 0.5
		obstacle.position += car.position
		add_child(obstacle)


func is_from_side() -> bool:
	return name == "zones_side"


func run() -> void:
	await get_tree().create_timer(SETTLING_SECONDS, true, true).timeout
	var velocity := Vector3.RIGHT * SIDE_SPEED if is_from_side() else Vector3.BACK * WALL_SPEED
	for car: Car in [plain, zoned]:
		car.place(car.transform, velocity)
	await get_tree().create_timer(CRASH_SECONDS, true, true).timeout
	if is_from_side():
		var door := _depths(Vector3(1.0, 0.7, 0.5))
		var sill := _depths(Vector3(1.0, 0.0, 0.5))
		var seat := _depths(Vector3(0.72, 0.7, 0.5))
		finding = "; ".join([_tell("door", door), _tell("sill", sill), _tell("seat", seat)])
		has_left_mark = sill.x > sill.y * TELLING
	else:
		var nose := _depths(Vector3(0.5, 0.5, 1.0))
		finding = _tell("nose", nose)
		has_left_mark = nose.y > nose.x * TELLING


## How far a spot has moved without zones and with them. It is given in shares of the lower box.
func _depths(share: Vector3) -> Vector2:
	var spot := plain.boxes[0].position + plain.boxes[0].size * share
	return Vector2(
		plain.deformer.get_displacement_at(spot).length(),
		zoned.deformer.get_displacement_at(spot).length()
	)


func _tell(spot: String, depths: Vector2) -> String:
	return "the %s moved %.2f m without zones and %.2f m with" % [spot, depths.x, depths.y]
