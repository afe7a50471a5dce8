extends GutTest
## The base of the tests of glass: a box of a car with a window in each side, in one mesh.

const Rig := preload("res://tests/support/rig.gd")
const Meshes := preload("res://tests/support/mesh_rig.gd")
const LEFT := Vector3(0.905, 0.25, 0.0)
const RIGHT := Vector3(-0.905, 0.25, 0.0)
const WINDOW := Vector3(0.006, 0.4, 0.8)
## The speeds of a hit that cracks a window, and of one that breaks it.
const LIGHT := 5.0
const HARD := 16.0

var rig: Rig
var car: RigidBody3D
var deformer: CrushformDeformer


func before_each():
	rig = add_child_autofree(Rig.new())
	car = glazed_car(Vector3(12.0, 0.6, -7.0), 0.8)
	deformer = Rig.deformer_of(car)
	watch_signals(deformer)
	await rig.run(0.02)


func glazed_car(at: Vector3, yaw := 0.0) -> RigidBody3D:
	var body = Rig.make_car(Rig.floating(1200.0))
	var both = SurfaceTool.new()
	for place in [LEFT, RIGHT]:
		both.append_from(Meshes.mesh_of(Meshes.box_arrays(WINDOW)), 0, Transform3D(Basis(), place))
	both.set_material(Meshes.material("Glass", Color(0.0, 0.0, 1.0, 0.5)))
	body.add_child(Meshes.instance("Windows", both.commit()))
	return rig.put(body, at, Vector3.ZERO, yaw)


func hit_door(speed: float, z := 0.0) -> void:
	var point = car.to_global(Rig.DOOR + Vector3.BACK * z)
	deformer.apply_impact(point, car.global_basis * Vector3.LEFT, speed)


func assert_signal_counts(of: CrushformDeformer, cracked: int, broke: int) -> void:
	assert_signal_emit_count(of, "glass_cracked", cracked)
	assert_signal_emit_count(of, "glass_broke", broke)
