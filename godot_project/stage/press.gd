extends Node3D
## A scrapyard's press, to drive through along Z. It flattens a car that stops under it.
##
## To Crushform it is only a kinematic body that squeezes a car against the ground.

## When the plate is back at the top.
signal finished

const Car := preload("../vehicles/car.gd")
const Obstacles := preload("obstacles.gd")

const PLATE := Vector3(3.4, 0.35, 5.6)
## Heights of the plate's face, in metres.
const RAISED := 2.6
const LOWERED := 0.75
const FRAME_HEIGHT := 4.4
const POST := 0.4
## In m/s.
const SPEED := 0.7
const HOLD_SECONDS := 0.5
## A car that is slower than this, in m/s, for this long has stopped.
const STILL := 0.3
const PATIENCE_SECONDS := 1.0
const STEEL := Color(0.2, 0.21, 0.23)
const ORANGE := Color(0.8, 0.3, 0.04)
const CHROME := Color(0.75, 0.77, 0.8)

## Whether it starts by itself. Off, `height` may be set from outside.
var is_automatic := true
var height := RAISED:
	set = _set_height

var _plate := AnimatableBody3D.new()
var _bay := Area3D.new()
var _stroke: Tween
var _seconds_still := 0.0
## The car that was pressed must drive out before it is pressed again.
var _is_spent := false


func _init() -> void:
	name = "Press"
	_build_frame()
	_build_plate()
	var inside := CollisionShape3D.new()
	var box := BoxShape3D.new()
	box.size = Vector3(1.0, 2.0, 1.0)
	inside.shape = box
	inside.position.y = 1.1
	_bay.add_child(inside)
	add_child(_bay)


func _physics_process(delta: float) -> void:
	var cars := _bay.get_overlapping_bodies().filter(_is_inside)
	_is_spent = _is_spent and (is_running() or not cars.is_empty())
	var is_waiting := is_automatic and not _is_spent and cars.any(_is_still)
	_seconds_still = _seconds_still + delta if is_waiting else 0.0
	if _seconds_still >= PATIENCE_SECONDS:
		start()


func is_running() -> bool:
	return _stroke != null and _stroke.is_running()


## Lowers the plate and raises it again.
func start() -> void:
	if is_running():
		return
	_is_spent = true
	var seconds := (RAISED - LOWERED) / SPEED
	_stroke = create_tween().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
	_stroke.tween_property(self, "height", LOWERED, seconds)
	_stroke.tween_property(self, "height", RAISED, seconds / 2.0).set_delay(HOLD_SECONDS)
	_stroke.finished.connect(finished.emit)


## Raises the plate at once. A car that is under it now is spared until it has driven out.
func stop() -> void:
	if _stroke:
		_stroke.kill()
	height = RAISED
	_is_spent = true


func _set_height(value: float) -> void:
	height = value
	_plate.position.y = value


func _is_inside(body: Node3D) -> bool:
	var middle := to_local(body.global_position)
	return body is Car and absf(middle.x) < PLATE.x / 4.0 and absf(middle.z) < PLATE.z / 4.0


func _is_still(car: Car) -> bool:
	return car.linear_velocity.length() < STILL


func _build_frame() -> void:
	var across := (PLATE.x + POST) / 2.0 + 0.1
	for end: float in [-1.0, 1.0]:
		var along := end * (PLATE.z - POST) / 2.0
		for side: float in [-1.0, 1.0]:
			var post := Obstacles.block(Vector3(POST, FRAME_HEIGHT, POST), ORANGE)
			_add(self, post, Vector3(side * across, 0.0, along))
		var beam := Obstacles.block(Vector3(across * 2.0 + POST, 0.9, POST), ORANGE)
		_add(self, beam, Vector3(0.0, FRAME_HEIGHT, along))
		var title := Obstacles.title("PRESS")
		title.rotation.y = 0.0 if end > 0.0 else PI
		_add(self, title, Vector3(0.0, FRAME_HEIGHT + 0.45, along + end * POST * 0.55))
	var spine := Obstacles.block(Vector3(1.2, 0.9, PLATE.z - POST * 2.0), ORANGE)
	_add(self, spine, Vector3.UP * FRAME_HEIGHT)
	for end: float in [-1.0, 1.0]:
		_add(self, _tube(0.36, 1.6, STEEL), Vector3(0.0, FRAME_HEIGHT + 1.7, end * PLATE.z / 4.0))


func _build_plate() -> void:
	_plate.name = "Plate"
	_plate.position.y = height
	var slab := Obstacles.block(PLATE, STEEL)
	for part in slab.get_children():
		part.reparent(_plate, false)
	slab.free()
	_plate.add_child(Obstacles.stripes(PLATE + Vector3(0.01, -0.1, 0.01), PLATE.y / 2.0))
	var length := FRAME_HEIGHT - LOWERED
	for end: float in [-1.0, 1.0]:
		var ram := _tube(0.2, length, CHROME)
		_add(_plate, ram, Vector3(0.0, PLATE.y + length / 2.0, end * PLATE.z / 4.0))
	add_child(_plate)


static func _tube(radius: float, length: float, colour: Color) -> MeshInstance3D:
	var mesh := CylinderMesh.new()
	mesh.top_radius = radius
	mesh.bottom_radius = radius
	mesh.height = length
	mesh.radial_segments = 20
	return Obstacles.painted(mesh, colour)


static func _add(parent: Node3D, part: Node3D, at: Vector3) -> void:
	part.position = at
	parent.add_child(part)
