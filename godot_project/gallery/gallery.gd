extends Node3D
## Crashes a model in the standard tests, and sets pictures of the wrecks out on one sheet.

const Car := preload("../vehicles/car.gd")
const CrashSetup := preload("../crashes/crash_setup.gd")
const Garage := preload("../vehicles/garage.gd")
const Obstacles := preload("../stage/obstacles.gd")
const Studio := preload("studio.gd")

## A wreck's name is that of its test and its speed in km/h.
const NAMES: Array[String] = [
	"undamaged",
	"wall_25",
	"wall_57",
	"wall_100",
	"wall_180",
	"overlap_64",
	"side_pole_32",
	"side_pole_70",
	"t_bone_62",
	"rear_80",
	"rollover_64",
	"rail_60",
	"strip",
]
## From the car to the camera, in the car's lengths, for damage to each place.
const NOSE_VIEW := Vector3(0.85, 0.42, 1.1)
const SIDE_VIEW := Vector3(1.2, 0.42, 0.7)
const TAIL_VIEW := Vector3(0.85, 0.42, -1.1)
const VIEWS: Dictionary[String, Vector3] = {
	"side_pole": SIDE_VIEW,
	"t_bone": SIDE_VIEW,
	"rollover": SIDE_VIEW,
	"rail": SIDE_VIEW,
	"rear": TAIL_VIEW,
}
## From the side and a little above, so that the ground shows.
const ELEVATION := Vector3(1.0, 0.06, 0.0)
## The ticks after the first touch at which the strip shows the crash.
const STRIP_TICKS: Array[int] = [0, 1, 2, 4, 6, 18]
const STRIP_KMH := 57.0
const PARKING_SECONDS := 0.7
## Pixels between pictures.
const GUTTER := 4

## A line for each thing that went wrong.
var faults := PackedStringArray()

var _garage: Garage
var _studio: Studio
## Godot logs an error if a world is freed before its viewports have left it.
var _old_world: World3D


## `width` is that of one picture, in pixels.
func _init(garage: Garage, width: int) -> void:
	_garage = garage
	_studio = Studio.new(Vector2i(width, roundi(width * 9.0 / 16.0)))
	add_child(_studio)


## Why `wreck` is not a name that `sheet` takes, or nothing. A test may have any speed.
static func fault_of(wreck: String) -> String:
	var words := wreck.rsplit("_", true, 1)
	var is_test := words.size() == 2 and words[0] in CrashSetup.USUAL_SPEEDS
	if wreck in NAMES or (is_test and words[1].is_valid_int() and words[1].to_int() > 0):
		return ""
	return "No wreck is called %s. Choose from these, at any speed: %s." % [wreck, ", ".join(NAMES)]


## Three pictures of each wreck, and six for the strip.
func sheet(wrecks: Array[String]) -> Image:
	var pictures: Array[Image] = []
	# The sky's reflections arrive a frame after the sky.
	await _end_of_frame()
	_studio.from(Vector3.UP * 50.0, Vector3(0.0, 100.0, 1.0))
	for wreck in wrecks:
		await _renew_world()
		if wreck == "strip":
			pictures.append_array(await _strip())
		elif wreck == "undamaged":
			pictures.append_array(await _portraits(_garage.create(), "", "Undamaged"))
		else:
			pictures.append_array(await _wreck(wreck))
	return _set_out(pictures, 3 if pictures.size() <= 15 else 6)


## In a used world, one crash would change the next: see crash_run.gd.
func _renew_world() -> void:
	await get_tree().process_frame
	get_tree().call_group(&"crushform_debris", &"free")
	_old_world = get_world_3d()
	get_viewport().world_3d = World3D.new()
	remove_child(_studio)
	add_child(_studio)


func _wreck(wreck: String) -> Array[Image]:
	var words := wreck.rsplit("_", true, 1)
	var setup := CrashSetup.new(words[0], words[1].to_float(), _garage, _garage)
	add_child(setup)
	await setup.run()
	var car := setup.cars[0]
	var door := car.boxes[0].get_center() + Vector3.RIGHT * car.boxes[0].size.x / 2.0
	print("%s: damage %.2f" % [wreck, car.deformer.get_damage()])
	if car.deformer.get_damage() == 0.0 and car.deformer.get_wear_at(door) == 0.0:
		faults.append("%s left no mark on the car." % wreck)
	setup.remove_child(car)
	setup.free()
	get_tree().call_group(&"crushform_debris", &"free")
	return await _portraits(car, words[0], "%s, %s km/h" % [words[0].capitalize(), words[1]])


