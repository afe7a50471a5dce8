extends "res://tests/support/crash_test.gd"
## Stiffness zones under real contacts.

const SILL := Vector3(0.9, -0.5, 0.0)
const PANEL := Vector3(0.9, 0.15, 0.0)


func barrier_into_door(size: Vector3, y: float, speed: float) -> void:
	var at := Vector3(Rig.DOOR.x + size.x / 2.0 + 0.3, y, 0.0)
	var barrier := rig.loose(Rig.box_shape(size), 20000.0, at, Vector3.LEFT * speed)
	barrier.lock_rotation = true
	await rig.run(0.2)
	barrier.free()


func test_a_barrier_caves_a_door_in_while_a_frame_zones_sill_stands():
	for setup in SETUPS:
		var depths := []
		for zones in [[], [Rig.zone(AABB(Vector3(0.3, -0.6, -1.4), Vector3(0.6, 0.5, 2.8)), 3.0)]]:
			await fresh_rig(setup)
			var car := rig.car()
			car.lock_rotation = true
			Rig.give_zones(car, zones)
			await barrier_into_door(Vector3(1.0, 0.5, 1.4), 0.15, 11.0)
			depths.append([Rig.depth(car, PANEL, Vector3.LEFT), Rig.depth(car, SILL, Vector3.LEFT)])
		assert_gt(depths[1][0], 0.35, "the door")
		assert_almost_eq(depths[1][0], depths[0][0], 0.02, "the door, as with no zone")
		assert_lt(depths[1][1], depths[0][1] * 0.65, "the sill, against no zone")
		assert_lt(depths[1][1], depths[1][0] * 0.25, "the sill, against the door")


func test_twenty_hits_never_take_a_cabin_past_its_cap():
	await fresh_rig(SETUPS[1])
	var car := rig.car()
	Rig.give_zones(
		car, [Rig.zone(AABB(Vector3(-0.9, -0.6, -1.0), Vector3(1.8, 1.2, 2.0)), 2.0, 0.12)]
	)
	for hit in 20:
		car.transform = Transform3D(
			Basis(Vector3.UP, 0.1 * (hit % 5 - 2)), Vector3.BACK * 0.3 * (hit % 7 - 3)
		)
		car.linear_velocity = Vector3.ZERO
		car.angular_velocity = Vector3.ZERO
		await rig.run(0.05)
		await barrier_into_door(Vector3(1.0, 1.0, 1.0), 0.0, 8.0 + hit)
	var worst := 0.0
	for x in [-0.9, 0.0, 0.6, 0.9]:
		for y in [-0.6, 0.0, 0.6]:
			for z in [-0.8, -0.4, 0.0, 0.4, 0.8]:
				worst = maxf(
					worst, Rig.deformer_of(car).get_displacement_at(Vector3(x, y, z)).length()
				)
	assert_gte(Rig.dents(car).size(), 3)
	assert_between(worst, 0.11, 0.12)
	assert_gt(Rig.worst(car), 0.2, "the metal beside the cabin")


func test_a_crumple_zone_takes_a_wall_twice_as_deep():
	await fresh_rig(SETUPS[0])
	var car := rig.car(Vector3.ZERO, Vector3.BACK * 9.0)
	Rig.give_zones(car, [Rig.zone(AABB(Vector3(-0.9, -0.6, 1.0), Vector3(1.8, 1.2, 1.2)), 0.5)])
	rig.wall(ahead)
	await rig.run(0.4)
	assert_almost_eq(Rig.nose_depth(car), 2.0 * 0.035 * (9.0 - 2.5), 0.04)
