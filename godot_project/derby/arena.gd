extends Node3D
## A ring of barriers round a dirt floor, with a crowd and floodlights. Add it to a stage.

const Obstacles := preload("../stage/obstacles.gd")
const Patches := preload("../stage/patches.gd")
const Stage := preload("../stage/stage.gd")
const Stands := preload("stands.gd")

## From the middle to the barriers, in metres.
const RADIUS := 27.0
const BARRIERS := 36
const BARRIER_HEIGHT := 1.1
## The collision is higher and thicker than what is drawn, as a catch fence would be.
const FENCE := Vector2(6.0, 3.0)
const BARRIER_COLOURS: Array[Color] = [Color(0.52, 0.51, 0.48), Color(0.36, 0.12, 0.1)]
const MUD_MIDDLE := Vector2(9.0, -7.0)
const MUD_SIZE := Vector2(9.0, 9.0)


func _init() -> void:
	name = "Arena"
	_add_floor()
	_add_barriers()
	add_child(Stands.new(RADIUS + 4.0))


## The place `distance` from the middle at `angle`, facing the middle.
static func facing_in(angle: float, distance: float) -> Transform3D:
	var turn := Basis(Vector3.UP, angle)
	return Transform3D(turn, turn * Vector3.FORWARD * distance)


func _add_floor() -> void:
	var side := 2.0 * (RADIUS + 5.0)
	var dirt := Patches.create("dust", Vector2.ONE * side)
	var surface: MeshInstance3D = dirt.get_child(1)
	var material := Stage.noisy_material(preload("floor.gdshader"))
	material.set_shader_parameter("mud_middle", MUD_MIDDLE)
	material.set_shader_parameter("mud_radius", MUD_SIZE.x / 2.0)
	surface.material_override = material
	surface.position.y = Patches.RISE * 2.0
	add_child(dirt)
	var mud := Patches.create("mud", MUD_SIZE)
	mud.get_child(1).free()
	mud.position = Vector3(MUD_MIDDLE.x, Patches.RISE, MUD_MIDDLE.y)
	add_child(mud)


func _add_barriers() -> void:
	var width := 2.0 * RADIUS * tan(PI / BARRIERS)
	var fence := BoxShape3D.new()
	fence.size = Vector3(width * 1.2, FENCE.x, FENCE.y)
	for i in BARRIERS:
		var barrier := Obstacles.block(Vector3(width, BARRIER_HEIGHT, 0.6), BARRIER_COLOURS[i % 2])
		barrier.transform = facing_in(TAU * i / BARRIERS, RADIUS + 0.3)
		var collider: CollisionShape3D = barrier.get_child(0)
		collider.shape = fence
		collider.position = Vector3(0.0, FENCE.x / 2.0, 0.3 - FENCE.y / 2.0)
		add_child(barrier, true)
