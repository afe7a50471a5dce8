extends "res://tests/support/collision_test.gd"
## Collision shapes that a game changes while they are dented.


func test_a_shape_may_be_disabled_swapped_or_resized_while_it_is_dented():
	var car := soft_car()
	dent(car, Rig.NOSE, Vector3.FORWARD)
	await settle()
	shape_of(car).disabled = true
	await rig.run(0.02)
	assert_eq(solid(car, Rig.NOSE, Vector3.FORWARD), Vector3.INF)
	shape_of(car).disabled = false
	shape_of(car).shape = Rig.box_shape(Rig.CAR * Vector3(0.5, 1.0, 1.0))
	await rig.run(0.3)
	assert_eq(solid(car, Rig.NOSE + Vector3.RIGHT * 0.7, Vector3.FORWARD), Vector3.INF)
	shape_of(car).shape.size = Rig.CAR
	await rig.run(0.3)
	assert_nose_is_solid(car, "resized")


func test_a_convex_shape_may_be_given_other_points_while_it_is_dented():
	var car := soft_car()
	var corners := range(8).map(AABB(-Rig.CAR / 2.0, Rig.CAR).get_endpoint)
	var convex := ConvexPolygonShape3D.new()
	convex.points = corners
	shape_of(car).shape = convex
	dent(car, Rig.NOSE, Vector3.FORWARD)
	await settle()
	var beside := Rig.NOSE + Vector3.RIGHT * 0.7
	assert_ne(solid(car, beside, Vector3.FORWARD), Vector3.INF)
	shape_of(car).shape.points = corners.map(func(corner): return corner * Vector3(0.5, 1.0, 1.0))
	await rig.run(0.5)
	assert_eq(solid(car, beside, Vector3.FORWARD), Vector3.INF)
