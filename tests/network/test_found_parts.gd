extends "res://tests/support/branch_test.gd"
## Peers agree on the parts that were found, whether or not the server has vertices.

const Model := preload("res://tests/support/panel_car.gd")
## Whether the model is merged, and whether the server's is stripped.
const GAMES := [[false, false], [true, false], [false, true], [true, true]]


func after_each():
	get_tree().call_group("crushform_debris", "free")
	super()


func furnish(car: Node, is_merged: bool, is_stripped: bool) -> void:
	for child in car.get_children():
		if not (child is CrushformDeformer or child is CollisionShape3D):
			child.free()
	Model.furnish(car, is_merged)
	if is_stripped:
		Model.strip(car)


func thrown(world: World) -> int:
	var pieces := get_tree().get_nodes_in_group("crushform_debris")
	return pieces.filter(func(piece): return piece.get_viewport() == world.get_viewport()).size()


func test_every_peer_and_a_late_joiner_agree(game = use_parameters(GAMES)):
	server.customise = furnish.bind(game[0], game[1])
	client.customise = furnish.bind(game[0], false)
	await spawn()
	Model.wreck_nose(server.body(0))
	await assert_in_step(client)
	# In its first moments a car's events still reach a new peer as news.
	await server.run(2.5)
	var late := await join(furnish.bind(game[0], false))
	await until(func(): return late.has_node("Car0"))
	await assert_in_step(late)
	await late.run(0.1)
	var parts := client.deformer().get_parts()
	assert_eq(Model.count(client.deformer(), "lamp", Model.DETACHED), 2)
	assert_eq(late.deformer().get_parts(), parts)
	assert_eq(server.deformer().get_parts(), [] if game[0] and game[1] else parts)
	assert_eq([thrown(client), thrown(late)], [2, 0])
	server.deformer().repair()
	await assert_in_step(late)
	assert_eq(Model.count(late.deformer(), "lamp", Model.LOOSE), 0)
