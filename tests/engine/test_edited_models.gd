extends "res://tests/support/part_test.gd"
## A save outlasts the edits that a game's updates make to its car.

const Meshes := preload("res://tests/support/mesh_rig.gd")
const MUD := CrushformDeformer.DIRT_MUD
const MOVED := Vector3(0.1, 0.6, -0.4)
const WINDOW := Vector3(-0.905, 0.25, -1.2)
const SPOILER := Vector3(0.0, 0.8, -2.2)
## Each is what one version changes. A `name` replaces those of the door and the window.
const EDITS := [
	{spoiler = true},
	{origin = MOVED},
	{origin = MOVED, spoiler = true},
	{cell_size = 0.1},
	{cell_size = 0.25},
	{name = "Renamed"},
	{name = "Renamed", origin = -MOVED, spoiler = true, cell_size = 0.1},
]


## Not yet in the tree.
func version(edit := {}) -> RigidBody3D:
	var body = build()
	var glass = panel(body, "Window", Vector3(0.006, 0.4, 0.8), WINDOW)
	glass.mesh.material = Meshes.material("Glass", Color(0.0, 0.0, 1.0, 0.5))
	if edit.has("name"):
		glass.name = edit.name + "Window"
		body.get_node("Door").name = edit.name
		body.get_node("Bumper").name = edit.name + "Bumper"
	if edit.has("spoiler"):
		panel(body, "Wing", Vector3(1.8, 0.1, 0.4), SPOILER)
	for child in body.get_children():
		if not child is CrushformDeformer:
			child.position += edit.get("origin", Vector3.ZERO)
	Rig.deformer_of(body).profile = CrushformProfile.new()
	Rig.deformer_of(body).profile.cell_size = edit.get("cell_size", 0.0)
	return body


func loaded(bytes: PackedByteArray, edit := {}, is_early := false) -> RigidBody3D:
	var body = version(edit)
	if is_early:
		assert_eq(Rig.deformer_of(body).load_state(bytes), OK)
	rig.put(body, Vector3.UP * 5.0 * rig.get_child_count())
	if not is_early:
		assert_eq(Rig.deformer_of(body).load_state(bytes), OK)
	await rig.run(0.02)
	return body


## A dent has torn the door off and cracked the window, and a script has loosened the bumper.
func wreck() -> RigidBody3D:
	var body = rig.put(version(), Vector3.ZERO)
	var damage = Rig.deformer_of(body)
	damage.apply_impact(Rig.DOOR, Vector3.LEFT, HARDER)
	damage.apply_impact(WINDOW.slide(Vector3.UP), Vector3.RIGHT, 5.0)
	damage.apply_scrape(-Rig.DOOR, Vector3.BACK * 9.0, 0.2)
	damage.splash_dirt(MUD, Rig.TAIL, 1.0, 0.6)
	assert_eq(body.get_node("Bumper").loosen(), OK)
	await rig.run(0.02)
	return body


func readings(body: Node, origin := Vector3.ZERO) -> Array:
	var damage = Rig.deformer_of(body)
	# The glass is then as its mark says, and is not judged by the dents.
	damage.breakable_glass = false
	return [
		damage.get_displacement_at(Rig.DOOR + origin).length(),
		damage.get_wear_at(-Rig.DOOR + origin),
		damage.get_scratch_at(-Rig.DOOR + origin),
		damage.get_dirt_at(Rig.TAIL + origin, MUD),
		damage.get_glass_damage_at(WINDOW + origin),
	]


func stages(body: Node) -> Array:
	var parts = body.find_children("*", "CrushformPart", true, false)
	return parts.map(func(each): return each.get_stage())


func test_ten_loads_across_an_edit_change_nothing(edit = use_parameters(EDITS)):
	var body = await wreck()
	var wanted = readings(body)
	assert_gt(wanted.min(), 0.01)
	for i in 10:
		var bytes = Rig.deformer_of(body).save_state()
		body.free()
		var now = edit if i % 2 == 0 else {}
		body = version(now)
		Rig.deformer_of(body).breakable_glass = false
		if i % 4 > 1:
			assert_eq(Rig.deformer_of(body).load_state(bytes), OK)
		rig.put(body, Vector3.ZERO)
		if i % 4 <= 1:
			assert_eq(Rig.deformer_of(body).load_state(bytes), OK)
		await rig.run(0.02)
		var found = readings(body, now.get("origin", Vector3.ZERO))
		for slot in found.size():
			assert_almost_eq(found[slot], wanted[slot], 0.002, "load %d, reading %d" % [i, slot])
		assert_eq(stages(body), [DETACHED, ATTACHED, LOOSE], "load %d" % i)


func test_a_fitted_save_then_loads_exactly(is_early = use_parameters([false, true])):
	var bytes = Rig.deformer_of(await wreck()).save_state()
	bytes = Rig.deformer_of(await loaded(bytes, EDITS[-1], is_early)).save_state()
	assert_eq(Rig.deformer_of(await loaded(bytes, EDITS[-1], is_early)).save_state(), bytes)


func test_dirt_and_scratches_outlast_meshes_that_come_and_go_in_play():
	deformer.apply_scrape(car.to_global(-Rig.DOOR), car.global_basis * Vector3.BACK * 9.0, 0.2)
	var wanted = deformer.get_scratch_at(-Rig.DOOR)
	assert_gt(wanted, 0.01)
	for i in 5:
		var wing = panel(car, "Wing", Vector3(1.8, 0.1, 0.4), SPOILER)
		await rig.run(0.02)
		assert_true(deformer.get_lattice_bounds().has_point(SPOILER))
		wing.free()
		await rig.run(0.02)
	assert_almost_eq(deformer.get_scratch_at(-Rig.DOOR), wanted, 0.002)


func test_old_dents_tear_off_a_part_only_once_they_deepen(
	is_loaded = use_parameters([false, true])
):
	door.loosen_depth = 0.0
	door.detach_depth = 0.0
	hit_door(HARD)
	if is_loaded:
		var bytes = deformer.save_state()
		adopt(rig.put(build(), Vector3.ZERO))
		deformer.load_state(bytes)
	door.detach_depth = 0.1
	deformer.apply_impact(car.to_global(Rig.TAIL), car.global_basis * Vector3.BACK, 4.0)
	assert_eq(door.get_stage(), ATTACHED)
	hit_door(HARD)
	assert_eq(door.get_stage(), DETACHED)
