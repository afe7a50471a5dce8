extends SubViewport
## Saves pictures of cars from ahead and to the left, at one size whatever the window's.

const Car := preload("../vehicles/car.gd")

## Directions from the car to the camera, for damage to the nose and to the side.
const NOSE_VIEW := Vector3(0.66, 0.25, 0.75)
const SIDE_VIEW := Vector3(0.85, 0.3, 0.48)
## How much of the picture's width or height the car's collision boxes span.
const FILL := 0.9
## For a close-up of the doors, and a low view of the wheels and flank.
const DOOR_VIEW := Vector3(0.92, 0.2, 0.33)
const LOW_VIEW := Vector3(0.87, 0.17, 0.46)
## Metres from the camera to the door.
const DOOR_DISTANCE := 2.3
## For a car under the press, between its posts.
const PRESS_EYE := Vector3(4.2, 1.9, 12.5)
## The size of each car's picture when two are set side by side, and the camera's place for it.
const HALF := Vector2i(640, 400)
const CLOSE_NOSE_EYE := Vector3(3.9, 2.1, 4.2)
const CLOSE_SIDE_EYE := Vector3(3.9, 1.5, 2.7)
const SETTLING_SECONDS := 0.7

var _camera := Camera3D.new()


func _init() -> void:
	size = Vector2i(1280, 720)
	msaa_3d = MSAA_4X
	render_target_update_mode = UPDATE_ALWAYS
	_camera.fov = 32.0
	add_child(_camera)


## Moves `car` to the origin, and saves a PNG that shows the spot `damage` on it.
func shoot(car: Car, damage: Vector3, file: String) -> Error:
	await _park(car)
	var is_on_side := damage.x / car.bounds.end.x > damage.z / car.bounds.end.z
	_frame(car, (SIDE_VIEW if is_on_side else NOSE_VIEW).normalized())
	return await _save(file)


## As `shoot`, but from close to the spot `door` on the car's left side.
func shoot_door(car: Car, door: Vector3, file: String) -> Error:
	await _park(car)
	_camera.look_at_from_position(door + DOOR_VIEW.normalized() * DOOR_DISTANCE, door)
	return await _save(file)


## As `shoot`, but from low down, where wheels throw dirt.
func shoot_flank(car: Car, file: String) -> Error:
	await _park(car)
	_frame(car, LOW_VIEW.normalized())
	return await _save(file)


## As `shoot`, but with the press that stands at the origin.
func shoot_in_press(car: Car, file: String) -> Error:
	await _park(car)
	_camera.look_at_from_position(PRESS_EYE, Vector3.UP * 2.5)
	return await _save(file)


## Saves the noses or the left sides of two cars, from the same place, side by side.
func shoot_pair(pair: Array[Car], is_of_side: bool, file: String) -> Error:
	var whole := size
	var both := Image.create_empty(HALF.x * 2, HALF.y, false, Image.FORMAT_RGB8)
	var caption := Label.new()
	caption.position = Vector2(24.0, 16.0)
	caption.add_theme_font_size_override("font_size", 26)
	caption.add_theme_constant_override("outline_size", 8)
	add_child(caption)
	size = HALF
	for i in 2:
		caption.text = ["No zones", "Zones"][i]
		pair[1 - i].place(Transform3D(Basis.IDENTITY, Vector3.RIGHT * 100.0))
		await _park(pair[i])
		var target := Vector3(0.5, 0.6, 0.1) if is_of_side else Vector3(0.2, 0.6, 1.0)
		_camera.look_at_from_position(CLOSE_SIDE_EYE if is_of_side else CLOSE_NOSE_EYE, target)
		var half := await _take()
		half.convert(both.get_format())
		both.blit_rect(half, Rect2i(Vector2i.ZERO, HALF), Vector2i(HALF.x * i, 0))
	size = whole
	caption.free()
	return both.save_png(file)


func _park(car: Car) -> void:
	# Smoke would hide the dents.
	car.effects.hide()
	car.handbrake = true
	car.place(Transform3D.IDENTITY)
	await get_tree().create_timer(SETTLING_SECONDS, true, true).timeout


func _save(file: String) -> Error:
	return (await _take()).save_png(file)


func _take() -> Image:
	await get_tree().process_frame
	# The sky's reflections arrive a frame after the sky.
	for frame in 2:
		RenderingServer.force_draw(false)
	return get_texture().get_image()


func _frame(car: Car, view: Vector3) -> void:
	var corners := PackedVector3Array()
	for box in car.boxes:
		for corner in 8:
			corners.append(box.get_endpoint(corner))
			corners.append(box.get_endpoint(corner) * Vector3(0.8, 0.0, 0.8))
	var target := car.bounds.get_center()
	var distance := car.bounds.size.length() * 1.5
	for attempt in 8:
		_camera.look_at_from_position(target + view * distance, target)
		var seen := Rect2(_camera.unproject_position(corners[0]), Vector2.ZERO)
		for corner in corners:
			seen = seen.expand(_camera.unproject_position(corner))
		var share := seen.size / Vector2(size)
		target = _camera.project_position(seen.get_center(), distance)
		distance *= sqrt(maxf(share.x, share.y) / FILL)
