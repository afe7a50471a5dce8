extends GutTest
## The manual's cars, built as it says and driven with the arrow keys.

const Manual := preload("res://tests/support/manual.gd")
const Recipe := preload("res://tests/support/recipe.gd")
const Rig := preload("res://tests/support/rig.gd")

const KINDS := ["VehicleBody3D", "RigidBody3D", "Node3D", "CharacterBody3D"]


func after_each():
	for action in ["ui_up", "ui_down", "ui_left"]:
		Input.action_release(action)


func test_each_kind_of_car_is_wrecked_by_the_wall_and_drives_away(kind = use_parameters(KINDS)):
	var level: Node3D = add_child_autofree(Recipe.level(Recipe.cars()[KINDS.find(kind)]))
	var model: Node3D = level.get_node("Car/Model")
	var deformer: CrushformDeformer = level.find_child("CrushformDeformer")
	assert_eq(level.get_node("Car").get_class(), kind)
	await _hold([], 1.0)
	assert_eq(deformer.get_warnings(), PackedStringArray())
	assert_eq(level.find_child("CrushformEffects").get_warnings(), PackedStringArray())
	assert_eq(deformer.get_damage(), 0.0, "it stands unharmed")
	assert_almost_eq(model.global_position, Vector3.ZERO, Vector3.ONE * 0.1, "on its wheels")

	watch_signals(deformer)
	var highest := 0.0
	for step in 20:
		await _hold(["ui_up"], 0.19)
		highest = maxf(highest, model.global_position.y)
	assert_lt(highest, 0.3, "it does not climb the wall")
	assert_signal_emit_count(deformer, "crashed", 1)
	var nose := Vector3(0.0, 0.8, 2.2)
	assert_between(-deformer.get_displacement_at(nose).z, 0.35, 0.6)
	assert_true(level.get_node("Camera3D").is_position_in_frustum(model.to_global(nose)))

	var at_wall := model.global_position
	await _hold(["ui_down"], 1.5)
	assert_lt(model.global_position.z, at_wall.z - 3.0, "it reverses")
	await _hold(["ui_down", "ui_left"], 0.5)
	assert_gt(absf(model.global_rotation.y), 0.1, "it steers")
	assert_gt(model.global_basis.y.y, 0.9, "it stays upright")


func test_a_remote_car_that_hears_of_every_third_tick_dents_by_its_real_speed(
	start = use_parameters([-12.0, -12.25, -12.5])
):
	var rig: Rig = add_child_autofree(Rig.new())
	var parked := rig.car()
	var remote := Rig.make_car(Rig.floating(1200.0))
	var is_remote_car := func(block): return "synced_transform" in block.code
	remote.set_script(Manual.compile(Manual.blocks(["gdscript"]).filter(is_remote_car)[0]))
	remote.set_multiplayer_authority(2)
	rig.put(remote, Vector3(0.0, 0.0, start))
	for tick in 45:
		if tick % 3 == 0:
			remote.synced_transform.origin.z = start + 15.0 * tick / 60.0
			remote.synced_velocity = Vector3.BACK * 15.0
		await get_tree().physics_frame
	assert_true(remote.freeze)
	assert_almost_eq(Rig.depth(parked, Rig.TAIL, Vector3.BACK), 0.28, 0.03)


func _hold(actions: Array, seconds: float) -> void:
	actions.map(Input.action_press)
	await wait_physics_frames(roundi(seconds * 60.0))
	actions.map(Input.action_release)
