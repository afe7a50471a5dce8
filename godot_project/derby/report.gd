extends "../crashes/photographer.gd"
## Plays one derby with a computer at every wheel, prints how it went, and may save pictures of it.

const Derby := preload("derby.gd")
const Entrant := preload("entrant.gd")
const Garage := preload("../vehicles/garage.gd")

const SEED := 7
## In seconds: how long it is played, and when the player's view is saved.
const LENGTH := 50.0
const MIDWAY := 24.0
## Where the wrecks are towed, the best first: x and z in metres, and heading in degrees.
const PADDOCK: Array[Vector3] = [
	Vector3(0.0, 10.0, 0.0),
	Vector3(0.2, 3.7, -20.0),
	Vector3(-5.4, 9.7, 100.0),
	Vector3(-5.6, 3.2, 115.0),
	Vector3(-3.6, -2.8, 170.0),
	Vector3(-11.5, 5.0, 10.0),
]
## Where the last parts to fall are dropped.
const SCRAP: Array[Vector3] = [
	Vector3(2.3, 0.5, 9.0), Vector3(-2.0, 0.5, 12.6), Vector3(2.2, 0.5, 6.8)
]
const PADDOCK_EYE := Vector3(4.7, 2.0, 15.5)
const PADDOCK_TARGET := Vector3(0.1, 0.66, 10.4)
## The pictures of single cars: how many across and down, and the size of each.
const SHEET := Vector2i(3, 2)
const TILE := Vector2i(528, 330)
## In metres from the camera.
const SHADOW_REACH := 26.0

var derby: Derby

var _shots: String
var _faults := PackedStringArray()
var _seconds := 0.0
var _sun: DirectionalLight3D


## `shots` is an existing folder, or empty for no pictures.
func _init(garage: Garage, rival_garage: Garage, shots := "") -> void:
	super()
	_shots = shots
	size = Vector2i(1600, 900)
	size_2d_override = Vector2i(1280, 720)
	size_2d_override_stretch = true
	derby = Derby.new(garage, rival_garage)
	derby.autopilot = true
	derby.random.seed = SEED
	for entrant in derby.entrants:
		entrant.retired.connect(_print_fate.bind(entrant))
	add_child(derby)


## The tree must have a stage. Returns a line for each thing that went wrong.
func run(length := LENGTH) -> PackedStringArray:
	# One shadow map in place of four, because software draws every car again for each.
	_sun = get_tree().root.find_child("Sun", true, false)
	_sun.directional_shadow_mode = DirectionalLight3D.SHADOW_ORTHOGONAL
	_sun.directional_shadow_max_distance = SHADOW_REACH
	derby.camera.make_current()
	derby.start()
	await _play_until(minf(MIDWAY, length))
	while _seconds < length and derby.camera.car.position.length() > Derby.START_RADIUS * 0.7:
		await _play_until(_seconds + 0.5)
	await _keep("derby_play")
	await _play_until(length)
	var damage: Array = derby.entrants.map(_damage)
	var facts := [_seconds, derby.running().size(), damage.min(), damage.max()]
	print("derby: after %.0f s, %d cars run. Damage is from %.2f to %.2f" % facts)
	if damage.max() == 0.0:
		_faults.append("derby: no car took a dent.")
	if _shots:
		await _shoot_wrecks()
	return _faults


func _play_until(seconds: float) -> void:
	while _seconds < seconds:
		await get_tree().physics_frame
		_seconds += get_physics_process_delta_time()


func _shoot_wrecks() -> void:
	derby.set_physics_process(false)
	derby.hud.hide()
	size_2d_override = Vector2i.ZERO
	_camera.make_current()
	var wrecks := derby.entrants.duplicate() as Array[Entrant]
	wrecks.sort_custom(func(a: Entrant, b: Entrant) -> bool: return _appeal(a) > _appeal(b))
	for i in wrecks.size():
		wrecks[i].park()
		wrecks[i].car.visible = i < PADDOCK.size()
		wrecks[i].car.place(_pose(PADDOCK[i]) if i < PADDOCK.size() else _aside(i))
	var pieces := get_tree().get_nodes_in_group(&"crushform_debris")
	for spot: Vector3 in SCRAP.slice(0, pieces.size()):
		var piece: RigidBody3D = pieces.pop_back()
		piece.global_position = spot
		piece.linear_velocity = Vector3.DOWN
	await get_tree().create_timer(3.0, true, true).timeout
	_camera.look_at_from_position(PADDOCK_EYE, PADDOCK_TARGET)
	await _keep("derby_wrecks")
	await _shoot_each(wrecks.slice(0, SHEET.x * SHEET.y))


## Each from its worst corner, with the sun on that.
func _shoot_each(wrecks: Array[Entrant]) -> void:
	var sheet := Image.create_empty(TILE.x * SHEET.x, TILE.y * SHEET.y, false, Image.FORMAT_RGB8)
	var sunward := _sun.basis.z
	size = TILE
	for i in wrecks.size():
		wrecks[i].car.place(_aside(i))
		wrecks[i].car.hide()
	for i in wrecks.size():
		var car := wrecks[i].car
		car.show()
		await _park(car)
		var corner := _worse(car, Vector3.RIGHT) + Vector3.UP + _worse(car, Vector3.BACK)
		_sun.basis = Basis.looking_at(-sunward * corner)
		_frame(car, (SIDE_VIEW * corner).normalized())
		var tile := await _take()
		tile.convert(sheet.get_format())
		var slot := Vector2i(i % SHEET.x, floori(float(i) / SHEET.x))
		sheet.blit_rect(tile, Rect2i(Vector2i.ZERO, TILE), slot * TILE)
		car.place(_aside(i))
		car.hide()
	_sun.basis = Basis.looking_at(-sunward)
	_write(sheet, "derby_cars")


func _keep(title: String) -> void:
	if _shots:
		_write(await _take(), title)


func _write(picture: Image, title: String) -> void:
	var file := _shots.path_join(title + ".png")
	var result := picture.save_png(file)
	if result == OK:
		print("Saved ", file)
	else:
		_faults.append("Cannot write %s: %s." % [file, error_string(result)])


func _print_fate(entrant: Entrant) -> void:
	print("derby: at %.0f s, %s went out: %s" % [_seconds, entrant.title, entrant.fate])


static func _pose(spot: Vector3) -> Transform3D:
	return Transform3D(Basis(Vector3.UP, deg_to_rad(spot.z)), Vector3(spot.x, 0.05, spot.y))


static func _aside(slot: int) -> Transform3D:
	return _pose(Vector3(slot * 2.5 - 15.0, -16.0, 0.0))


## Dents on the nose and the left side face the camera, and show best on strong colours.
static func _appeal(entrant: Entrant) -> float:
	var deformer := entrant.car.deformer
	var seen := deformer.get_side_damage(Vector3.BACK) + deformer.get_side_damage(Vector3.RIGHT)
	var colour := Derby.FIELD[entrant.title]
	return seen * (0.5 + colour.s * colour.v)


static func _damage(entrant: Entrant) -> float:
	return entrant.car.deformer.get_damage()


## `side` or its opposite.
static func _worse(car: Car, side: Vector3) -> Vector3:
	return (
		side if car.deformer.get_side_damage(side) >= car.deformer.get_side_damage(-side) else -side
	)
