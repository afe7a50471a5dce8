extends GutTest
## The base of the tests that call one car's deformer.

const Rig := preload("res://tests/support/rig.gd")

var rig: Rig
var car: RigidBody3D
var deformer: CrushformDeformer


func before_each():
	rig = add_child_autofree(Rig.new())
	car = rig.car(Vector3(30.0, 2.0, -7.0), Vector3.ZERO, 0.8)
	deformer = Rig.deformer_of(car)


func hit(body: Node3D, speed := 10.0, radius := 0.0) -> float:
	var inward := body.global_basis * Vector3.LEFT
	return Rig.deformer_of(body).apply_impact(body.to_global(Rig.DOOR), inward, speed, radius)


func door_depth(body: Node3D, z := 0.0) -> float:
	return Rig.depth(body, Rig.DOOR + Vector3.BACK * z, Vector3.LEFT)
