extends CPUParticles3D
## Steam from a hurt engine, which darkens to smoke as it dies.

## The engine's health below which it starts.
const FIRST_SIGN := 0.55
const STEAM := Color(0.9, 0.9, 0.9, 0.12)
const SOOT := Color(0.16, 0.16, 0.17, 0.4)

static var _puff: QuadMesh


func _init() -> void:
	name = "Smoke"
	if _puff == null:
		_puff = _make_puff()
	mesh = _puff
	emitting = false
	cast_shadow = SHADOW_CASTING_SETTING_OFF
	amount = 36
	lifetime = 2.6
	emission_shape = EMISSION_SHAPE_SPHERE
	emission_sphere_radius = 0.2
	direction = Vector3.UP
	spread = 20.0
	gravity = Vector3(0.35, 0.35, 0.1)
	initial_velocity_min = 0.5
	initial_velocity_max = 1.0
	scale_amount_min = 0.7
	scale_amount_curve = Curve.new()
	scale_amount_curve.add_point(Vector2(0.0, 0.2), 0.0, 0.8)
	scale_amount_curve.add_point(Vector2.ONE, 0.8)
	color_ramp = Gradient.new()
	color_ramp.offsets = [0.0, 0.12, 1.0]
	color_ramp.colors = [Color(Color.WHITE, 0.0), Color.WHITE, Color(Color.WHITE, 0.0)]


## `health` runs from 1, whole, to 0, dead.
func show_health(health: float) -> void:
	emitting = health < FIRST_SIGN
	color = SOOT.lerp(STEAM, minf(health / FIRST_SIGN, 1.0))


static func _make_puff() -> QuadMesh:
	var disc := GradientTexture2D.new()
	disc.fill = GradientTexture2D.FILL_RADIAL
	disc.fill_from = Vector2.ONE / 2.0
	disc.fill_to = Vector2(1.0, 0.5)
	disc.gradient = Gradient.new()
	disc.gradient.interpolation_mode = Gradient.GRADIENT_INTERPOLATE_CUBIC
	disc.gradient.colors = [Color.WHITE, Color(Color.WHITE, 0.0)]
	var material := StandardMaterial3D.new()
	material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	material.billboard_mode = BaseMaterial3D.BILLBOARD_PARTICLES
	material.billboard_keep_scale = true
	material.vertex_color_use_as_albedo = true
	material.vertex_color_is_srgb = true
	material.albedo_texture = disc
	var quad := QuadMesh.new()
	quad.size = Vector2.ONE * 2.0
	quad.material = material
	return quad
