extends "res://tests/support/deformer_test.gd"
## The deformer's methods and its life in the scene tree.


func test_an_impact_follows_the_law_and_shows_at_once():
	var added := hit(car)
	assert_almost_eq(added, 0.2625, 0.02)
	assert_almost_eq(door_depth(car), added, 0.001)
	assert_almost_eq(deformer.get_wear_at(Rig.DOOR), (0.2625 - 0.03) * 0.2, 0.004)
	assert_eq(Rig.dents(car).size(), 1)
	assert_eq(Rig.dents(car)[0].depth, added)
	assert_null(Rig.dents(car)[0].other)


func test_an_impact_under_the_least_speed_does_nothing():
	assert_eq(hit(car, 2.5), 0.0)
	assert_eq(Rig.worst(car), 0.0)
	assert_eq(Rig.dents(car).size(), 0)


func test_a_larger_radius_makes_a_wider_dent():
	var other := rig.car()
	hit(car, 6.0)
	hit(other, 6.0, 1.0)
	assert_lt(door_depth(car, 0.5), 0.005)
	assert_gt(door_depth(other, 0.5), 0.05)


func test_repair_clears_everything():
	var whole := deformer.get_state_hash()
	watch_signals(deformer)
	hit(car)
	assert_ne(deformer.get_state_hash(), whole)
	deformer.repair()
	assert_eq(deformer.get_state_hash(), whole)
	assert_eq(Rig.worst(car), 0.0)
	assert_signal_emit_count(deformer, "repaired", 1)


func test_the_same_hits_give_the_same_hash():
	var twin := rig.car(car.position, Vector3.ZERO, 0.8)
	for speed in [7.0, 19.0, 4.0]:
		hit(car, speed)
		hit(twin, speed)
	assert_eq(Rig.deformer_of(twin).get_state_hash(), deformer.get_state_hash())


func test_the_deformers_own_transform_does_not_matter():
	deformer.transform = Transform3D(Basis(Vector3.UP, 1.0).scaled(Vector3.ONE * 3.0), Vector3.ONE)
	hit(car)
	assert_almost_eq(door_depth(car), 0.2625, 0.02)


func test_a_scaled_body_dents_in_metres_and_answers_in_its_own_space():
	var body := Rig.make_car(StaticBody3D.new())
	body.scale = Vector3.ONE * 2.0
	rig.add_child(body)
	assert_almost_eq(hit(body), 0.2625, 0.02)
	assert_almost_eq(door_depth(body), 0.2625 / 2.0, 0.01)


func test_it_may_be_ready_before_its_siblings():
	var body := rig.put(Rig.floating(1200.0), Vector3.ZERO)
	Rig.add_deformer(body)
	await wait_process_frames(2)
	Rig.add_shape(body, Rig.box_shape(Rig.CAR))
	Rig.add_box_mesh(body, Rig.CAR)
	assert_almost_eq(hit(body), 0.2625, 0.02)


func test_damage_outlasts_reparenting_and_pooling():
	hit(car)
	var damaged := deformer.get_state_hash()
	car.reparent(add_child_autofree(Node3D.new()))
	await wait_physics_frames(2)
	assert_eq(deformer.get_state_hash(), damaged)
	car.get_parent().remove_child(car)
	await wait_physics_frames(2)
	assert_almost_eq(door_depth(car), 0.2625, 0.02)
	rig.add_child(car)
	await wait_physics_frames(2)
	assert_eq(deformer.get_state_hash(), damaged)
	assert_gt(hit(car), 0.05)


func test_a_pooled_body_can_be_repaired_outside_the_tree():
	hit(car)
	rig.remove_child(car)
	deformer.repair()
	rig.add_child(car)
	assert_eq(Rig.worst(car), 0.0)


func test_damage_stays_behind_when_the_deformer_moves_to_another_body():
	hit(car)
	var other := rig.put(Rig.floating(1200.0), Vector3.ZERO)
	Rig.add_box_mesh(other, Rig.CAR)
	deformer.reparent(other)
	assert_eq(Rig.worst(other), 0.0)
	assert_almost_eq(hit(other), 0.2625, 0.02)


func test_a_deformer_takes_over_from_one_that_is_freed():
	hit(car)
	deformer.name = "Old"
	deformer.queue_free()
	Rig.add_deformer(car)
	await wait_process_frames(2)
	assert_almost_eq(hit(car), 0.2625, 0.02)


func test_contact_reporting_is_borrowed_and_given_back():
	car.max_contacts_reported = 3
	await wait_physics_frames(2)
	assert_eq(PhysicsServer3D.body_get_max_contacts_reported(car.get_rid()), 128)
	assert_eq(car.max_contacts_reported, 3)
	deformer.free()
	assert_eq(PhysicsServer3D.body_get_max_contacts_reported(car.get_rid()), 3)


func test_a_repair_lets_the_lattice_fit_meshes_that_came_after_the_dent():
	hit(car)
	Rig.add_box_mesh(car, Vector3(2.5, 3.0, 12.0))
	assert_lt(deformer.get_lattice_bounds().size.z, 5.0)
	deformer.repair()
	assert_gt(deformer.get_lattice_bounds().size.z, 12.0)
