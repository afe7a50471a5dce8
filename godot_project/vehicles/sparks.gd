extends Node3D
## Throws sparks from wherever a body is being scraped. Add it to that body.

const Weather := preload("../stage/weather.gd")

## A slide is reported ten times a second; this bridges the gaps.
const BURST_SECONDS := 0.15
## The sliding speed, in m/s, that throws the biggest sparks.
const FIERCE := 15.0
## Above 1, so that they outshine sunlit concrete.
const HEAT := Color(1.8, 1.8, 1.8)

var shower := Weather.specks(Vector2(0.011, 0.26), HEAT)

var _glow := OmniLight3D.new()
var _seconds_left := 0.0


func _init(deformer: CrushformDeformer) -> void:
	name = "Sparks"
	deformer.scraped.connect(_on_scraped)
	var cooling := Gradient.new()
	cooling.offsets = [0.0, 0.25, 0.7, 1.0]
	cooling.colors = [
		Color(1.0, 0.9, 0.6),
		Color(1.0, 0.58, 0.14),
		Color(0.9, 0.28, 0.03),
		Color(0.5, 0.08, 0.0, 0.0)
	]
	shower.color_ramp = cooling
	shower.emitting = false
	shower.amount = 900
	shower.lifetime = 0.6
	shower.lifetime_randomness = 0.7
	shower.emission_box_extents = Vector3(0.02, 0.2, 0.5)
	add_child(shower)
	_glow.light_color = Color(1.0, 0.55, 0.2)
	_glow.omni_range = 3.0
	_glow.visible = false
	add_child(_glow)


func _physics_process(delta: float) -> void:
	_seconds_left -= delta
	shower.emitting = _seconds_left > 0.0
	_glow.visible = shower.emitting
	set_physics_process(shower.emitting)
	_glow.light_energy = randf_range(1.0, 2.5) * shower.scale_amount_max


func _on_scraped(point: Vector3, normal: Vector3, velocity: Vector3, _other: Node) -> void:
	# Without a slide across the normal there is no way to aim.
	if normal.cross(velocity).is_zero_approx():
		return
	_seconds_left = BURST_SECONDS
	set_physics_process(true)
	var along := velocity.slide(normal).normalized()
	global_transform = Transform3D(Basis(normal, along.cross(normal), along), point)
	# Torn between the two surfaces, sparks keep part of the slide's speed, and so trail the body.
	var body: RigidBody3D = get_parent()
	var throw := body.linear_velocity - velocity * 0.45 + normal * 1.2 + Vector3.UP * 3.2
	shower.direction = throw * global_basis
	shower.spread = rad_to_deg(atan2(3.0, throw.length()))
	shower.initial_velocity_min = throw.length() * 0.5
	shower.initial_velocity_max = throw.length() * 1.2
	shower.scale_amount_max = lerpf(0.6, 1.5, minf(velocity.length() / FIERCE, 1.0))
	shower.scale_amount_min = shower.scale_amount_max * 0.3
