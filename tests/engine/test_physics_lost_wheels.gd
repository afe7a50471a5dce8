extends "res://tests/support/wreck_test.gd"
## Wheels that are torn off. The wheel under test is the first, at +X and +Z.

const CORNER := Vector3(0.8, -0.6, 1.35)

var car: VehicleBody3D
var deformer: CrushformDeformer
var wheel: VehicleWheel3D
var changes: Array


func before_each():
	super()
	rig.ground()
	car = tyred_car(Vector3.UP * 0.95)
	deformer = Rig.deformer_of(car)
	wheel = car.get_node("Wheel0")
	changes = []
	deformer.part_changed.connect(func(part, debris): changes.append([part, debris]))
	await rig.run(1.0)


func after_each():
	for debris in get_tree().get_nodes_in_group("crushform_debris"):
		debris.free()


func test_wheels_stay_on_by_default_however_hard_they_are_hit():
	assert_false(deformer.breakable_wheels)
	hit_the_wheel(car)
	await settle()
	assert_eq(stages(deformer), [0, 0, 0, 0])
	assert_eq(changes, [])


func test_a_hard_hit_tears_a_wheel_off_and_it_rolls_away():
	deformer.breakable_wheels = true
	var height := corner_height()
	hit_the_wheel(car)
	await settle()
	assert_eq(stages(deformer), [CrushformPart.STAGE_DETACHED, 0, 0, 0])
	assert_eq(changes.size(), 1)
	assert_eq([changes[0][0].kind, changes[0][0].stage], ["wheel", CrushformPart.STAGE_DETACHED])
	var debris: RigidBody3D = changes[0][1]
	var start := debris.global_position
	await rig.run(1.3)
	assert_gt(debris.global_position.distance_to(start), 2.5)
	assert_lt(absf(debris.global_basis.x.y), 0.3, "it is upright")
	assert_gt(debris.angular_velocity.length(), 3.0)
	assert_false(wheel.is_in_contact())
	assert_between(height - corner_height(), 0.05, 0.5)
	assert_almost_eq(wheel.wheel_radius, 0.33, 1e-6)


func test_a_wall_tears_off_no_wheel_at_57_and_the_front_ones_at_140():
	deformer.breakable_wheels = true
	rig.wall(4.0)
	for each in [[57.0, [0, 0, 0, 0]], [140.0, [2, 0, 2, 0]]]:
		deformer.repair()
		car.transform = Transform3D(Basis(), Vector3.UP * 0.95)
		car.angular_velocity = Vector3.ZERO
		car.linear_velocity = rig.basis * Vector3.BACK * each[0] / 3.6
		await rig.run(0.6)
		assert_eq(stages(deformer), each[1])


func test_a_lost_wheel_is_saved_and_a_repair_gives_it_back():
	var height := corner_height()
	deformer.breakable_wheels = true
	hit_the_wheel(car)
	var twin := tyred_car(Vector3(6.0, 0.95, 0.0))
	Rig.deformer_of(twin).load_state(deformer.save_state())
	await rig.run(1.0)
	assert_eq(stages(Rig.deformer_of(twin)), [2, 0, 0, 0])
	assert_false(twin.get_node("Wheel0").is_in_contact())
	assert_eq(get_tree().get_nodes_in_group("crushform_debris").size(), 1)
	deformer.repair()
	await rig.run(2.0)
	assert_eq([changes[-1][0].stage, changes[-1][1]], [0, null])
	assert_true(wheel.is_in_contact())
	assert_almost_eq(corner_height(), height, 0.01)


func test_a_car_that_follows_events_loses_the_same_wheel():
	var twin := tyred_car(Vector3(6.0, 0.95, 0.0))
	Rig.deformer_of(twin).events_only = true
	await settle()
	deformer.event_applied.connect(Rig.deformer_of(twin).apply_event)
	deformer.breakable_wheels = true
	hit_the_wheel(car)
	await settle()
	assert_eq(stages(Rig.deformer_of(twin)), [2, 0, 0, 0])
	assert_false(twin.get_node("Wheel0").is_in_contact())


func test_a_wheel_with_no_mesh_is_lost_too_and_throws_nothing():
	wheel.get_node("Tyre").free()
	deformer.breakable_wheels = true
	await settle()
	hit_the_wheel(car)
	await settle()
	assert_eq([changes[0][0].name, changes[0][1]], ["Wheel0", null])
	assert_false(wheel.is_in_contact())


func test_a_part_that_takes_the_tyre_drops_its_corner_and_a_hub_cap_does_not():
	var height := corner_height()
	var parts := [CrushformPart.new(), CrushformPart.new()]
	wheel.add_child(parts[0])
	Rig.add_box_mesh(parts[0], Vector3(0.22, 0.2, 0.2))
	wheel.get_node("Tyre").add_child(parts[1])
	await settle()
	parts[0].detach()
	await rig.run(0.5)
	assert_true(wheel.is_in_contact())
	parts[1].detach()
	await rig.run(1.5)
	assert_false(wheel.is_in_contact())
	assert_between(height - corner_height(), 0.05, 0.5)
	assert_eq(changes.size(), 2)
	deformer.repair()
	await rig.run(2.0)
	assert_almost_eq(corner_height(), height, 0.01)


func test_a_car_whose_deformer_is_freed_stands_on_all_its_wheels():
	deformer.breakable_wheels = true
	hit_the_wheel(car)
	await settle()
	deformer.free()
	await rig.run(1.5)
	assert_true(wheel.is_in_contact())


## It is heavy at the nose, as a car on three wheels could otherwise balance.
func tyred_car(at: Vector3) -> VehicleBody3D:
	var body := rig.vehicle(at)
	body.center_of_mass_mode = RigidBody3D.CENTER_OF_MASS_MODE_CUSTOM
	body.center_of_mass = Vector3(0.0, -0.2, 0.4)
	var wheels := body.find_children("", "VehicleWheel3D", false, false)
	for index in wheels.size():
		wheels[index].name = "Wheel%d" % index
		Rig.add_box_mesh(wheels[index], Vector3(0.22, 0.66, 0.66)).name = "Tyre"
	return body


func hit_the_wheel(body: Node3D) -> void:
	dent(body, Vector3(0.9, -0.45, 1.35), Vector3.LEFT, 22.0)


func stages(of: CrushformDeformer) -> Array:
	var wheels := of.get_parts().filter(func(part): return part.kind == "wheel")
	return wheels.map(func(part): return part.stage)


func corner_height() -> float:
	return car.to_global(CORNER).y
