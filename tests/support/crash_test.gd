extends GutTest
## The base of the tests of real contacts. Each runs at 60 and 120 Hz, at the origin and far from
## it facing askew, and with the bodies meeting early and late in a tick.

const Rig := preload("res://tests/support/rig.gd")
const WALL_DEPTH := 0.44
## Of each of two cars that share the energy of one at 15 m/s.
const SHARED_DEPTH := 0.284
const SETUPS := [
	{hertz = 60, origin = Vector3.ZERO, yaw = 0.0, slack = 0.01},
	{hertz = 60, origin = Vector3(1500.0, 80.0, -2200.0), yaw = 2.2, slack = 0.13},
	{hertz = 120, origin = Vector3.ZERO, yaw = -0.7, slack = 0.22},
	{hertz = 120, origin = Vector3(-900.0, -40.0, 700.0), yaw = PI, slack = 0.07},
]

var rig: Rig
## A gap of about a metre from the nose of a car at the rig's origin.
var ahead: float


func after_each():
	Engine.physics_ticks_per_second = 60


func fresh_rig(setup: Dictionary) -> void:
	if is_instance_valid(rig):
		rig.free()
	Engine.physics_ticks_per_second = setup.hertz
	rig = Rig.new()
	rig.position = setup.origin
	rig.rotation.y = setup.yaw
	ahead = Rig.NOSE.z + 1.0 + setup.slack
	add_child_autofree(rig)
	await wait_physics_frames(1)


func assert_wall_dent(car: Node, what: String, depth := WALL_DEPTH) -> void:
	for x in [-0.7, 0.0, 0.7]:
		assert_almost_eq(Rig.nose_depth(car, x), depth, depth * 0.15, "%s, x %s" % [what, x])
	assert_eq(Rig.dents(car).size(), 1, what)


func assert_whole(car: Node, what: String) -> void:
	assert_eq(Rig.worst(car), 0.0, what)
	assert_eq(Rig.dents(car).size(), 0, what)
