extends SubViewport
## An orthographic view along -Z, with a depth gauge: a green sheet 0.15 m under the hull's face,
## which shows wherever the face is dented deeper than that, or is cracked.

const Rig = preload("res://tests/support/mesh_rig.gd")

var camera = Camera3D.new()
var gauge = Rig.box(
	"Gauge", Vector3(1.9, 1.9, 0.01), Vector3(0, 0, 0.85), Rig.material("", Color.GREEN)
)


func _init():
	size = Vector2i(120, 120)
	own_world_3d = true
	render_target_update_mode = SubViewport.UPDATE_ALWAYS
	camera.projection = Camera3D.PROJECTION_ORTHOGONAL
	camera.size = 2.4
	camera.far = 40.0
	camera.position.z = 10.0
	camera.environment = Environment.new()
	camera.environment.background_mode = Environment.BG_COLOR
	add_child(camera)
	add_child(gauge)


## Adds a body made of these nodes, and lets its deformer start.
func stage(nodes, overrides = {}):
	var body = Rig.body(nodes, overrides)
	add_child(body)
	await picture()
	return body


func picture(frames = Rig.FRAMES_TO_NOTICE):
	for frame in frames:
		await RenderingServer.frame_post_draw
	return get_texture().get_image()


## The pixels of a pure colour, as the keys of a dictionary.
func pixels_of(color):
	var image = await picture()
	var found = {}
	for y in size.y:
		for x in size.x:
			if _differ(image.get_pixel(x, y), color) < 0.1:
				found[Vector2i(x, y)] = true
	return found


func dent():
	return await pixels_of(Color.GREEN)


func triangles_drawn():
	return get_render_info(RENDER_INFO_TYPE_VISIBLE, RENDER_INFO_PRIMITIVES_IN_FRAME)


## In a frame in which no whole body warms its shaders up.
func steady_triangles():
	var counts = []
	for frame in 7:
		await RenderingServer.frame_post_draw
		counts.append(triangles_drawn())
	return counts.slice(2).min()


static func box_of(pixels):
	var box = Rect2i(pixels.keys()[0], Vector2i.ZERO) if pixels else Rect2i()
	for pixel in pixels:
		box = box.expand(pixel)
	return box


## The pixels that both have, as a share of those that either has.
static func overlap(first, second):
	var either = first.merged(second).size()
	return float(first.size() + second.size() - either) / maxi(either, 1)


static func changed_pixels(before, after):
	var count = 0
	for y in before.get_height():
		for x in before.get_width():
			count += int(_differ(before.get_pixel(x, y), after.get_pixel(x, y)) > 4.5 / 255)
	return count


static func _differ(a, b):
	return maxf(absf(a.r - b.r), maxf(absf(a.g - b.g), absf(a.b - b.b)))
