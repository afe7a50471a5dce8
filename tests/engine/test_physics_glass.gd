extends "res://tests/support/glass_test.gd"


func test_a_ram_in_the_door_breaks_that_window_alone():
	Rig.limit(car, 0.6)
	await _ram(Rig.DOOR, 20.0)
	assert_eq([deformer.get_glass_damage_at(LEFT), deformer.get_glass_damage_at(RIGHT)], [1.0, 0.0])
	assert_signal_counts(deformer, 1, 1)


func test_a_dent_in_the_wing_leaves_glass_whole():
	var wing = Rig.DOOR + Vector3.BACK * 1.6
	await _ram(wing, 11.0)
	assert_gt(Rig.depth(car, wing, Vector3.LEFT), 0.1)
	assert_eq(deformer.get_glass_damage_at(LEFT), 0.0)
	assert_signal_counts(deformer, 0, 0)


func _ram(point, speed):
	var ball = SphereShape3D.new()
	ball.radius = 0.3
	rig.loose(ball, 2000.0, car.transform * (point + Vector3.RIGHT * 0.7), -car.basis.x * speed)
	await rig.run(0.6)
