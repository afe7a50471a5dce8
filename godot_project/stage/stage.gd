extends Node3D
## Level ground at y = 0 under a sky and a sun: everything a scene needs but its cars and obstacles.

const Car := preload("../vehicles/car.gd")

const GROUND_SIZE := 2000.0
## The length of the arrays in car_shade.gdshaderinc.
const MAX_SHADED_CARS := 16
## The group of meshes whose `material_override` includes car_shade.gdshaderinc.
const FLOORS := &"floors"

static var _noise_image: Image

var sun := DirectionalLight3D.new()
var environment := Environment.new()


func _init() -> void:
	name = "Stage"
	_add_sky()
	_add_sun()
	_add_ground()


## Tells the ground where cars hide the sky from it, so that they sit on it in every renderer.
func _process(_delta: float) -> void:
	var poses := PackedVector4Array()
	var sizes := PackedVector3Array()
	for car: Car in get_tree().get_nodes_in_group(Car.GROUP).slice(0, MAX_SHADED_CARS):
		var middle := car.global_transform * car.bounds.get_center()
		var heading := Vector2(car.global_basis.z.x, car.global_basis.z.z).normalized()
		poses.append(Vector4(middle.x, middle.z, heading.x, heading.y))
		var nearness := smoothstep(2.5, 1.0, middle.y) if car.visible else 0.0
		sizes.append(Vector3(car.bounds.size.x / 2.0, car.bounds.size.z / 2.0, nearness))
	for surface: MeshInstance3D in get_tree().get_nodes_in_group(FLOORS):
		var material: ShaderMaterial = surface.material_override
		material.set_shader_parameter("car_count", poses.size())
		material.set_shader_parameter("car_poses", poses)
		material.set_shader_parameter("car_sizes", sizes)


## A material for a shader that reads the stage's seamless `noise` texture.
static func noisy_material(shader: Shader) -> ShaderMaterial:
	if _noise_image == null:
		# Made at once, where a NoiseTexture2D would arrive some frames late.
		var noise := FastNoiseLite.new()
		noise.frequency = 0.012
		noise.fractal_octaves = 6
		_noise_image = noise.get_seamless_image(512, 512)
		_noise_image.generate_mipmaps()
	var material := ShaderMaterial.new()
	material.shader = shader
	material.set_shader_parameter("noise", ImageTexture.create_from_image(_noise_image))
	return material


func _add_sky() -> void:
	environment.background_mode = Environment.BG_SKY
	environment.sky = Sky.new()
	environment.sky.sky_material = noisy_material(preload("sky.gdshader"))
	environment.tonemap_mode = Environment.TONE_MAPPER_ACES
	environment.tonemap_white = 4.0
	var world := WorldEnvironment.new()
	world.environment = environment
	add_child(world)


func _add_sun() -> void:
	sun.name = "Sun"
	# Full on the nose of a car that faces +Z, and raking along its left side, to pick out dents.
	sun.basis = Basis.looking_at(Vector3(-0.5, -0.6, -0.62))
	sun.light_color = Color(1.0, 0.97, 0.93)
	# Compatibility adds a shadowed light after tonemapping, which makes it far brighter.
	var is_added_late := RenderingServer.get_current_rendering_method() == "gl_compatibility"
	sun.light_energy = 0.65 if is_added_late else 1.45
	sun.shadow_enabled = true
	sun.directional_shadow_max_distance = 60.0
	add_child(sun)


func _add_ground() -> void:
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
	var surface := MeshInstance3D.new()
	surface.mesh = plane
	surface.material_override = noisy_material(preload("ground.gdshader"))
	surface.add_to_group(FLOORS)
	surface.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	ground.add_child(surface)
	add_child(ground)
