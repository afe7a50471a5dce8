extends "res://tests/support/branch_test.gd"
## Glass, parts, a crush and the zones' thresholds are saved, replicated, and undone by a repair.

const PANE := Vector3(-0.905, 0.25, 0.0)
const ROOF := Vector3(0.0, 0.6, -1.0)
const WHOLE := [0.0, CrushformPart.STAGE_ATTACHED, CrushformPart.STAGE_ATTACHED, false, false]
const WRECKED := [1.0, CrushformPart.STAGE_DETACHED, CrushformPart.STAGE_LOOSE, true, true]


func before_each():
	await super()
	for world in [server, client]:
		world.customise = furnish
	await spawn()


func after_each():
	for piece in get_tree().get_nodes_in_group("crushform_debris"):
		piece.free()
	super()


func furnish(car: Node) -> void:
	var window = World.PartTest.panel(car, "Window", Vector3(0.006, 0.4, 0.8), PANE)
	window.mesh.material = StandardMaterial3D.new()
	window.mesh.material.resource_name = "Glass"
	window.mesh.material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	window.mesh.material.albedo_color.a = 0.5
	var zone = CrushformZone.new()
	zone.resource_name = "Side"
	zone.box = AABB(Vector3(0.6, -0.3, -0.3), Vector3(0.4, 0.6, 0.6))
	var deformer = World.deformer_of(car)
	deformer.profile = CrushformProfile.new()
	deformer.profile.zones.append(zone)
	for node in [deformer, car.get_node("Door"), car.get_node("Bumper")]:
		watch_signals(node)


func wreck() -> void:
	hit(server, 19.0)
	hit(server, 16.0, 0, -1.0)
	server.body(0).get_node("Bumper").loosen()
	server.deformer().apply_crush(
		server.body(0).to_global(ROOF + Vector3.DOWN * 0.15), Vector3.DOWN
	)


func condition(world: World) -> Array:
	var deformer = world.deformer()
	return [
		deformer.get_glass_damage_at(PANE),
		world.body(0).get_node("Door").get_stage(),
		world.body(0).get_node("Bumper").get_stage(),
		deformer.get_displacement_at(ROOF).y < -0.1,
		deformer.get_zone_damage("Side") > 0.5,
	]


## How often the glass broke, the door fell, the bumper came loose and a threshold was passed.
func news(world: World) -> Array:
	return [
		get_signal_emit_count(world.deformer(), "glass_broke"),
		get_signal_emit_count(world.body(0).get_node("Door"), "detached"),
		get_signal_emit_count(world.body(0).get_node("Bumper"), "loosened"),
		get_signal_emit_count(world.deformer(), "zone_threshold_passed"),
	]


func assert_condition(worlds: Array, expected: Array) -> void:
	for world in worlds:
		await assert_in_step(world)
		await world.run(0.2)
		assert_eq(condition(world), expected)
		assert_eq(world.body(0).get_node("Door/Skin").is_visible_in_tree(), expected == WHOLE)


func test_a_peer_sees_the_wreck_and_its_signals_and_sees_them_again_after_a_repair():
	wreck()
	await assert_condition([server, client], WRECKED)
	var once = news(server)
	assert_eq(once.slice(0, 3), [1, 1, 1])
	assert_gte(once[3], 2)
	assert_eq(news(client), once)
	server.deformer().repair()
	await assert_condition([server, client], WHOLE)
	assert_lte(client.deformer().save_state().size(), 64)
	wreck()
	await assert_condition([server, client], WRECKED)
	assert_eq(news(client), once.map(func(count): return count * 2))


func test_a_late_joiner_sees_the_wreck_with_no_shards_or_debris():
	wreck()
	await server.run(2.1)
	var late = await join(furnish)
	await assert_condition([late], WRECKED)
	assert_eq(news(late), [0, 0, 0, news(server)[3]])


func test_a_save_holds_the_wreck_and_an_earlier_one_undoes_it():
	var whole = server.deformer().save_state()
	wreck()
	var wrecked = server.deformer().save_state()
	await assert_condition([client], WRECKED)
	var once = news(server)
	server.deformer().load_state(whole)
	await assert_condition([server, client], WHOLE)
	for i in 10:
		server.deformer().load_state(wrecked)
		await server.run(0.02)
	await assert_condition([server, client], WRECKED)
	for world in [server, client]:
		assert_eq(news(world), [1, 1, 1, once[3] * 2])


func test_the_wreck_outlasts_a_load_at_another_cell_size(cell_size = use_parameters([0.1, 0.17])):
	wreck()
	var wrecked = server.deformer().save_state()
	server.deformer().repair()
	for world in [server, client]:
		world.deformer().profile.cell_size = cell_size
	server.deformer().load_state(wrecked)
	# Smaller cells divide the saved ones, and larger ones leave them as they are.
	assert_eq(server.deformer().save_state() != wrecked, cell_size < 0.13)
	await assert_condition([server, client], WRECKED)


func test_glass_breaks_on_the_clients_of_a_server_that_has_no_vertices():
	for node in server.body(0).find_children("*", "MeshInstance3D", true, false):
		node.mesh = node.mesh.create_placeholder()
	await server.run(0.2)
	wreck()
	await assert_condition([client], WRECKED)
	assert_eq(news(client)[0], 1)
