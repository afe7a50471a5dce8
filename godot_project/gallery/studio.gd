extends SubViewport
## Takes captioned pictures of the world that it is in. It draws only when it is asked to.

## Metres from an orthographic camera to what it looks at.
const STANDOFF := 12.0

var _camera := Camera3D.new()
var _caption := Node2D.new()


func _init(picture_size: Vector2i) -> void:
	size = picture_size
	msaa_3d = MSAA_4X
	render_target_update_mode = UPDATE_DISABLED
	_camera.fov = 28.0
	_camera.far = 200.0
	add_child(_camera)
	add_child(_caption)


## In perspective.
func from(eye: Vector3, target: Vector3, caption := "") -> Image:
	_camera.projection = Camera3D.PROJECTION_PERSPECTIVE
	_camera.look_at_from_position(eye, target)
	return _take(caption)


## Without perspective, so that lengths can be compared. The picture spans `metres` across.
func plan(toward_eye: Vector3, up: Vector3, target: Vector3, metres: float, caption := "") -> Image:
	_camera.projection = Camera3D.PROJECTION_ORTHOGONAL
	_camera.size = metres * size.y / size.x
	_camera.look_at_from_position(target + toward_eye.normalized() * STANDOFF, target, up)
	return _take(caption)


func _take(caption: String) -> Image:
	_write(caption)
	_camera.force_update_transform()
	render_target_update_mode = UPDATE_ONCE
	RenderingServer.force_draw(false)
	var picture := get_texture().get_image()
	picture.convert(Image.FORMAT_RGB8)
	return picture


## A Label would wait for the end of the frame to draw its new text.
func _write(caption: String) -> void:
	var item := _caption.get_canvas_item()
	var height := maxi(roundi(size.x / 24.0), 8)
	var line := TextLine.new()
	line.add_string(caption, ThemeDB.fallback_font, height)
	RenderingServer.canvas_item_clear(item)
	line.draw_outline(item, Vector2(8.0, 2.0), 6, Color.BLACK)
	line.draw(item, Vector2(8.0, 2.0))
