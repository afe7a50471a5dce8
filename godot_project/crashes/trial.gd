extends Node3D
## One scripted scrape or drive through dirt, on a fresh car. Add it to a stage and await `run`.

const Car := preload("../vehicles/car.gd")
const Garage := preload("../vehicles/garage.gd")
const Obstacles := preload("../stage/obstacles.gd")
const Patches := preload("../stage/patches.gd")
const Weather := preload("../stage/weather.gd")

const NAMES: Array[String] = ["scrape", "crossing", "mud", "dust", "snow", "wet"]
const SCRAPES: Array[String] = ["scrape", "crossing"]
const DIRT: Dictionary[String, int] = {
	"mud": CrushformDeformer.DIRT_MUD,
	"dust": CrushformDeformer.DIRT_DUST,
	"snow": CrushformDeformer.DIRT_SNOW,
	"wet": CrushformDeformer.DIRT_WET,
}
const SETTLING_SECONDS := 0.3
const GRIND_SPEED := 7.0
const GRIND_SECONDS := 0.35
## Newtons that hold the whole side to the wall. Steering alone presses only the front corner.
const LEAN := 7000.0
## The second scrape's velocity over the door, in the car's space. Lines keep the axis of the
## longest slide, so one report of this must be longer than the grind.
const CROSSING_VELOCITY := Vector3(0.0, 30.0, 14.0)
const PATCH_SIZE := Vector2(14.0, 40.0)
const DRIVE_SPEED := 12.0
const SNOWFALL_SECONDS := 8.0
## Less than this of wear or dirt does not count as a mark.
const FAINTEST := 0.01

var car: Car
## The middle of the left side, in the car's space.
var door: Vector3
## After `run`: what was measured, and whether that is a mark.
var finding := ""
var has_left_mark := false


func _init(trial_name: String, garage: Garage) -> void:
	name = trial_name
	car = garage.create()
	car.name = "Car"
	door = car.boxes[0].get_center() + Vector3.RIGHT * car.boxes[0].size.x / 2.0
	add_child(car)


func run() -> void:
	if name in SCRAPES:
		await _grind()
		var first_axis := car.deformer.get_scratch_direction_at(door)
		var wear := car.deformer.get_wear_at(door)
		has_left_mark = wear > FAINTEST
		if name == "crossing":
			_scrape_across()
			var axis := car.deformer.get_scratch_direction_at(door)
			has_left_mark = has_left_mark and absf(axis.dot(first_axis)) < 0.9
		_describe_door()
	else:
		await _drive_through()
		_describe_dirt()


func _grind() -> void:
	var wall := Obstacles.wall(Vector3(20.0, 1.8, 1.0))
	wall.rotation.y = PI / 2.0
	wall.position.x = car.bounds.end.x + 0.51
	add_child(wall)
	car.constant_force = Vector3.RIGHT * LEAN
	await _wait(SETTLING_SECONDS)
	car.place(car.transform, Vector3.BACK * GRIND_SPEED)
	car.throttle = 0.4
	await _wait(GRIND_SECONDS)
	car.throttle = 0.0
	car.constant_force = Vector3.ZERO
	wall.queue_free()
	# The last of the slide is reported when the contact has ended.
	await _wait(SETTLING_SECONDS)


func _scrape_across() -> void:
	for step in range(-1, 2):
		var spot := door + CROSSING_VELOCITY.normalized() * step * 0.3
		car.deformer.apply_scrape(car.to_global(spot), car.global_basis * CROSSING_VELOCITY, 0.1)


func _drive_through() -> void:
	if name == "wet":
		add_child(Weather.puddle(PATCH_SIZE))
	else:
		add_child(Patches.create(name, PATCH_SIZE))
	car.position.z = -PATCH_SIZE.y / 2.0 - car.bounds.end.z
	await _wait(SETTLING_SECONDS)
	car.place(car.transform, Vector3.BACK * DRIVE_SPEED)
	await _wait(PATCH_SIZE.y / DRIVE_SPEED)
	if name == "snow":
		car.place(Transform3D.IDENTITY)
		add_child(Weather.snowfall(PATCH_SIZE))
		await _wait(SNOWFALL_SECONDS)


func _describe_door() -> void:
	var rise := absf(car.deformer.get_scratch_direction_at(door).y)
	var facts := [
		car.deformer.get_wear_at(door), car.deformer.get_scratch_at(door), rad_to_deg(asin(rise))
	]
	finding = "the door has %.3f wear and %.3f line cover, %.0f° from level" % facts


func _describe_dirt() -> void:
	var kind := DIRT[name]
	var lower := car.boxes[0]
	var sill := 0.0
	for step in 11:
		var spot := lower.position + lower.size * Vector3(1.0, 0.15, step / 10.0)
		sill = maxf(sill, car.deformer.get_dirt_at(spot, kind))
	var roof := car.boxes[-1].get_center() + Vector3.UP * car.boxes[-1].size.y / 2.0
	finding = (
		"up to %.2f along the sill, %.2f on the roof" % [sill, car.deformer.get_dirt_at(roof, kind)]
	)
	has_left_mark = sill > FAINTEST


func _wait(seconds: float) -> void:
	await get_tree().create_timer(seconds, true, true).timeout
