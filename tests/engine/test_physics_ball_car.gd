extends "res://tests/support/crash_test.gd"
## A model that follows a body of another shape, such as the rolling sphere of an arcade car.

const MODEL := Vector3(1.4, 1.0, 2.6)

var ball: RigidBody3D
var model: Node3D


func build(layout: String, radius := 1.0) -> void:
	await fresh_rig(SETUPS[0])
	rig.ground(-radius)
	var sphere := SphereShape3D.new()
	sphere.radius = radius
	ball = RigidBody3D.new()
	ball.mass = 1000.0
	Rig.add_shape(ball, sphere)
	var helper := MeshInstance3D.new()
	helper.mesh = SphereMesh.new()
	helper.visible = false
	ball.add_child(helper)
	model = Node3D.new()
	model.top_level = layout == "top_level"
	Rig.add_box_mesh(model, MODEL)
	var car := Node3D.new()
	car.add_child(ball)
	match layout:
		"top_level":
			ball.add_child(model)
		"nested":
			var holder := Node3D.new()
			holder.add_child(model)
			car.add_child(holder)
		_:
			car.add_child(model)
	rig.add_child(car)


func drive(velocity: Vector3, seconds: float, radius := 1.0) -> void:
	for tick in roundi(seconds * 60.0):
		await get_tree().physics_frame
		ball.linear_velocity = velocity + Vector3.UP * ball.linear_velocity.y
		model.global_position = ball.position + Vector3.UP * (0.6 - radius)


func test_a_wall_dents_the_nose_of_the_model(
	layout = use_parameters(["sibling", "top_level", "nested"])
):
	for radius in [0.5, 1.0, 1.6]:
		await build(layout, radius)
		rig.wall(8.0)
		var deformer := Rig.add_deformer(model)
		watch_signals(deformer)
		await drive(Vector3.BACK * 10.0, 0.5, radius)
		assert_signal_not_emitted(deformer, "scraped")
		await drive(Vector3.BACK * 10.0, 0.4, radius)
		var nose := Vector3.BACK * MODEL.z / 2.0
		assert_almost_eq(
			Rig.depth(model, nose, Vector3.FORWARD), 0.2625, 0.04, "radius %s" % radius
		)
		assert_lt(deformer.get_displacement_at(-nose).length(), 0.02)
		assert_eq(Rig.dents(model).size(), 1)
		assert_eq(Array(deformer.get_warnings()), [])


func test_the_dent_is_on_the_side_that_the_model_turns_to_the_wall():
	await build("sibling")
	rig.wall(4.0)
	model.rotation.y = -PI / 2.0
	Rig.add_deformer(model)
	await drive(Vector3.BACK * 10.0, 0.5)
	assert_gt(Rig.depth(model, Vector3.RIGHT * 0.7, Vector3.LEFT), 0.2)
	assert_lt(Rig.depth(model, Vector3.LEFT * 0.7, Vector3.RIGHT), 0.05)


func test_a_landing_is_taken_by_the_wheels():
	await build("sibling")
	ball.position.y = 3.0
	Rig.add_deformer(model)
	await drive(Vector3.BACK * 5.0, 1.5)
	assert_lt(ball.position.y, 0.1)
	assert_eq(Rig.deformer_of(model).get_damage(), 0.0)


func test_contact_body_settles_it_where_there_are_several_bodies():
	await build("sibling")
	rig.wall(4.0)
	ball.add_sibling(CharacterBody3D.new())
	var deformer := Rig.add_deformer(model)
	await rig.run(0.05)
	assert_engine_error("contact_body")
	deformer.contact_body = ball
	assert_eq(Array(deformer.get_warnings()), [])
	await drive(Vector3.BACK * 10.0, 0.5)
	assert_eq(Rig.dents(model).size(), 1)
	ball.free()
	await rig.run(0.1)
	assert_null(deformer.contact_body)
	assert_gt(deformer.get_damage(), 0.0)


func test_a_deformer_under_the_sphere_says_where_it_belongs(
	layout = use_parameters(["sibling", "top_level"])
):
	await build(layout)
	var deformer := Rig.add_deformer(ball)
	assert_string_contains("\n".join(deformer.get_warnings()), "under the car's model")
	await rig.run(0.05)
	assert_engine_error("rolling sphere")


func test_a_ball_that_is_its_own_model_has_no_warning():
	await build("sibling")
	ball.get_child(1).show()
	ball.get_child(1).scale = Vector3.ONE * 2.0
	assert_eq(Array(Rig.add_deformer(ball).get_warnings()), [])


func test_a_hidden_helper_does_not_make_a_top_level_model_ignored():
	await fresh_rig(SETUPS[0])
	var car := rig.car()
	var helper: MeshInstance3D = car.get_child(1)
	helper.hide()
	var mesh := Rig.add_box_mesh(car, Rig.CAR)
	mesh.top_level = true
	assert_eq(Rig.deformer_of(car).get_role(mesh, 0), "paint")
	assert_eq(Rig.deformer_of(car).get_role(helper, 0), "ignore")


func test_a_model_that_is_hidden_for_a_while_is_not_taken_for_a_helper():
	for is_hidden_at_first in [false, true]:
		await fresh_rig(SETUPS[0])
		var car := rig.car()
		var shell: MeshInstance3D = car.get_child(1)
		if not is_hidden_at_first:
			await rig.run(0.05)
		shell.hide()
		var tyre_mark := Rig.add_box_mesh(car, Vector3(1.0, 0.01, 6.0))
		tyre_mark.top_level = true
		await rig.run(0.05)
		shell.show()
		await rig.run(0.05)
		assert_eq(Rig.deformer_of(car).get_role(shell, 0), "paint")
		assert_eq(Rig.deformer_of(car).get_role(tyre_mark, 0), "ignore")


func test_a_model_under_its_body_takes_that_bodys_contacts_in_its_own_space():
	await fresh_rig(SETUPS[0])
	rig.wall(ahead)
	var body := rig.loose(Rig.box_shape(Rig.CAR), 1200.0, Vector3.ZERO, Vector3.BACK * 15.0)
	model = Node3D.new()
	model.rotation.y = PI
	Rig.add_box_mesh(model, Rig.CAR)
	Rig.add_deformer(model)
	body.add_child(model)
	await rig.run(0.4)
	assert_almost_eq(Rig.depth(model, Rig.TAIL, Vector3.BACK), WALL_DEPTH, 0.04)
