extends RefCounted
## Volumes that wet or snow on cars, with what falls in them. Each stands on its origin.

const Patches := preload("patches.gd")

const HEIGHT := 7.0
const WATER := Color(0.82, 0.9, 1.0, 0.45)


## `size` is along X and Z, as in the two below.
static func rain(size: Vector2) -> CrushformVolume:
	var area := volume("Rain", CrushformVolume.KIND_RAIN, Vector3(size.x, HEIGHT, size.y))
	area.add_child(_fall(size, Vector2(0.014, 0.45), WATER, 9.0, 1.0))
	return area


static func snowfall(size: Vector2) -> CrushformVolume:
	var area := volume("Snowfall", CrushformVolume.KIND_SNOWFALL, Vector3(size.x, HEIGHT, size.y))
	area.add_child(_fall(size, Vector2.ONE * 0.04, Color.WHITE, 1.4, 15.0))
	return area


static func puddle(size: Vector2) -> CrushformVolume:
	var area := volume("Puddle", CrushformVolume.KIND_PUDDLE, Vector3(size.x, 0.4, size.y))
	area.add_child(Patches.create("wet", size))
	return area


## An unseen box of one of CrushformVolume's kinds.
static func volume(volume_name: String, kind: int, size: Vector3) -> CrushformVolume:
	var area := CrushformVolume.new()
	area.name = volume_name
	area.kind = kind
	var box := BoxShape3D.new()
	box.size = size
	var collider := CollisionShape3D.new()
	collider.shape = box
	collider.position.y = size.y / 2.0
	area.add_child(collider)
	return area


## Unlit specks, `size` wide and long, which fly point first from anywhere in a box.
static func specks(size: Vector2, colour: Color) -> CPUParticles3D:
	var material := StandardMaterial3D.new()
	material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	material.vertex_color_use_as_albedo = true
	material.vertex_color_is_srgb = true
	material.albedo_color = colour
	# One that passed close to the camera would fill the picture.
	material.distance_fade_mode = BaseMaterial3D.DISTANCE_FADE_PIXEL_ALPHA
	material.distance_fade_min_distance = 1.5
	material.distance_fade_max_distance = 4.0
	var mesh := SphereMesh.new()
	mesh.radius = size.x / 2.0
	mesh.height = size.y
	mesh.radial_segments = 6
	mesh.rings = 3
	mesh.material = material
	var particles := CPUParticles3D.new()
	particles.mesh = mesh
	particles.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	particles.particle_flag_align_y = true
	particles.emission_shape = CPUParticles3D.EMISSION_SHAPE_BOX
	particles.scale_amount_min = 0.5
	particles.scale_amount_max = 1.3
	return particles


static func _fall(
	size: Vector2, speck: Vector2, colour: Color, speed: float, spread: float
) -> CPUParticles3D:
	var particles := specks(speck, colour)
	particles.position.y = HEIGHT
	particles.emission_box_extents = Vector3(size.x, 1.0, size.y) / 2.0
	particles.amount = roundi(size.x * size.y * 10.0)
	particles.lifetime = HEIGHT / speed
	particles.preprocess = particles.lifetime
	particles.gravity = Vector3.ZERO
	particles.direction = Vector3.DOWN
	particles.spread = spread
	particles.initial_velocity_min = speed
	particles.initial_velocity_max = speed * 1.3
	return particles
