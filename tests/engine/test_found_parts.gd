extends GutTest

const Rig := preload("res://tests/support/rig.gd")
const Meshes := preload("res://tests/support/mesh_rig.gd")
const Model := preload("res://tests/support/panel_car.gd")

var rig: Rig
var car: RigidBody3D
var deformer: CrushformDeformer
var changes := []


func before_each():
	rig = add_child_autofree(Rig.new())
	await _start(Model.build())


func after_each():
	get_tree().call_group("crushform_debris", "free")


func _start(body: RigidBody3D) -> void:
	car = rig.put(body, Vector3(12.0 * rig.get_child_count(), 0.6, -7.0), Vector3.ZERO, 0.8)
	deformer = Rig.deformer_of(car)
	changes = []
	deformer.part_changed.connect(
		func(part, debris): changes.append([part.name, part.stage, debris != null])
	)
	await rig.run(0.02)


func _debris() -> Array:
	return get_tree().get_nodes_in_group("crushform_debris")


func test_parts_are_listed_in_a_fixed_order_with_their_kinds_and_places():
	var parts = deformer.get_parts()
	assert_eq(
		parts.map(func(part): return [part.name, part.kind, part.stage]),
		[
			["Bumper_F", "bumper", 0],
			["Door_L", "door", 0],
			["Hood", "lid", 0],
			["Headlight_L", "lamp", 0],
			["Headlight_R", "lamp", 0],
		]
	)
	assert_almost_eq(parts[1].position, Model.DOOR, Vector3.ONE * 0.001)


func test_each_lamp_cracks_and_breaks_by_itself(is_merged = use_parameters([false, true])):
	await _start(Model.build(is_merged))
	var lamp = "Headlight front left" if is_merged else "Headlight_L"
	for speed in [4.5, 8.0]:
		Model.hit(car, Model.LAMP, Vector3.FORWARD, speed, 0.2)
		await rig.run(0.02)
	assert_eq(changes, [[lamp, Model.LOOSE, false], [lamp, Model.DETACHED, false]])
	assert_eq(Model.count(deformer, "lamp"), 2)


func test_a_wreck_throws_its_panels_and_changes_no_node(is_merged = use_parameters([false, true])):
	await _start(Model.build(is_merged))
	var nodes = func():
		return car.get_children(true).map(func(node): return [node, node.transform, node.visible])
	var before = nodes.call()
	Model.wreck_nose(car)
	assert_eq(Model.count(deformer, "lid", Model.DETACHED), 1, "at once")
	await rig.run(0.1)
	assert_eq(nodes.call(), before)
	assert_eq(changes.filter(func(change): return change[2]).size(), 2)
	assert_eq(_debris().map(func(piece): return piece.collision_layer), [0, 0])


func test_a_struck_door_jams_and_a_squeezed_one_flies_open():
	Model.hit(car, Model.DOOR, Vector3.LEFT, 15.0)
	assert_eq(Model.stages(deformer).Door_L, Model.ATTACHED)
	deformer.repair()
	Model.hit(car, Rig.NOSE, Vector3.FORWARD, 55.0, 1.5)
	assert_eq(Model.stages(deformer).Door_L, Model.LOOSE)


func test_a_hanging_bumper_is_dragged_and_then_falls_and_a_teleport_is_no_drag():
	Model.hit(car, Vector3(0.0, -0.45, 2.2), Vector3.FORWARD, 11.0)
	await rig.run(0.05)
	car.position.x += 2000.0
	car.linear_velocity = Vector3.RIGHT * 50.0
	await rig.run(5.0)
	assert_eq(Model.stages(deformer).Bumper_F, Model.LOOSE)
	await rig.run(7.5)
	assert_eq(changes.count(["Bumper_F", Model.DETACHED, true]), 1)


func test_stages_are_saved_and_repaired_and_a_load_throws_nothing():
	var whole = Model.stages(deformer)
	Model.wreck_nose(car)
	await rig.run(0.05)
	var wrecked = Model.stages(deformer)
	var saved = deformer.save_state()
	var thrown = _debris().size()
	deformer.repair()
	await rig.run(0.05)
	assert_eq(Model.stages(deformer), whole)
	assert_has(changes, ["Hood", Model.ATTACHED, false])
	deformer.load_state(saved)
	await rig.run(0.05)
	assert_eq([Model.stages(deformer), _debris().size()], [wrecked, thrown])
	assert_eq(changes.count(["Hood", Model.DETACHED, false]), 1)
	deformer.repair()
	Model.wreck_nose(car)
	await rig.run(0.05)
	assert_eq(_debris().size(), 2 * thrown, "a repaired car comes apart again")


