extends "res://tests/support/crash_test.gd"
## Parked cars are not visited, and wake for whatever concerns them.

const KINDS := ["sleeping", "frozen", "static", "character"]
## So many that a turn of each would come too late for any test here.
const MANY := 240

var cars := []


func park(count: int, kind := "sleeping") -> void:
	await fresh_rig(SETUPS[0])
	rig.fixed(Rig.box_shape(Vector3(400.0, 2.0, 400.0)), Vector3.DOWN * 1.6)
	var profile := CrushformProfile.new()
	profile.cell_size = 0.3
	cars = []
	for index in count:
		var body: PhysicsBody3D = ClassDB.instantiate(
			{"static": "StaticBody3D", "character": "CharacterBody3D"}.get(kind, "RigidBody3D")
		)
		if body is RigidBody3D:
			body.mass = 1200.0
			body.freeze = kind == "frozen"
		Rig.deformer_of(Rig.make_car(body)).profile = profile
		cars.append(rig.put(body, Vector3(index % 16 * 8.0, 0.0, floorf(index / 16.0) * 12.0)))
	await rig.run(1.5)


func visits_in(seconds: float) -> int:
	var before := Crushform.get_visit_count()
	await rig.run(seconds)
	return Crushform.get_visit_count() - before


func test_the_cars_visited_do_not_grow_with_the_sleepers(kind = use_parameters(KINDS)):
	var visits := []
	for count in [30, MANY]:
		await park(count, kind)
		for car in cars:
			Rig.deformer_of(car).apply_impact(car.to_global(Rig.DOOR), Vector3.LEFT, 4.0)
		# Something that moves, far from them all.
		rig.loose(SphereShape3D.new(), 1.0, Vector3.UP * 40.0, Vector3.RIGHT)
		await rig.run(1.5)
		visits.append(await visits_in(1.0))
	for count in visits:
		assert_between(count, 15, 60 * 2, "only the few whose turn it is")


func test_cars_that_move_are_visited_in_every_tick():
	await park(30)
	for car in cars:
		car.gravity_scale = 0.0
		car.linear_velocity = Vector3.UP * 5.0
	assert_gt(await visits_in(0.5), 30 * 28)


func test_a_sleeper_wakes_for_a_hit(kind = use_parameters(KINDS)):
	await park(MANY, kind)
	for index in [37, 90, 201]:
		var car: Node3D = cars[index]
		var at := car.position + Vector3(0.0, 0.1, 3.8)
		rig.loose(Rig.box_shape(Vector3(1.8, 1.0, 1.0)), 1200.0, at, Vector3.FORWARD * 15.0)
		await rig.run(0.2)
		assert_gt(Rig.nose_depth(car), 0.2)
		assert_eq(Rig.dents(car).size(), 1)


func test_a_sleeper_wakes_for_a_slow_press():
	await park(MANY)
	var car: Node3D = cars[150]
	var plate := AnimatableBody3D.new()
	Rig.add_shape(plate, Rig.box_shape(Vector3(4.0, 1.0, 6.0)))
	rig.put(plate, car.position + Vector3.UP * 1.12)
	await rig.run(0.5)
	assert_true(car.sleeping)
	for tick in 50:
		await get_tree().physics_frame
		plate.position.y -= 0.1 / 60.0
	assert_almost_eq(Rig.depth(car, Vector3.UP * 0.6, Vector3.DOWN), 0.06, 0.025)


func test_a_sleeper_wakes_for_weather_and_sleeps_again_once_dry():
	await park(MANY)
	var quiet := await visits_in(0.5)
	var rain := CrushformVolume.new()
	Rig.add_shape(rain, Rig.box_shape(Vector3.ONE * 4.0))
	rain.monitoring = false
	rig.put(rain, cars[70].position)
	var wet_of := func(car):
		return Rig.deformer_of(car).get_dirt_at(Vector3.UP * 0.6, CrushformDeformer.DIRT_WET)
	await rig.run(0.5)
	rain.monitoring = true
	await rig.run(1.2)
	assert_almost_eq(wet_of.call(cars[70]), 0.25, 0.03, "it is turned on")
	rain.position = cars[170].position
	await rig.run(1.2)
	assert_almost_eq(wet_of.call(cars[170]), 0.25, 0.03, "it is moved")
	assert_eq(wet_of.call(cars[171]), 0.0)
	rain.free()
	Rig.deformer_of(cars[0]).profile.dry_rate = 1.0
	await rig.run(3.0)
	assert_eq(cars.map(wet_of).max(), 0.0)
	assert_eq(await visits_in(0.5), quiet)


func test_a_sleeper_wakes_for_an_edit():
	await park(MANY)
	var replaced := []
	for car in cars:
		Rig.deformer_of(car).event_applied.connect(func(_bytes): replaced.append(car))
	Rig.add_box_mesh(cars[100], Rig.CAR * 1.5)
	await wait_process_frames(1)
	assert_eq(replaced, [cars[100]], "a new mesh refits its lattice")
	replaced.clear()
	Rig.deformer_of(cars[0]).profile.cell_size = 0.4
	await wait_process_frames(2)
	assert_eq(replaced.size(), MANY, "an edit of their profile reaches them all")


func test_a_sleeping_wreck_takes_a_new_setting():
	await park(MANY)
	var car: RigidBody3D = cars[120]
	Rig.deformer_of(car).deform_collision = false
	Rig.deformer_of(car).apply_impact(car.to_global(Rig.DOOR), Vector3.LEFT, 12.0)
	await rig.run(1.0)
	assert_eq(PhysicsServer3D.body_get_shape_count(car.get_rid()), 1)
	Rig.deformer_of(car).deform_collision = true
	await rig.run(0.3)
	assert_gt(PhysicsServer3D.body_get_shape_count(car.get_rid()), 1)
