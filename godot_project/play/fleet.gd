extends Node3D
## The yard's cars, which are its children, and where each starts.

const Car := preload("../vehicles/car.gd")
const Garage := preload("../vehicles/garage.gd")
const Yard := preload("yard.gd")
const Zoning := preload("zoning.gd")

const FIRST_PARKED_AT := Vector3(15.0, 0.0, 56.0)
const PARKED_COLOURS: Array[Color] = [
	Color(0.12, 0.33, 0.6), Color(0.75, 0.76, 0.78), Color(0.85, 0.55, 0.05)
]
## Metres from one player's start to the next.
const GRID_STEP := Vector3(3.5, 0.0, 0.0)
## The speed at which the pair is sent at its wall, in m/s.
const PAIR_SPEED := 11.0

var first: Car
var plain: Car
var zoned: Car

var _garage: Garage


func _init(garage: Garage, parked_garage: Garage) -> void:
	name = "Fleet"
	_garage = garage
	first = _prepare(garage.create(), "First", Transform3D.IDENTITY)
	var aside := Vector3.RIGHT * Zoning.APART / 2.0
	var pair := Transform3D(Basis.IDENTITY, Yard.PAIR_AT)
	plain = _prepare(garage.create(Zoning.PLAIN_COLOUR), "Plain", pair.translated(aside))
	zoned = _prepare(garage.create(Zoning.ZONED_COLOUR), "Zoned", pair.translated(-aside))
	zoned.deformer.profile = Zoning.profile_for(zoned)
	for car: Car in [first, plain, zoned]:
		add_child(car)
	for i in PARKED_COLOURS.size():
		var facing := Basis(Vector3.UP, PI / 2.0 * (i + 1))
		var start := Transform3D(facing, FIRST_PARKED_AT + Vector3(6.0, 0.0, 1.0) * i)
		add_child(_prepare(parked_garage.create(PARKED_COLOURS[i]), "Parked%d" % i, start))


func cars() -> Array[Car]:
	var all: Array[Car] = []
	all.assign(get_children())
	return all


## The car of the player who joined in `seat`, from 1. It is not added.
func create_guest(seat: int) -> Car:
	var colour := Color.from_hsv(fmod(seat * 0.37 + 0.4, 1.0), 0.8, 0.6)
	var start := Transform3D(Basis.IDENTITY, GRID_STEP * seat)
	return _prepare(_garage.create(colour), "Guest%d" % seat, start)


func put_back(car: Car) -> void:
	var start: Transform3D = car.get_meta(&"start")
	car.place(start)


## Repairs the pair, and sends both at their wall.
func crash_pair() -> void:
	for car: Car in [plain, zoned]:
		car.deformer.repair()
		car.handbrake = false
		put_back(car)
		car.linear_velocity = Vector3.BACK * PAIR_SPEED


static func _prepare(car: Car, car_name: String, start: Transform3D) -> Car:
	car.name = car_name
	car.handbrake = true
	car.set_meta(&"start", start)
	car.place(start)
	return car
