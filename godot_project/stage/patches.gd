extends RefCounted
## Ground that soils the cars that cross it. Each patch lies on the road, centred on its origin.

const Stage := preload("stage.gd")

## The looks of patch.gdshader, in its order. Each with "crushform_" before it is a ground group.
const KINDS: Array[String] = ["dust", "mud", "snow", "wet"]
## Metres above the road: enough for a wheel's ray to find the patch first, too little to feel.
const RISE := 0.002
## Metres of ragged edge that are drawn beyond the collider.
const FRINGE := 1.0


## `size` is along X and Z.
static func create(kind: String, size: Vector2) -> StaticBody3D:
	var patch := StaticBody3D.new()
	patch.name = kind.capitalize()
	patch.add_to_group("crushform_" + kind)
	var slab := BoxShape3D.new()
	slab.size = Vector3(size.x, 1.0, size.y)
	var collider := CollisionShape3D.new()
	collider.shape = slab
	collider.position.y = RISE - 0.5
	patch.add_child(collider)
	patch.add_child(surface(kind, size))
	return patch


## A patch's look alone.
static func surface(kind: String, size: Vector2) -> MeshInstance3D:
	var plane := PlaneMesh.new()
	plane.size = size + Vector2.ONE * 2.0 * FRINGE
	var material := Stage.noisy_material(preload("patch.gdshader"))
	material.set_shader_parameter("kind", KINDS.find(kind))
	material.set_shader_parameter("half_size", plane.size / 2.0)
	# Before spray and sparks, which are blended too.
	material.render_priority = -1
	var instance := MeshInstance3D.new()
	instance.mesh = plane
	instance.material_override = material
	instance.position.y = 0.01
	instance.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	instance.add_to_group(Stage.FLOORS)
	return instance
