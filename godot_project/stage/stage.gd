extends Node3D
## Level ground at y = 0 under a sky and a sun: everything a scene needs but its cars and obstacles.

const GROUND_SIZE := 2000.0

var sun := DirectionalLight3D.new()
var environment := Environment.new()


func _init() -> void:
	name = "Stage"
	var noise := _noise()
	_add_sky(noise)
	_add_sun()
	_add_ground(noise)


func _add_sky(noise: Texture2D) -> void:
	environment.background_mode = Environment.BG_SKY
	environment.sky = Sky.new()
	environment.sky.sky_material = _material(preload("sky.gdshader"), noise)
	environment.tonemap_mode = Environment.TONE_MAPPER_ACES
	environment.tonemap_white = 6.0
	var world := WorldEnvironment.new()
	world.environment = environment
	add_child(world)


func _add_sun() -> void:
	sun.name = "Sun"
	sun.basis = Basis.looking_at(Vector3(-0.65, -0.72, -0.3))
	sun.light_color = Color(1.0, 0.96, 0.9)
	sun.light_energy = 1.2
	sun.shadow_enabled = true
	sun.directional_shadow_max_distance = 60.0
	add_child(sun)


func _add_ground(noise: Texture2D) -> void:
	var ground := StaticBody3D.new()
	ground.name = "Ground"
	var slab := BoxShape3D.new()
	slab.size = Vector3(GROUND_SIZE, 2.0, GROUND_SIZE)
	var collider := CollisionShape3D.new()
	collider.shape = slab
	collider.position.y = -1.0
	ground.add_child(collider)
	var plane := PlaneMesh.new()
	plane.size = Vector2.ONE * GROUND_SIZE
	plane.subdivide_width = 31
	plane.subdivide_depth = 31
	plane.material = _material(preload("ground.gdshader"), noise)
	var surface := MeshInstance3D.new()
	surface.mesh = plane
	surface.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	ground.add_child(surface)
	add_child(ground)


static func _material(shader: Shader, noise: Texture2D) -> ShaderMaterial:
	var material := ShaderMaterial.new()
	material.shader = shader
	material.set_shader_parameter("noise", noise)
	return material


## Made at once, where a NoiseTexture2D would arrive some frames late.
static func _noise() -> Texture2D:
	var noise := FastNoiseLite.new()
	noise.frequency = 0.012
	noise.fractal_octaves = 6
	var image := noise.get_seamless_image(512, 512)
	image.generate_mipmaps()
	return ImageTexture.create_from_image(image)
