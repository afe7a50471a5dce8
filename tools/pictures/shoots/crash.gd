extends "../shoot.gd"
## The README's animation: the crash lab repeats a real test against a wall, in slow motion.

const Film := preload("../animation.gd")
const Lab := preload("res://lab/lab.gd")
const Stage := preload("res://stage/stage.gd")

const SIZE := Vector2i(704, 396)
## The size that the lab's display is laid out at.
const LAYOUT := Vector2i(1152, 648)
## One small shadow map is enough for one car, and is drawn much sooner.
const SHADOW_METRES := 15.0
const KMH := 57.1
## The game's seconds from the first touch to the first frame, and from the lab's end to the last.
const FIRST_SECONDS := -0.03
const STEAMING_SECONDS := 0.4
## Of the game's frames, one in this many is kept, and half as many once the pulse is over.
const STRIDE := 7
const PULSE_SECONDS := 0.09
const FRAME_MSEC := 80
const LAST_FRAME_MSEC := 2500

var _view := SubViewport.new()
var _film := Film.new()


func take() -> void:
	_view.size = SIZE * 2
	_view.size_2d_override = LAYOUT
	_view.size_2d_override_stretch = true
	_view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	get_viewport().disable_3d = true
	var stage: Stage = get_node("../Stage")
	stage.sun.directional_shadow_mode = DirectionalLight3D.SHADOW_ORTHOGONAL
	stage.sun.directional_shadow_max_distance = SHADOW_METRES
	var lab := Lab.new(garage, garage)
	lab.desk.controls.hide()
	_view.add_child(lab)
	add_child(_view)
	lab.start("wall", KMH)
	await wait(0.1)
	# The sky's reflections arrive a frame after the sky.
	RenderingServer.force_draw(false)
	while lab.recorder == null or lab.recorder.seconds < FIRST_SECONDS:
		await get_tree().process_frame
	while lab.is_physics_processing():
		await _add_frame(FRAME_MSEC)
		for frame in STRIDE * (1 if lab.recorder.seconds < PULSE_SECONDS else 2) - 1:
			await get_tree().process_frame
	await wait(STEAMING_SECONDS)
	await _add_frame(LAST_FRAME_MSEC)
	if lab.setup.cars[0].deformer.get_damage() == 0.0:
		faults.append("The car took no damage.")
	keep_bytes("crash.webp", _film.to_bytes())


func _add_frame(milliseconds: int) -> void:
	await get_tree().process_frame
	# Cars are drawn after the scripts of a frame, and timers fire after that.
	await get_tree().create_timer(0.0).timeout
	RenderingServer.force_draw(false)
	_film.add(fitted(_view.get_texture().get_image(), SIZE), milliseconds)
