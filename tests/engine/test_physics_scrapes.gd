extends "res://tests/support/crash_test.gd"
## What real slides do to the paint.

var reports: Array


## A frictionless car, driving along +Z with its +X side pressed on whatever is at x = 0.9.
func grinding_car(speed: float, push := 3000.0) -> RigidBody3D:
	var car := rig.car(Vector3.ZERO, Vector3.BACK * speed)
	car.physics_material_override = PhysicsMaterial.new()
	car.physics_material_override.friction = 0.0
	car.constant_force = rig.basis.x * push
	reports = []
	Rig.deformer_of(car).scraped.connect(
		func(point, normal, velocity, other):
			reports.append({point = point, normal = normal, velocity = velocity, other = other})
	)
	return car


func side_wall() -> StaticBody3D:
	return rig.fixed(Rig.box_shape(Vector3(2.0, 6.0, 80.0)), Vector3(1.898, 0.0, 30.0))


## A post that brushes the middle of the door as the car passes, and cannot push it away.
func pass_a_post(car: RigidBody3D, speed: float) -> void:
	var shape := CylinderShape3D.new()
	shape.radius = 0.04
	shape.height = 0.1
	car.transform = Transform3D()
	car.linear_velocity = rig.basis.z * speed
	var post := rig.fixed(shape, Vector3(0.936, 0.0, 2.1))
	await rig.run(4.3 / speed + 0.2)
	post.free()


func stop_after(car: RigidBody3D, metres: float) -> void:
	while car.position.z < metres - 0.001:
		await get_tree().physics_frame
	car.linear_velocity = Vector3.ZERO
	await rig.run(0.3)


func test_two_metres_along_a_wall_wear_a_tenth_of_the_whole_side(setup = use_parameters(SETUPS)):
	await fresh_rig(setup)
	var wall := side_wall()
	var car := grinding_car(4.0)
	await stop_after(car, 2.0)
	var deformer := Rig.deformer_of(car)
	for z in [-2.0, -0.7, 0.0, 1.1, 2.0]:
		var spot: Vector3 = Rig.DOOR + Vector3.BACK * z
		assert_almost_eq(deformer.get_wear_at(spot), 0.1, 0.01, "z %s" % z)
		assert_almost_eq(deformer.get_scratch_at(spot), 0.033, 0.001)
		assert_gt(absf(deformer.get_scratch_direction_at(spot).z), 0.99)
	assert_eq(deformer.get_wear_at(-Rig.DOOR), 0.0)
	assert_eq(Rig.worst(car), 0.0)

	assert_between(reports.size(), 5, 6, "one report a tenth of a second")
	assert_eq(reports[1].other, wall)
	assert_almost_eq(rig.to_local(reports[1].point).x, 0.9, 0.02)
	assert_almost_eq(reports[1].normal, -rig.basis.x, Vector3.ONE * 0.02)
	assert_almost_eq(reports[1].velocity, rig.basis.z * 4.0, Vector3.ONE * 0.1)


func test_a_slide_at_1_4_leaves_nothing(setup = use_parameters(SETUPS)):
	await fresh_rig(setup)
	side_wall()
	var car := grinding_car(1.4)
	await stop_after(car, 2.0)
	assert_eq(Rig.deformer_of(car).get_wear_at(Rig.DOOR), 0.0)
	assert_eq(reports.size(), 0)


func test_a_long_slide_stops_at_max_paint_wear(setup = use_parameters(SETUPS)):
	await fresh_rig(setup)
	side_wall()
	var car := grinding_car(20.0)
	await stop_after(car, 20.0)
	assert_almost_eq(Rig.deformer_of(car).get_wear_at(Rig.DOOR), 0.2, 0.001)


