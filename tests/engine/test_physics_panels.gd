extends GutTest
## A hit on a panel that has swung open dents it where it rests.

const Rig := preload("res://tests/support/rig.gd")
const HINGE := Vector3(0.93, 0.0, 1.0)
## The middle of the shut door.
const SHUT := Vector3(0.93, 0.0, 0.3)
## That of the open one, whose outer face then looks along +Z.
const OPEN := Vector3(1.63, 0.0, 1.0)

var rig: Rig
var car: RigidBody3D
var hinge: Node3D


func before_each():
	rig = add_child_autofree(Rig.new())
	rig.rotation.y = 0.8
	car = rig.car()
	hinge = Node3D.new()
	hinge.position = HINGE
	var size = Vector3(0.06, 0.9, 1.4)
	Rig.add_box_mesh(hinge, size).position = SHUT - HINGE
	car.add_child(hinge)
	await rig.run(0.05)
	hinge.rotation.y = -PI / 2.0
	Rig.add_shape(car, Rig.box_shape(size), OPEN).basis = hinge.basis
	await rig.run(0.1)


func test_a_call_dents_an_open_door():
	var added = Rig.deformer_of(car).apply_impact(car.to_global(OPEN), -car.global_basis.z, 8.0)
	assert_gt(added, 0.15)
	assert_almost_eq(Rig.depth(car, SHUT, Vector3.LEFT), added, 0.05)


func test_a_call_beside_an_open_door_dents_the_body():
	var point = Vector3(0.9, 0.0, -1.5)
	Rig.deformer_of(car).apply_impact(car.to_global(point), -car.global_basis.x, 8.0)
	assert_gt(Rig.depth(car, point, Vector3.LEFT), 0.15)
	assert_eq(Rig.depth(car, SHUT, Vector3.LEFT), 0.0)


func test_a_ball_dents_an_open_door():
	var ball = SphereShape3D.new()
	ball.radius = 0.25
	rig.loose(ball, 600.0, OPEN + Vector3.BACK * 0.8, Vector3.FORWARD * 12.0)
	await rig.run(0.5)
	assert_gt(Rig.depth(car, SHUT, Vector3.LEFT), 0.08)
	assert_almost_eq(Rig.depth(car, SHUT, Vector3.FORWARD), 0.0, 0.04)
	var dent = Rig.dents(car)[0]
	assert_almost_eq(rig.to_local(dent.point), OPEN, Vector3.ONE * 0.3, "announced where it was")
