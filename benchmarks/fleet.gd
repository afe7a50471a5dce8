extends SubViewport
## Cars on level ground in a world of their own, and a clock on each physics tick.

const Model := preload("model.gd")
## What a deformer asks of its body, and so what the plain cars report.
const CONTACTS_REPORTED := 128
## Ticks in which the cars are set up and settle on their springs.
const WARM_UP := 20
## Ticks in which a parked car comes to rest, and as many again in which its dent settles.
const PARKING := 60

var cars: Array[VehicleBody3D] = []
var dents := 0

var _model: Model
var _warm_up := WARM_UP
var _frame_end := 0
var _ground := StaticBody3D.new()


func _init(model: Model, count: int, is_deforming: bool) -> void:
	_model = model
	own_world_3d = true
	render_target_update_mode = UPDATE_DISABLED
	process_priority = 1 << 30
	var slab := CollisionShape3D.new()
	slab.shape = BoxShape3D.new()
	(slab.shape as BoxShape3D).size = Vector3(2000.0, 2.0, 2000.0)
	slab.position.y = -1.0
	_ground.add_child(slab)
	add_child(_ground)
	for index in count:
		var car: VehicleBody3D = (model.deforming if is_deforming else model.plain).instantiate()
		car.max_contacts_reported = CONTACTS_REPORTED
		car.position = Vector3(index % 10 * 6.0, 0.0, floorf(index / 10.0) * 8.0)
		if is_deforming:
			Model.deformer_of(car).dented.connect(_count_dent.unbind(4))
		cars.append(car)
		add_child(car)


func _process(_delta: float) -> void:
	_end_frame.call_deferred()


## All drive ahead at 15 m/s, and touch nothing but the road.
func drive() -> void:
	for car in cars:
		car.linear_velocity = Vector3.BACK * 15.0
		car.engine_force = 300.0


## The same, with every wheel throwing dust.
func drive_on_dust() -> void:
	_ground.add_to_group(&"crushform_dust")
	drive()


## Two columns of traffic, five lanes wide and out of step, meet head-on at 15 m/s each.
func pile_up() -> void:
	seed(1)
	for index in cars.size():
		var side := 1.0 if index % 2 == 0 else -1.0
		var row := floorf(index / 10.0)
		var at := Vector3(index % 5 * 2.6 + randf() * 0.5, 0.0, -side * (9.0 + row * 6.5 + randf()))
		var heading := Basis(Vector3.UP, (0.0 if side > 0.0 else PI) + randfn(0.0, 0.03))
		cars[index].transform = Transform3D(heading, at)
		cars[index].linear_velocity = heading.z * 15.0
		cars[index].engine_force = 300.0


## The same as [method drive], with collisions left to the physics engine.
func drive_without_the_pulse() -> void:
	_leave_collisions_to_the_engine()
	drive()


## The same as [method pile_up], with collisions left to the physics engine.
func pile_up_without_the_pulse() -> void:
	_leave_collisions_to_the_engine()
	pile_up()


## All meet a wall at 15 m/s, at once, just after the clock starts.
func hit_walls() -> void:
	for row in ceili(cars.size() / 10.0):
		var wall := CollisionShape3D.new()
		wall.shape = BoxShape3D.new()
		(wall.shape as BoxShape3D).size = Vector3(80.0, 4.0, 0.5)
		wall.position = Vector3(27.0, 2.0, row * 8.0 + _model.hull.end.z + 0.25 + 0.7)
		_ground.add_child(wall)
	await tree_entered
	for tick in _warm_up:
		await get_tree().physics_frame
	drive()


## All come to rest and fall asleep, before the clock starts.
func park() -> void:
	_warm_up = 3 * PARKING
	await tree_entered
	for tick in PARKING:
		await get_tree().physics_frame
	# At any other time than a physics frame, the next push of its springs would wake a vehicle.
	for car in cars:
		car.sleeping = true


## The same, with a dent in every nose.
func park_wrecks() -> void:
	await park()
	var nose := _model.hull.get_center() + Vector3.BACK * _model.hull.size.z
	for car in cars:
		if Model.deformer_of(car):
			Model.deformer_of(car).apply_impact(car.position + nose, Vector3.FORWARD, 8.0)


## The same, before a camera that sees nearly all of them.
func park_wrecks_in_view() -> void:
	var camera := Camera3D.new()
	camera.transform = Transform3D(Basis(Vector3.UP, PI), Vector3(27.0, 3.0, -60.0))
	add_child(camera)
	await park_wrecks()


## Runs, and returns the time of each physics tick and then that of each frame round it. A tick is
## all from the end of one frame's processing to the start of the next one's.
func time(ticks: int) -> Array[PackedFloat64Array]:
	var times: Array[PackedFloat64Array] = [PackedFloat64Array(), PackedFloat64Array()]
	var frame_start := 0
	for tick in range(-_warm_up, ticks):
		await get_tree().process_frame
		var now := Time.get_ticks_usec()
		if tick >= 0:
			times[0].append(now - _frame_end)
			times[1].append(now - frame_start)
		frame_start = now
	return times


## Equal for two runs that went the same way.
func outcome() -> int:
	return cars.map(func(car: Node3D) -> Vector3: return car.position).hash()


func _leave_collisions_to_the_engine() -> void:
	for car in cars:
		if Model.deformer_of(car):
			Model.deformer_of(car).deform_collision = false


func _end_frame() -> void:
	_frame_end = Time.get_ticks_usec()


func _count_dent() -> void:
	dents += 1
