extends GutTest

const Rig := preload("res://tests/support/rig.gd")
const Model := preload("res://tests/support/panel_car.gd")
## For a speed in km/h, the stages of a lamp, the bumper and the bonnet, and the pieces thrown.
const OUTCOMES := [[10, 0, 0, 0, 0], [27, 2, 0, 0, 0], [40, 2, 1, 0, 0], [57, 2, 1, 1, 0]]

var rig: Rig


func before_each():
	rig = add_child_autofree(Rig.new())
	rig.ground(-1.0)
	rig.wall(4.0)


func after_each():
	get_tree().call_group("crushform_debris", "free")


func _crash(kmh: float) -> RigidBody3D:
	var car = rig.put(Model.build(), Vector3.ZERO, Vector3.BACK * kmh / 3.6)
	await rig.run(1.5)
	return car


func test_a_wall_breaks_more_at_each_speed(outcome = use_parameters(OUTCOMES)):
	var stages = Model.stages(Rig.deformer_of(await _crash(outcome[0])))
	var thrown = get_tree().get_node_count_in_group("crushform_debris")
	assert_eq([outcome[0], stages.Headlight_L, stages.Bumper_F, stages.Hood, thrown], outcome)
	assert_eq(stages.Door_L, Model.ATTACHED)


func test_at_110_the_panels_lie_on_the_road_before_the_wall():
	var car = await _crash(110.0)
	var state = Rig.deformer_of(car).get_state_hash()
	await rig.run(2.0)
	var pieces = get_tree().get_nodes_in_group("crushform_debris")
	assert_gte(pieces.size(), 2)
	for piece in pieces:
		assert_between(piece.global_position.y, -1.05, 0.0, piece.name)
		assert_lt(piece.global_position.z, 4.1, piece.name)
	assert_eq(Rig.deformer_of(car).get_state_hash(), state, "debris dents nothing")
