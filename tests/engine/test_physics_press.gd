extends "res://tests/support/crash_test.gd"
## A kinematic plate that squeezes a body flattens it, and deals no impact.

const ROOF := Vector3(0.0, 0.6, 0.0)
const PLATE := Vector3(4.0, 2.0, 7.0)


func plate(size: Vector3, at: Vector3) -> AnimatableBody3D:
	var body := AnimatableBody3D.new()
	body.sync_to_physics = false
	Rig.add_shape(body, Rig.box_shape(size))
	return rig.put(body, at)


## Moves each plate by its way, at a speed, and holds them there.
func stroke(ways: Dictionary, speed: float) -> void:
	var ticks := ceili(ways.values()[0].length() / speed * Engine.physics_ticks_per_second)
	for i in ticks:
		await get_tree().physics_frame
		for body in ways:
			body.position += ways[body] / ticks
	await rig.run(0.2)


func parked() -> RigidBody3D:
	rig.ground()
	var car := rig.car(ROOF)
	car.gravity_scale = 1.0
	return car


## Lowers a plate from above `height` to `gap` over the floor, and raises it again.
func press(height: float, gap: float, speed: float, size := PLATE, z := 0.0) -> void:
	var body := plate(size, Vector3(0.0, height + 0.13 + size.y / 2.0, z))
	var way := Vector3.DOWN * (height + 0.13 - gap)
	await rig.run(0.05)
	await stroke({body: way}, speed)
	await stroke({body: -way}, 3.0)


func shape_of(car: Node) -> Array:
	var moves := []
	for x in [-0.9, 0.0, 0.9]:
		for y in [-0.6, 0.0, 0.6]:
			for z in [-2.2, -1.0, 0.3, 2.2]:
				moves.append(Rig.deformer_of(car).get_displacement_at(Vector3(x, y, z)))
	return moves


func assert_flat(car: Node, depth: float, what: String) -> void:
	for corner in [Vector3.ZERO, Vector3(0.8, 0.0, 2.0), Vector3(-0.8, 0.0, -2.0)]:
		assert_almost_eq(Rig.depth(car, ROOF + corner, Vector3.DOWN), depth, 0.02, what)
	assert_eq(Rig.dents(car), [], what)


func test_any_press_leaves_the_same_car():
	var first := []
	for i in 8:
		var speed := 0.25 if i & 1 else 3.0
		var what := "%s m/s, zones %s, asleep %s" % [speed, i & 2 > 0, i & 4 > 0]
		await fresh_rig(SETUPS[i % 3])
		var car := parked()
		car.can_sleep = i & 4 > 0
		if i & 2:
			Rig.give_zones(car, [Rig.zone(AABB(-Rig.CAR / 2.0, Rig.CAR), 3.0, 0.12)])
		await rig.run(1.2 if car.can_sleep else 0.1)
		assert_eq(car.sleeping, car.can_sleep, what)
		await press(1.2, 0.75, speed)
		assert_flat(car, 0.45, what)
		var shape := shape_of(car)
		first = first if first else shape
		for at in shape.size():
			assert_lt(shape[at].distance_to(first[at]), 0.01, what)


func test_a_car_on_its_wheels_is_pressed_to_the_floor_and_flattened():
	for speed in [0.25, 3.0, 8.0]:
		await fresh_rig(SETUPS[0])
		rig.ground()
		var car := rig.vehicle(Vector3.UP * 0.95)
		await rig.run(0.5)
		await press(1.6, 0.8, speed)
		assert_flat(car, 0.4, "%s m/s" % speed)


func test_a_press_stops_at_max_displacement():
	await fresh_rig(SETUPS[0])
	var car := parked()
	Rig.limit(car, 0.6)
	await press(1.2, 0.45, 1.5)
	assert_almost_eq(Rig.depth(car, ROOF, Vector3.DOWN), 0.59, 0.02)
	assert_lte(Rig.worst(car), 0.6001)


func test_shapes_that_follow_the_dents_are_flattened_alike():
	for speed in [0.25, 3.0]:
		await fresh_rig(SETUPS[0])
		var car := parked()
		Rig.deformer_of(car).deform_collision = true
		await press(1.2, 0.75, speed)
		assert_flat(car, 0.45, "%s m/s" % speed)
		await press(0.8, 0.68, speed)
		assert_flat(car, 0.52, "again at %s m/s" % speed)


func test_a_second_press_to_the_same_gap_adds_nothing():
	await fresh_rig(SETUPS[0])
	var car := parked()
	for i in 2:
		await press(1.2, 0.9, 2.0)
		await rig.run(0.5)
		assert_flat(car, 0.3, "press %d" % i)


func test_a_plate_that_arrives_within_one_tick_and_stops_still_presses():
	for sleeps in [false, true]:
		await fresh_rig(SETUPS[0])
		var car := parked()
		car.can_sleep = sleeps
		await rig.run(1.2)
		await press(1.2, 1.1, 30.0)
		assert_flat(car, 0.1, "asleep %s" % sleeps)


func test_a_narrow_plate_flattens_only_what_is_under_it():
	await fresh_rig(SETUPS[0])
	var car := parked()
	await press(1.2, 0.9, 1.0, Vector3(4.0, 2.0, 1.2))
	for z in [-0.5, 0.5]:
		assert_almost_eq(Rig.depth(car, ROOF + Vector3.BACK * z, Vector3.DOWN), 0.3, 0.02)
		assert_almost_eq(Rig.depth(car, ROOF + Vector3.BACK * z * 4.0, Vector3.DOWN), 0.0, 0.001)


func test_two_moving_plates_share_the_crush():
	await fresh_rig(SETUPS[2])
	var car := rig.car()
	var ways := {}
	for side in [Vector3.LEFT, Vector3.RIGHT]:
		ways[plate(Vector3(2.0, 4.0, 7.0), side * 2.0)] = -side * 0.4
	await rig.run(0.05)
	await stroke(ways, 1.0)
	assert_almost_eq(Rig.depth(car, Rig.DOOR, Vector3.LEFT), 0.3, 0.02)
	assert_almost_eq(Rig.depth(car, -Rig.DOOR, Vector3.RIGHT), 0.3, 0.02)
	assert_eq(Rig.dents(car), [])


func test_a_lift_with_a_load_on_the_car_crushes_nothing():
	await fresh_rig(SETUPS[0])
	var lift := plate(PLATE, Vector3.DOWN)
	var car := rig.car(ROOF)
	var crate := rig.loose(Rig.box_shape(Vector3.ONE), 300.0, Vector3.UP * 1.7)
	car.gravity_scale = 1.0
	crate.gravity_scale = 1.0
	await rig.run(0.2)
	await stroke({lift: Vector3.UP * 1.5}, 1.0)
	assert_gt(car.position.y, 2.0)
	assert_whole(car, "on a lift")


func test_a_kinematic_ram_that_throws_one_car_into_another_is_a_crash():
	await fresh_rig(SETUPS[0])
	var near := rig.car()
	var far := rig.car(Vector3.BACK * 4.9)
	var ram := plate(Vector3(4.0, 4.0, 2.0), Vector3.FORWARD * 3.5)
	await rig.run(0.05)
	await stroke({ram: Vector3.BACK * 2.0}, 12.0)
	assert_gt(Rig.nose_depth(near), 0.1)
	assert_gt(Rig.depth(far, Rig.TAIL, Vector3.BACK), 0.1)
	assert_almost_eq(Rig.depth(near, Vector3.ZERO, Vector3.BACK), 0.0, 0.03)
