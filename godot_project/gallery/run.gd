extends SceneTree
## Writes one model's sheet, for `cargo xtask gallery`. After `--` come the PNG file, the width of
## a picture, the model's file or "sedan", and the names of wrecks, or none for all.

const Gallery := preload("gallery.gd")
const Garage := preload("../vehicles/garage.gd")
const Stage := preload("../stage/stage.gd")

## One small shadow map is enough for one car, and is drawn much sooner.
const SHADOW_METRES := 15.0
const SHADOW_PIXELS := 2048
const FLOOR := Color(0.42, 0.41, 0.39)
## Bright paint shows no folds unless it is dimmed.
const EXPOSURE := 0.85


func _initialize() -> void:
	# Only the pictures are drawn: software rendering takes seconds for each frame.
	RenderingServer.render_loop_enabled = false
	await process_frame
	var faults := await _write(OS.get_cmdline_user_args())
	for fault in faults:
		printerr(fault)
	quit(0 if faults.is_empty() else 1)


func _write(arguments: PackedStringArray) -> PackedStringArray:
	var wrecks: Array[String] = []
	wrecks.assign(arguments.slice(3))
	for wreck in wrecks:
		if Gallery.fault_of(wreck):
			return [Gallery.fault_of(wreck)]
	var garage := Garage.new("" if arguments[2] == "sedan" else arguments[2])
	if garage.error:
		return [garage.error]
	root.disable_3d = true
	var gallery := Gallery.new(garage, arguments[1].to_int())
	var stage := Stage.new()
	stage.sun.directional_shadow_mode = DirectionalLight3D.SHADOW_ORTHOGONAL
	stage.sun.directional_shadow_max_distance = SHADOW_METRES
	RenderingServer.directional_shadow_atlas_set_size(SHADOW_PIXELS, true)
	stage.environment.tonemap_exposure = EXPOSURE
	root.add_child(stage)
	_paint_the_floor()
	root.add_child(gallery)
	var sheet := await gallery.sheet(wrecks if wrecks else Gallery.NAMES)
	var result := sheet.save_png(arguments[0])
	if result != OK:
		return ["Cannot write %s: %s." % [arguments[0], error_string(result)]]
	print("Saved ", arguments[0])
	return gallery.faults


## A wreck's outline shows best against a plain floor.
func _paint_the_floor() -> void:
	var plain := StandardMaterial3D.new()
	plain.albedo_color = FLOOR
	plain.metallic_specular = 0.0
	for surface: MeshInstance3D in get_nodes_in_group(Stage.FLOORS):
		surface.remove_from_group(Stage.FLOORS)
		surface.material_override = plain
