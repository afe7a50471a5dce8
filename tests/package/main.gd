extends Node3D
## A user's game: a car meets a wall. It logs an error for anything that is amiss, and quits.
##
## The arguments after `--` say what kind of build it should be: `debug`, `server`, or neither.

const NOSE := Vector3(0.0, 0.0, 2.2)
## What a wall at 15 m/s does, in metres, give or take 15%.
const DEPTH := 0.44

@onready var deformer: CrushformDeformer = $Car/CrushformDeformer


func _ready():
	var is_debug := "debug" in OS.get_cmdline_user_args()
	var is_server := "server" in OS.get_cmdline_user_args()
	_expect(OS.is_debug_build() == is_debug, "the kind of build")
	_expect(OS.has_feature("dedicated_server") == is_server, "the kind of export")
	_expect(not ProjectSettings.has_setting("editor_plugins/enabled"), "no plugin is on")
	for file in ["cf_deform", "cf_paint", "deform/folds"]:
		var path := "res://addons/crushform/shaders/%s.gdshaderinc" % file
		_expect(ResourceLoader.exists(path), "the file " + path)

	var whole := 0.0 if is_server else await _nose_on_screen()
	$Car.linear_velocity = Vector3.BACK * 15.0
	for tick in 30:
		await get_tree().physics_frame
	var depth := -deformer.get_displacement_at(NOSE).z
	_expect(absf(depth - DEPTH) < 0.15 * DEPTH, "the depth, %.2f m" % depth)
	_expect($Car/CrushformEffects.has_node("ImpactSound") != is_server, "the sound of the crash")
	var verdict := "Dented by %.2f m" % depth
	if not is_server:
		var seen: float = whole - await _nose_on_screen()
		_expect(absf(whole - NOSE.z) < 0.05, "the whole car's nose on screen, %.2f m" % whole)
		_expect(absf(seen - depth) < 0.08, "the depth on screen, %.2f m" % seen)
		verdict += ", and by %.2f m on screen" % seen

	_check_debug_commands(is_debug)
	print(verdict)
	get_tree().quit()


func _check_debug_commands(should_work: bool) -> void:
	deformer.add_dirt(0, 1.0)
	var before := deformer.get_state_hash()
	Crushform.wash_all()
	_expect((deformer.get_state_hash() != before) == should_work, "wash_all")
	Crushform.repair_all()
	_expect(deformer.get_displacement_at(NOSE).is_zero_approx() == should_work, "repair_all")
	$Car/Camera.reparent(self)
	_expect((Crushform.debug_impact(10.0) > 0.0) == should_work, "debug_impact")
	Crushform.show_zones(true)
	_expect(Crushform.is_showing_zones() == should_work, "show_zones")
	_expect((Crushform.run_command("Crushform.Debug 1") != "") == should_work, "run_command")
	_expect(Crushform.get_debug_level() == int(should_work), "debug")


## How far ahead of its middle the car is drawn, in metres. The camera rides at its side.
func _nose_on_screen() -> float:
	await get_tree().process_frame
	RenderingServer.force_draw(false)
	var picture := get_viewport().get_texture().get_image()
	var middle := picture.get_size() / 2
	var column := picture.get_width() - 1
	while column > 0 and picture.get_pixel(column, middle.y).r < 0.05:
		column -= 1
	return (column + 1 - middle.x) * get_viewport().get_camera_3d().size / picture.get_height()


func _expect(holds: bool, what: String) -> void:
	if not holds:
		push_error("Not as expected: " + what)
