extends "res://tests/support/dirt_test.gd"
## Dirt from scripts, and the set-up of volumes.

var car: RigidBody3D
var deformer: CrushformDeformer


func before_each():
	super()
	car = rig.car(Vector3(5.0, 2.0, -3.0), Vector3.ZERO, 1.0)
	deformer = Rig.deformer_of(car)
	deformer.profile = CrushformProfile.new()


func test_a_coat_covers_the_body_in_one_kind():
	deformer.add_dirt(SNOW, 0.4)
	deformer.add_dirt(SNOW, -0.1)
	for point in [SILL, ROOF, Rig.TAIL]:
		assert_almost_eq(dirt(car, point, SNOW), 0.3, 0.001)
		assert_eq(dirt(car, point, MUD), 0.0)
	deformer.add_dirt(SNOW, 1e300)
	assert_almost_eq(dirt(car, ROOF, SNOW), 1.0, 0.001)


func test_small_amounts_add_up():
	for i in 200:
		deformer.add_dirt(DUST, 0.0002)
		deformer.splash_dirt(MUD, car.to_global(Rig.DOOR), 0.6, 0.0002)
	assert_almost_eq(dirt(car, ROOF, DUST), 0.04, 0.001)
	assert_almost_eq(dirt(car, Rig.DOOR, MUD), 0.04, 0.001)


func test_a_splash_lands_round_its_point():
	deformer.splash_dirt(MUD, car.to_global(Rig.DOOR), 0.6, 0.8)
	assert_almost_eq(dirt(car, Rig.DOOR, MUD), 0.8, 0.001)
	assert_eq(dirt(car, Rig.DOOR + Vector3.BACK * 0.8, MUD), 0.0)


func test_a_bad_argument_is_named_and_changes_nothing():
	var clean := state(car)
	var at := car.global_position
	var calls := [
		["kind", deformer.add_dirt.bind(4, 1.0)],
		["amount", deformer.add_dirt.bind(MUD, NAN)],
		["amount", deformer.add_dirt.bind(MUD, INF)],
		["kind", deformer.splash_dirt.bind(-1, at, 1.0, 1.0)],
		["global_point", deformer.splash_dirt.bind(MUD, Vector3.INF, 1.0, 1.0)],
		["radius", deformer.splash_dirt.bind(MUD, at, -1.0, 1.0)],
		["amount", deformer.splash_dirt.bind(MUD, at, 1.0, NAN)],
		["global_point", deformer.report_wheel_contact.bind(Vector3.INF, rig)],
		["wheel_radius", deformer.report_wheel_contact.bind(at, rig, 0.0)],
	]
	for named in calls:
		named[1].call()
		assert_engine_error(named[0] + " is")
	assert_eq(state(car), clean)
	deformer.add_dirt(MUD, 0.5)
	assert_almost_eq(dirt(car, ROOF, MUD), 0.5, 0.001)


func test_repair_leaves_dirt():
	deformer.add_dirt(MUD, 0.5)
	var muddy := state(car)
	deformer.apply_impact(car.to_global(Rig.DOOR), -car.global_basis.x, 10.0)
	assert_ne(state(car), muddy)
	deformer.repair()
	assert_eq(state(car), muddy)


func test_wash_clears_only_dirt_and_says_so():
	deformer.apply_impact(car.to_global(Rig.DOOR), -car.global_basis.x, 10.0)
	var dented := state(car)
	for kind in [DUST, MUD, SNOW, WET]:
		deformer.add_dirt(kind, 0.5)
	assert_ne(state(car), dented)
	watch_signals(deformer)
	deformer.wash()
	assert_eq(state(car), dented)
	assert_signal_emit_count(deformer, "washed", 1)
	assert_signal_not_emitted(deformer, "repaired")


func test_with_dirt_off_scripts_add_none():
	deformer.profile.dirt = false
	var clean := state(car)
	deformer.add_dirt(MUD, 1.0)
	deformer.splash_dirt(MUD, car.global_position, 2.0, 1.0)
	assert_eq(state(car), clean)


func test_with_dents_off_a_body_still_gets_dirty():
	deformer.profile.dents = false
	deformer.add_dirt(MUD, 0.5)
	assert_almost_eq(dirt(car, ROOF, MUD), 0.5, 0.001)


func test_wet_dries_at_the_profiles_rate_and_then_nothing_changes():
	deformer.profile.dry_rate = 0.25
	deformer.add_dirt(MUD, 0.5)
	var dry := state(car)
	deformer.add_dirt(WET, 0.4)
	await rig.run(1.2)
	assert_almost_eq(dirt(car, ROOF, WET), 0.15, 0.01)
	await rig.run(1.0)
	assert_eq(state(car), dry)
	await rig.run(2.0)
	assert_eq(state(car), dry)


func test_a_volume_names_what_cannot_work():
	assert_eq(volume(CrushformVolume.KIND_RAIN).get_warnings().size(), 0)
	var faults := {
		"no enabled shape": func(area): area.get_child(0).disabled = true,
		"Add a CollisionShape3D": func(area): area.get_child(0).shape = null,
		"encloses no space": func(area): area.get_child(0).shape = ConcavePolygonShape3D.new(),
		"collision_layer": func(area): area.collision_layer = 0,
		"collision_mask": func(area): area.collision_mask = 0,
		"monitoring": func(area): area.monitoring = false,
	}
	for words in faults:
		var area := volume(CrushformVolume.KIND_RAIN)
		faults[words].call(area)
		assert_eq(area.get_warnings().size(), 1, words)
		assert_string_contains("".join(area.get_warnings()), words)


func test_a_volume_refuses_a_bad_value_and_keeps_its_own():
	var area := volume(CrushformVolume.KIND_PUDDLE)
	area.kind = 4
	assert_engine_error("kind is 4")
	for strength in [NAN, -1.0, INF]:
		area.strength = strength
		assert_engine_error("strength is")
	assert_eq(area.kind, CrushformVolume.KIND_PUDDLE)
	assert_eq(area.strength, 1.0)


func test_a_saved_volume_loads_whole():
	var area := volume(CrushformVolume.KIND_CAR_WASH)
	area.strength = 2.5
	var scene := PackedScene.new()
	scene.pack(area)
	var copy: CrushformVolume = autofree(scene.instantiate())
	assert_eq([copy.kind, copy.strength], [CrushformVolume.KIND_CAR_WASH, 2.5])
