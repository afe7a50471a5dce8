extends "res://tests/support/branch_test.gd"
## The bytes between a server and one client, with Godot's and ENet's headers.

const LIMIT := 2048


## Prints and returns what is sent in a simulated second.
func rate(what: String) -> float:
	await server.run(0.5)
	var bytes = await intercept(4.0) / 4.0
	gut.p("%s: %d B/s" % [what, bytes])
	return bytes


## A car on wheels at 20 m/s, which the client has a frozen copy of.
func drive(ground: String) -> VehicleBody3D:
	for world in [client, server]:
		var level = world.fixed(World.box_shape(Vector3(60.0, 2.0, 400.0)), Vector3.DOWN)
		level.name = "Ground"
		level.add_to_group("crushform_" + ground)
		var car = world.vehicle(Vector3(0.0, 0.95, 0.0), Vector3.BACK * 20.0)
		car.name = "Car0"
		car.freeze = world == client
	return server.body(0)


func test_a_dry_idle_car_sends_nothing():
	await spawn()
	server.batter(10)
	await server.run(2.5)
	assert_eq(await rate("idle"), 0.0)


func test_a_hit_by_script_is_under_128_bytes_with_its_signal_and_all_headers():
	await spawn()
	hit(server, 5.0)
	var bytes = await intercept(0.2)
	gut.p("a hit: %d B" % bytes)
	assert_between(bytes, 1, 128)


func test_a_car_that_throws_dirt_sends_under_2_kib_a_second():
	var car = drive("mud")
	assert_between(await rate("mud"), 1.0, LIMIT)
	assert_gt(
		server.deformer().get_dirt_at(Vector3(0.9, -0.55, 0.6), CrushformDeformer.DIRT_MUD), 0.3
	)
	car.freeze = true
	await assert_in_step(client)


func test_a_car_that_scrapes_a_wall_sends_under_2_kib_a_second(
	ground = use_parameters(["tarmac", "mud"])
):
	var car = drive(ground)
	car.physics_material_override = PhysicsMaterial.new()
	car.physics_material_override.friction = 0.05
	car.constant_force = Vector3(20000.0, 0.0, 2000.0)
	for world in [server, client]:
		var wall = world.fixed(World.box_shape(Vector3(2.0, 4.0, 400.0)), Vector3(1.91, 0.0, 0.0))
		wall.name = "Wall"
	watch_signals(client.deformer())
	watch_signals(server.deformer())
	assert_between(await rate("wall " + ground), 1.0, LIMIT)
	assert_gt(get_signal_emit_count(server.deformer(), "scraped"), 35)
	assert_eq(get_signal_parameters(client.deformer(), "scraped")[3], client.get_node("Wall"))


func test_a_script_that_adds_dirt_every_tick_sends_under_2_kib_a_second():
	await spawn()
	get_tree().physics_frame.connect(
		server.deformer().add_dirt.bind(CrushformDeformer.DIRT_DUST, 0.0004)
	)
	assert_between(await rate("add_dirt"), 1.0, LIMIT)
