extends Node3D
## What there is to drive into and through, all ahead of the origin. +X is to the driver's left.

const CarWash := preload("../stage/car_wash.gd")
const Obstacles := preload("../stage/obstacles.gd")
const Patches := preload("../stage/patches.gd")
const Press := preload("../stage/press.gd")
const Weather := preload("../stage/weather.gd")
const Zoning := preload("zoning.gd")

const WALL_AT := Vector3(0.0, 0.0, 50.0)
const POLE_AT := Vector3(9.0, 0.0, 54.0)
const LONG_WALL_AT := Vector3(-14.0, 0.0, 46.0)
const LONG_WALL_SIZE := Vector3(80.0, 1.4, 0.6)
const PATCHES_AT: Dictionary[String, Vector3] = {
	"mud": Vector3(6.5, 0.0, 25.0),
	"dust": Vector3(14.0, 0.0, 27.0),
	"snow": Vector3(21.5, 0.0, 31.0),
}
const PATCH_SIZE := Vector2(6.0, 28.0)
const PUDDLE_AT := Vector3(-6.0, 0.0, 12.0)
const PUDDLE_SIZE := Vector2(4.5, 9.0)
const WASH_AT := Vector3(-7.0, 0.0, 27.0)
const PRESS_AT := Vector3(-8.0, 0.0, 52.0)
## Where the pair of cars, one with zones and one without, starts, and the wall that they face.
const PAIR_AT := Vector3(31.0, 0.0, 40.0)
const PAIR_WALL_AT := Vector3(31.0, 0.0, 50.0)

var press := Press.new()


func _init() -> void:
	name = "Yard"
	_add(Obstacles.wall(), WALL_AT)
	_add(Obstacles.pole(), POLE_AT)
	# One box: a car would catch on a joint between two.
	var long_wall := Obstacles.wall(LONG_WALL_SIZE)
	long_wall.name = "LongWall"
	long_wall.rotation.y = PI / 2.0
	_add(long_wall, LONG_WALL_AT)
	for kind in PATCHES_AT:
		_add(Patches.create(kind, PATCH_SIZE), PATCHES_AT[kind])
	_add(Weather.snowfall(PATCH_SIZE), PATCHES_AT["snow"])
	_add(Weather.puddle(PUDDLE_SIZE), PUDDLE_AT)
	_add(Weather.rain(PUDDLE_SIZE), PUDDLE_AT)
	_add(CarWash.create(), WASH_AT)
	_add(press, PRESS_AT)
	var pair_wall := Obstacles.wall()
	pair_wall.name = "PairWall"
	_add(pair_wall, PAIR_WALL_AT)
	for side in 2:
		var title := Obstacles.title(["NO ZONES", "ZONES"][side])
		title.rotation.y = PI
		title.pixel_size *= 0.7
		_add(title, PAIR_WALL_AT + Vector3(Zoning.APART * (0.5 - side), 0.85, -0.52))


func _add(thing: Node3D, at: Vector3) -> void:
	thing.position = at
	add_child(thing)