func test_a_post_leaves_an_unbroken_stripe_and_two_reach_the_cap(setup = use_parameters(SETUPS)):
	for speed in [5.0, 30.0]:
		await fresh_rig(setup)
		var car := grinding_car(0.0, 0.0)
		var deformer := Rig.deformer_of(car)
		await pass_a_post(car, speed)
		for step in range(-15, 16):
			var spot := Rig.DOOR + Vector3.BACK * step * 0.1
			assert_almost_eq(
				deformer.get_scratch_at(spot), 0.03, 0.003, "%s m/s, %s" % [speed, spot]
			)
		assert_eq(deformer.get_scratch_at(Rig.DOOR + Vector3.UP * 0.6), 0.0)
		await pass_a_post(car, speed)
		assert_almost_eq(deformer.get_scratch_at(Rig.DOOR), 0.033, 0.0005)


func test_a_rail_leaves_a_stripe_as_tall_as_itself(setup = use_parameters(SETUPS)):
	await fresh_rig(setup)
	rig.fixed(Rig.box_shape(Vector3(0.2, 0.2, 100.0)), Vector3(0.998, 0.0, 40.0))
	var car := grinding_car(20.0)
	car.lock_rotation = true
	await stop_after(car, 40.0)
	var deformer := Rig.deformer_of(car)
	assert_almost_eq(deformer.get_wear_at(Rig.DOOR), 0.2, 0.001)
	for way in [Vector3.UP, Vector3.DOWN]:
		assert_lt(deformer.get_wear_at(Rig.DOOR + way * 0.3), 0.02)


func test_a_report_counts_at_most_max_scrape_dt(setup = use_parameters(SETUPS)):
	await fresh_rig(setup)
	ProjectSettings.set_setting("crushform/scrape_report_interval", 1.0)
	side_wall()
	var car := grinding_car(4.0)
	ProjectSettings.set_setting("crushform/scrape_report_interval", 0.1)
	await rig.run(1.3)
	assert_eq(reports.size(), 1)
	assert_almost_eq(Rig.deformer_of(car).get_wear_at(Rig.DOOR), 0.05, 0.003)


func test_a_parked_car_is_scraped_by_one_that_slides_past(setup = use_parameters(SETUPS)):
	await fresh_rig(setup)
	var parked := rig.put(Rig.make_car(StaticBody3D.new()), Vector3(1.798, 0.0, 0.0))
	await stop_after(grinding_car(4.0), 1.0)
	assert_almost_eq(Rig.deformer_of(parked).get_wear_at(-Rig.DOOR), 0.05, 0.008)


func test_dents_wear_by_their_depth(setup = use_parameters(SETUPS)):
	for depth_and_wear in [[0.2, 0.034], [0.025, 0.0]]:
		await fresh_rig(setup)
		rig.wall(ahead)
		var car := rig.car(Vector3.ZERO, Vector3.BACK * (2.5 + depth_and_wear[0] / 0.035))
		await rig.run(0.7)
		assert_almost_eq(Rig.nose_depth(car), depth_and_wear[0], depth_and_wear[0] * 0.1)
		assert_almost_eq(
			Rig.deformer_of(car).get_wear_at(Rig.NOSE), depth_and_wear[1], depth_and_wear[1] * 0.1
		)


func test_a_scrape_call_wears_and_lines_the_paint_until_a_repair():
	await fresh_rig(SETUPS[1])
	var car := rig.car()
	var deformer := Rig.deformer_of(car)
	watch_signals(deformer)
	var along := Vector3(0.0, 0.6, 0.8)
	deformer.apply_scrape(car.to_global(Rig.DOOR), car.global_basis * along * 5.0, 0.1)
	assert_almost_eq(deformer.get_wear_at(Rig.DOOR), 0.025, 0.001)
	assert_almost_eq(deformer.get_scratch_at(Rig.DOOR), 0.025, 0.001)
	assert_gt(absf(deformer.get_scratch_direction_at(Rig.DOOR).dot(along)), 0.999)
	assert_eq(deformer.get_scratch_direction_at(-Rig.DOOR), Vector3.ZERO)
	assert_signal_emit_count(deformer, "scraped", 1)
	deformer.repair()
	assert_eq(deformer.get_scratch_at(Rig.DOOR), 0.0)
