extends "res://tests/support/wreck_test.gd"
## The base of the tests of collision shapes that follow the dents.


func soft_car(velocity := Vector3.ZERO, at := Vector3.ZERO) -> RigidBody3D:
	var car := rig.car(at, velocity)
	Rig.deformer_of(car).deform_collision = true
	return car


func shape_of(car: Node) -> CollisionShape3D:
	return car.get_child(0)


func assert_nose_is_solid(car: Node3D, what: String) -> void:
	assert_gt(Rig.nose_depth(car), 0.2, what)
	var worst := 0.0
	for x in range(-7, 8):
		for y in range(-2, 3):
			var spot := metal(car, Rig.NOSE + Vector3(x * 0.1, y * 0.2, 0.0))
			worst = maxf(worst, solid(car, spot, Vector3.FORWARD).distance_to(spot))
	assert_lt(worst, 0.05, what)
