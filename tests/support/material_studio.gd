extends SubViewport
## A small lit stage for comparing two pictures of one subject, pixel by pixel.

## The most that a channel may differ by, out of 255, in pixels that match.
const TOLERANCE = 2

var camera = Camera3D.new()
var environment = Environment.new()


func _init(pixels = Vector2i(96, 96)):
	size = pixels
	own_world_3d = true
	render_target_update_mode = UPDATE_DISABLED
	environment.background_mode = Environment.BG_COLOR
	environment.background_color = Color(0.15, 0.3, 0.35)
	environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	environment.ambient_light_color = Color(0.45, 0.45, 0.5)
	camera.environment = environment
	camera.fov = 40.0
	camera.position.z = 3.2
	add_child(camera)
	var sun = DirectionalLight3D.new()
	sun.rotation_degrees = Vector3(-35.0, 50.0, 0.0)
	sun.shadow_enabled = true
	sun.directional_shadow_mode = DirectionalLight3D.SHADOW_ORTHOGONAL
	sun.directional_shadow_max_distance = 40.0
	add_child(sun)


## Gives surfaces something to reflect, which shows up every slip in a normal.
func add_sky():
	environment.sky = Sky.new()
	environment.sky.sky_material = ProceduralSkyMaterial.new()
	environment.sky.sky_material.energy_multiplier = 2.0
	environment.sky.radiance_size = Sky.RADIANCE_SIZE_32
	environment.sky.process_mode = Sky.PROCESS_MODE_QUALITY
	environment.ambient_light_source = Environment.AMBIENT_SOURCE_SKY
	environment.reflected_light_source = Environment.REFLECTION_SOURCE_SKY


func add_mesh(mesh, material, at = Vector3.ZERO, parent = self):
	var instance = MeshInstance3D.new()
	instance.mesh = mesh
	instance.material_override = material
	instance.position = at
	parent.add_child(instance)
	return instance


## A deformer to wire materials with, on a body that is never drawn.
func add_unseen_deformer():
	var body = StaticBody3D.new()
	add_mesh(BoxMesh.new(), null, Vector3.ZERO, body).layers = 0
	var deformer = CrushformDeformer.new()
	deformer.ease_time = 0.0
	body.add_child(deformer)
	add_child(body)
	return deformer


func shoot():
	await get_tree().process_frame
	render_target_update_mode = UPDATE_ONCE
	await RenderingServer.frame_post_draw
	var picture = get_texture().get_image()
	picture.convert(Image.FORMAT_RGB8)
	return picture


## How many pixels differ by more than the tolerance.
static func count_changed(first, second):
	var a = first.get_data()
	var b = second.get_data()
	var count = 0
	for i in range(0, a.size(), 3):
		count += int(_differs(a, b, i))
	return count


## The share that matches, among the pixels where either picture is not the empty stage.
static func matching_share(first, second, empty):
	var a = first.get_data()
	var b = second.get_data()
	var stage = empty.get_data()
	var covered = 0
	var matching = 0
	for i in range(0, a.size(), 3):
		if _differs(a, stage, i) or _differs(b, stage, i):
			covered += 1
			matching += int(not _differs(a, b, i))
	return float(matching) / maxi(covered, 1)


## How many pixels are covered in one picture, and are the empty stage in the other.
static func count_outline_changes(first, second, empty):
	var a = first.get_data()
	var b = second.get_data()
	var stage = empty.get_data()
	var count = 0
	for i in range(0, a.size(), 3):
		count += int(_differs(a, stage, i) != _differs(b, stage, i))
	return count


static func _differs(a, b, i):
	return (
		absi(a[i] - b[i]) > TOLERANCE
		or absi(a[i + 1] - b[i + 1]) > TOLERANCE
		or absi(a[i + 2] - b[i + 2]) > TOLERANCE
	)
