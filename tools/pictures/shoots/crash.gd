extends "../shoot.gd"
## The README's animation: an offset head-on in slow motion, and then a look at the wrecks.

const Car := preload("res://vehicles/car.gd")
const Crash := preload("res://crashes/crash.gd")
const Film := preload("../animation.gd")

const SIZE := Vector2i(640, 320)
const SPEED := 17.0
## Metres from each nose to where they meet, and between the cars' middles across the road.
const RUN_UP := 1.6
const OFFSET := 1.15
const FRAMES := 44
const FRAME_MSEC := 60
const LAST_FRAME_MSEC := 1600
## The game's seconds in each frame, at the hit and at the end.
const SLOW := 1.0 / 90.0
const FAST := 1.0 / 12.0

var _view := SubViewport.new()
var _camera := Camera3D.new()


func take() -> void:
	_view.size = SIZE
	_view.msaa_3d = Viewport.MSAA_4X
	_view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	_camera.fov = 30.0
	_view.add_child(_camera)
	add_child(_view)
	var cars: Array[Car] = [garage.create(), garage.create(Crash.RIVAL_COLOUR)]
	for i in 2:
		cars[i].rotation.y = PI * i
		cars[i].position = (
			cars[i].basis * Vector3(-OFFSET / 2.0, 0.0, -cars[i].bounds.end.z - RUN_UP)
		)
		add_child(cars[i])
	await wait(0.5)
	RenderingServer.force_draw(false)
	for car in cars:
		car.handbrake = true
		car.place(car.transform, car.basis.z * SPEED)

	var film := Film.new()
	for frame in FRAMES:
		var share := frame / (FRAMES - 1.0)
		await _pass(lerpf(SLOW, FAST, smoothstep(0.45, 0.9, share)))
		_aim(cars[0], smoothstep(0.3, 1.0, share))
		await get_tree().process_frame
		RenderingServer.force_draw(false)
		var image := fitted(_view.get_texture().get_image(), SIZE)
		film.add(image, FRAME_MSEC if share < 1.0 else LAST_FRAME_MSEC)
	if cars[0].deformer.get_damage() == 0.0:
		faults.append("The cars took no damage.")
	keep_bytes("crash.webp", film.to_bytes())


## With the frame that `take` waits for, this lets `seconds` of the game go by.
func _pass(seconds: float) -> void:
	var ticks := ceili(seconds * Engine.physics_ticks_per_second)
	Engine.time_scale = seconds * Engine.physics_ticks_per_second / ticks
	for tick in ticks - 1:
		await get_tree().process_frame


## From beside the road at 0, to ahead of `car` and to its left at 1.
func _aim(car: Car, share: float) -> void:
	var target := (Vector3.UP * 0.6).lerp(car.to_global(Vector3(0.2, 0.55, 1.0)), share)
	var ahead := car.global_basis * Vector3(4.6, 1.7, 3.0)
	_camera.look_at_from_position(target + Vector3(8.5, 2.2, -1.0).lerp(ahead, share), target)
