extends RefCounted
## Makes cars of one model: a glTF file's, or the sedan.

const Car := preload("car.gd")
const ModelCar := preload("model/model_car.gd")
const Sedan := preload("sedan/sedan.gd")

## Why the file cannot be used, or empty.
var error := ""

var _model: ModelCar


func _init(file := "") -> void:
	if not file.is_empty():
		_model = ModelCar.new(file)
		error = _model.error


## A new, undamaged car. Only the sedan takes the colour.
func create(colour := Sedan.RED) -> Car:
	return _model.create() if _model else Sedan.create(colour)
