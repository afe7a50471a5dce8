extends Node
## Throws shards from each pane of a car's glass as it breaks. Add it to that car.

const Car := preload("../vehicles/car.gd")

const SHARDS_A_METRE := 260.0
const FEWEST := 30
const MOST := 200
const GLINT := Color(0.78, 0.92, 0.95)

static var _shard: PrismMesh

var _car: Car


func _init(car: Car) -> void:
	name = "Shards"
	_car = car
	car.deformer.glass_broke.connect(_on_glass_broke)
	if _shard == null:
		var material := StandardMaterial3D.new()
		material.albedo_color = GLINT
		material.metallic = 0.6
		material.roughness = 0.15
		_shard = PrismMesh.new()
		_shard.size = Vector3(0.035, 0.045, 0.006)
		_shard.material = material


func _on_glass_broke(point: Vector3, normal: Vector3, radius: float, _mesh: Node) -> void:
	var burst := CPUParticles3D.new()
	burst.mesh = _shard
	burst.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	burst.position = point
	burst.amount = clampi(roundi(radius * SHARDS_A_METRE), FEWEST, MOST)
	burst.one_shot = true
	burst.explosiveness = 0.9
	burst.lifetime = 1.1
	burst.emission_shape = CPUParticles3D.EMISSION_SHAPE_SPHERE
	burst.emission_sphere_radius = radius * 0.7
	var throw := _car.linear_velocity + normal * 2.0 + Vector3.UP * 2.0
	burst.direction = throw
	burst.spread = rad_to_deg(atan2(2.0, throw.length()))
	burst.initial_velocity_min = throw.length() * 0.4
	burst.initial_velocity_max = throw.length() * 1.2
	burst.particle_flag_align_y = true
	burst.scale_amount_min = 0.4
	burst.scale_amount_max = 1.3
	burst.finished.connect(burst.queue_free)
	_car.deformer.repaired.connect(burst.queue_free)
	add_child(burst)
