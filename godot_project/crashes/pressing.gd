extends Node3D
## A fresh car under the press, for one stroke. Add it to a stage and await `run`.

const Car := preload("../vehicles/car.gd")
const Garage := preload("../vehicles/garage.gd")
const Press := preload("../stage/press.gd")

const NAMES: Array[String] = ["press"]
## A roof that came down by less than this, in metres, was not flattened.
const LEAST := 0.2

var car: Car
var press := Press.new()
## After `run`: what was measured, and whether that is a flattened car.
var finding := ""
var has_left_mark := false


func _init(garage: Garage) -> void:
	name = "press"
	car = garage.create()
	car.name = "Car"
	car.handbrake = true
	add_child(car)
	add_child(press)


func run() -> void:
	press.start()
	await press.finished
	var roof := car.boxes[-1].get_center() + Vector3.UP * car.boxes[-1].size.y / 2.0
	var drop := -car.deformer.get_displacement_at(roof).y
	finding = "the roof came down %.2f m" % drop
	has_left_mark = drop > LEAST