func test_a_save_from_before_parts_were_found_opens_whole():
	deformer.breakable_panels = false
	deformer.breakable_lamps = false
	Model.wreck_nose(car)
	assert_eq(deformer.get_parts(), [])
	var saved = deformer.save_state()
	await _start(Model.build())
	deformer.load_state(saved)
	await rig.run(0.05)
	assert_eq(deformer.save_state(), saved)
	assert_eq(Model.count(deformer, "lamp", Model.DETACHED), 2)
	assert_eq(_debris(), [])


func test_a_replay_throws_each_part_once():
	var events = []
	deformer.event_applied.connect(events.append)
	Model.wreck_nose(car)
	await rig.run(0.05)
	var wrecked = Model.stages(deformer)
	get_tree().call_group("crushform_debris", "free")
	await _start(Model.build())
	deformer.events_only = true
	for event in events + events.slice(1):
		deformer.apply_event(event)
		await rig.run(0.02)
	assert_eq(Model.stages(deformer).Hood, wrecked.Hood)
	assert_eq(changes.count(["Hood", Model.DETACHED, true]), 1)
	assert_eq(changes.count(["Bumper_F", Model.DETACHED, true]), 1)


func test_each_switch_leaves_the_other_kind_working():
	deformer.breakable_panels = false
	assert_eq(Model.stages(deformer).keys(), ["Headlight_L", "Headlight_R"])
	Model.wreck_nose(car)
	await rig.run(0.05)
	deformer.breakable_panels = true
	deformer.breakable_lamps = false
	await rig.run(0.05)
	assert_eq(Model.stages(deformer).keys(), ["Bumper_F", "Door_L", "Hood"])
	assert_eq(_debris(), [], "old dents throw nothing")


func test_a_crushform_part_outranks_a_guess_and_is_signalled_too():
	var part = CrushformPart.new()
	part.name = "Mine"
	part.loosen_depth = 0.0
	part.detach_depth = 0.0
	car.get_node("Hood").add_child(part)
	Model.wreck_nose(car)
	assert_eq(Model.count(deformer, "lid"), 1)
	assert_eq(Model.stages(deformer).Mine, Model.ATTACHED)
	part.detach()
	await rig.run(0.05)
	assert_has(changes, ["Mine", Model.DETACHED, true])


func test_overrides_keep_a_part_on_change_its_kind_and_make_one():
	deformer.set("parts/Hood", 1)
	assert_eq(deformer.part_overrides, {"Hood": "none"})
	assert_does_not_have(Model.stages(deformer), "Hood")
	deformer.part_overrides = {"Door_L": "wing", "meshes/Cabin": "other", "meshes/Hood": "none"}
	assert_eq(
		deformer.get_parts().map(func(part): return part.kind),
		["bumper", "wing", "lamp", "lamp", "other"]
	)
	assert_eq(deformer.get_warnings().size(), 0)


func test_an_override_that_names_nothing_or_no_kind_is_named():
	deformer.part_overrides = {"Dor": "none", "Hood": "bonnet"}
	await rig.run(0.02)
	assert_engine_error('names "Dor"')
	assert_engine_error('the kind "bonnet"')
	assert_eq(deformer.get_warnings().size(), 2)


func test_a_model_with_nothing_to_find_just_dents():
	var barrel = Rig.floating(20.0)
	Rig.add_shape(barrel, Rig.box_shape(Vector3(0.6, 0.9, 0.6)))
	barrel.add_child(Meshes.box("Barrel", Vector3(0.6, 0.9, 0.6)))
	barrel.add_child(Meshes.box("Lid", Vector3(0.6, 0.02, 0.6), Vector3.UP * 0.45))
	Rig.add_deformer(barrel)
	for body in [barrel, Rig.make_car(Rig.floating(1200.0))]:
		await _start(body)
		assert_eq([deformer.get_parts(), deformer.get_warnings().size()], [[], 0])


func test_a_handler_may_free_the_car():
	deformer.part_changed.connect(func(_part, _debris): car.queue_free())
	car.add_child(SpotLight3D.new())
	Model.wreck_nose(car)
	await rig.run(0.1)
	assert_false(is_instance_valid(car))
