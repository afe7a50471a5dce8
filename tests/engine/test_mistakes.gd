extends GutTest
## Set-ups that cannot work, and arguments that make no sense.

const Rig := preload("res://tests/support/rig.gd")

var rig: Rig


func before_each():
	rig = add_child_autofree(Rig.new())


func warnings(body: Node) -> String:
	return "\n".join(Rig.deformer_of(body).get_warnings())


func test_a_sound_set_up_has_no_warning():
	assert_eq(warnings(rig.car()), "")
	assert_eq(warnings(rig.vehicle(Vector3.UP * 5.0)), "")


func test_a_parent_that_is_no_body_is_named():
	for parent in [Node.new(), Node3D.new(), Area3D.new()]:
		Rig.add_deformer(parent)
		rig.add_child(parent)
		assert_string_contains(warnings(parent), "child of a RigidBody3D")
		await wait_process_frames(1)
		assert_engine_error("not a physics body")


func test_a_missing_mesh_or_shape_is_named():
	var body := rig.put(RigidBody3D.new(), Vector3.ZERO)
	var deformer := Rig.add_deformer(body)
	assert_string_contains(warnings(body), "Add a MeshInstance3D")
	assert_string_contains(warnings(body), "Add a CollisionShape3D")
	assert_eq(deformer.apply_impact(Vector3.ZERO, Vector3.UP, 20.0), 0.0)
	assert_eq(deformer.get_displacement_at(Vector3.ZERO), Vector3.ZERO)


func test_a_shape_that_is_far_from_the_meshes_size_is_told_the_box_that_fits():
	var shape := Rig.box_shape(Vector3.ONE)
	var body := rig.loose(shape, 1200.0, Vector3.ZERO)
	var mesh := MeshInstance3D.new()
	mesh.mesh = BoxMesh.new()
	mesh.mesh.size = Vector3(2.0, 1.0, 4.5)
	mesh.position.y = 0.25
	body.add_child(mesh)
	Rig.add_deformer(body)
	for length in [1.0, 10.0]:
		shape.size.z = length
		assert_string_contains(warnings(body), "size [2.00, 1.00, 4.50] at [0.00, 0.25, 0.00]")
	shape.size.z = 3.5
	assert_eq(warnings(body), "")


func test_a_body_with_shapes_alone_still_takes_damage():
	var body := rig.loose(Rig.box_shape(Rig.CAR), 1200.0, Vector3.ZERO)
	assert_almost_eq(Rig.add_deformer(body).apply_impact(Rig.DOOR, Vector3.LEFT, 10.0), 0.26, 0.02)


func test_a_second_deformer_warns_and_does_nothing():
	var car := rig.car()
	var second := CrushformDeformer.new()
	car.add_child(second)
	assert_eq(second.apply_impact(Rig.DOOR, Vector3.LEFT, 10.0), 0.0)
	assert_engine_error("only deformer")
	await wait_process_frames(1)
	assert_engine_error("already has a CrushformDeformer")
	assert_eq(warnings(car), "")


func test_continuous_collision_under_godot_physics_is_named():
	var car := rig.car()
	car.continuous_cd = true
	Rig.deformer_of(car).deform_collision = false
	await wait_process_frames(1)
	assert_engine_error("continuous_cd")


func test_a_bad_argument_is_named_once_and_changes_nothing():
	var car := rig.car()
	var deformer := Rig.deformer_of(car)
	var names := ["global_point", "global_direction", "speed", "radius"]
	var bad_vectors := [Vector3(NAN, 0.0, 0.0), Vector3(0.0, -INF, 1.0)]
	var bad_values := [bad_vectors, bad_vectors + [Vector3.ZERO], [NAN, INF], [NAN, INF, -1.0]]
	for slot in names.size():
		for bad in bad_values[slot]:
			var arguments := [Rig.DOOR, Vector3.LEFT, 10.0, 0.0]
			arguments[slot] = bad
			assert_eq(deformer.callv("apply_impact", arguments), 0.0)
			assert_engine_error(names[slot] + " is")
	for bad in bad_vectors:
		assert_eq(deformer.get_displacement_at(bad), Vector3.ZERO)
		assert_engine_error("local_point")
		assert_eq(deformer.get_wear_at(bad), 0.0)
		assert_engine_error("local_point")
		deformer.apply_scrape(bad, Vector3.BACK * 9.0, 0.1)
		assert_engine_error("global_point")
		deformer.apply_scrape(Rig.DOOR, bad, 0.1)
		assert_engine_error("global_velocity")
	deformer.apply_scrape(Rig.DOOR, Vector3.BACK * 9.0, NAN)
	assert_engine_error("seconds")
	assert_eq(deformer.get_wear_at(Rig.DOOR), 0.0)
	assert_null(deformer.wire_material(null))
	assert_engine_error("material is null")
	assert_null(deformer.wire_material(StandardMaterial3D.new(), true, Transform3D() * 0.0))
	assert_engine_error("mesh_to_body")
	assert_eq(Rig.worst(car), 0.0)
	assert_eq(Rig.dents(car).size(), 0)


func test_extreme_arguments_stay_within_the_limits():
	var car := rig.car(Vector3.ZERO, Vector3.ZERO, 0.3)
	var deformer := Rig.deformer_of(car)
	Rig.limit(car, 0.6)
	for point in [Rig.DOOR, Vector3.ZERO, Vector3.ONE * 3e38, Vector3.RIGHT * 1e6]:
		for direction in [Vector3.LEFT * 1e-30, Vector3.ONE * -3e38]:
			for amount in [1e-300, 1e308]:
				assert_between(deformer.apply_impact(point, direction, 1e308, amount), 0.0, 0.6)
		assert_true(deformer.get_displacement_at(point).is_finite())
	assert_between(Rig.worst(car), 0.5, 0.6)


func test_outside_the_tree_a_hit_is_refused_and_queries_answer():
	var car: Node = autofree(Rig.make_car(RigidBody3D.new()))
	var deformer := Rig.deformer_of(car)
	assert_eq(deformer.apply_impact(Rig.DOOR, Vector3.LEFT, 10.0), 0.0)
	assert_engine_error("inside the scene tree")
	deformer.repair()
	deformer.sync_materials()
	assert_eq(Rig.worst(car), 0.0)
	assert_eq(warnings(car), "")


func test_a_bad_project_setting_is_named():
	ProjectSettings.set_setting("crushform/max_scrape_dt", -1.0)
	var car := rig.car()
	Rig.deformer_of(car).apply_scrape(Rig.DOOR, Vector3.BACK * 4.0, 5.0)
	ProjectSettings.set_setting("crushform/max_scrape_dt", 0.25)
	assert_engine_error("crushform/max_scrape_dt")
	assert_almost_eq(Rig.deformer_of(car).get_wear_at(Rig.DOOR), 0.05, 0.001)