## Every wreck of a model is seen from the same places, over the outline of the undamaged car.
func _portraits(car: Car, kind: String, caption: String) -> Array[Image]:
	var box := car.bounds
	var outline := _outline(box)
	car.effects.hide()
	car.park()
	car.place(Transform3D.IDENTITY)
	add_child(outline)
	add_child(car)
	await get_tree().create_timer(PARKING_SECONDS, true, true).timeout
	car.place(Transform3D(car.basis, car.position * Vector3.UP))
	car.rotation.y = 0.0
	await _end_of_frame()
	var middle := box.get_center()
	var view: Vector3 = VIEWS.get(kind, NOSE_VIEW)
	var target := middle + Vector3(0.0, -0.12, view.z * 0.06) * Vector3(0.0, 1.0, box.size.z)
	var across := maxf(box.size.z * 1.12, box.size.x * 2.0)
	var pictures: Array[Image] = [
		_studio.from(target + view * maxf(box.size.z, box.size.y * 3.0), target, caption),
		_studio.plan(ELEVATION, Vector3.UP, middle, across),
		_studio.plan(Vector3.UP, Vector3.LEFT, middle, across),
	]
	car.free()
	outline.free()
	return pictures


func _strip() -> Array[Image]:
	var setup := CrashSetup.new("wall", STRIP_KMH, _garage, _garage)
	add_child(setup)
	# The wall's shadow would hide the nose.
	for mesh: MeshInstance3D in setup.obstacle.find_children("*", "MeshInstance3D", true, false):
		mesh.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	setup.cars[0].effects.hide()
	await setup.settle()
	await _end_of_frame()
	setup.launch()
	var box := setup.cars[0].bounds
	var face := setup.obstacle.position.z - CrashSetup.BARRIER_SIZE.z / 2.0
	var target := Vector3(0.0, box.get_center().y, face - box.size.z * 0.35)
	var rate := Engine.physics_ticks_per_second
	var pictures: Array[Image] = []
	for tick in range(-roundi(setup.run_up_seconds * rate), STRIP_TICKS[-1] + 1):
		await _end_of_frame()
		if tick in STRIP_TICKS:
			var caption := "Wall, %d km/h: %d ms" % [STRIP_KMH, roundi(1000.0 * tick / rate)]
			pictures.append(_studio.plan(ELEVATION, Vector3.UP, target, box.size.z * 0.85, caption))
	setup.free()
	return pictures


## Cars are drawn after the scripts of a frame, and timers fire after that.
func _end_of_frame() -> void:
	await get_tree().process_frame
	await get_tree().create_timer(0.0).timeout


func _outline(box: AABB) -> Node3D:
	var lines := Node3D.new()
	for side: Vector3 in [Vector3.LEFT, Vector3.RIGHT, Vector3.FORWARD, Vector3.BACK]:
		var line := BoxMesh.new()
		line.size = (box.size * (Vector3(1.0, 0.0, 1.0) - side.abs())).max(
			Vector3(0.02, 0.004, 0.02)
		)
		var painted := Obstacles.painted(line, Color.WHITE)
		painted.position = (box.get_center() + side * box.size / 2.0) * Vector3(1.0, 0.0, 1.0)
		lines.add_child(painted)
	return lines


func _set_out(pictures: Array[Image], columns: int) -> Image:
	var step := _studio.size + Vector2i.ONE * GUTTER
	var size := step * Vector2i(columns, ceili(pictures.size() / float(columns)))
	var all := Image.create_empty(size.x - GUTTER, size.y - GUTTER, false, Image.FORMAT_RGB8)
	all.fill(Color.WHITE)
	for i in pictures.size():
		var place := Vector2i(i % columns, floori(i / float(columns))) * step
		all.blit_rect(pictures[i], Rect2i(Vector2i.ZERO, _studio.size), place)
	return all
