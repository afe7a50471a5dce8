extends GutTest

const Rig := preload("res://tests/support/rig.gd")
const SETTING := "crushform/default_profile"
const FILE := "user://test_profile.tres"
const DEFAULTS := {
	dents = true,
	min_impact_speed = 2.5,
	depth_per_speed = 0.035,
	dent_radius = 0.3,
	max_displacement = 0.0,
	fold_amplitude = 0.03,
	cell_size = 0.0,
	lattice_margin = 0.1,
	use_explicit_bounds = false,
	explicit_bounds = AABB(),
	dent_abrasion = 0.2,
	min_abrasion_depth = 0.03,
	max_paint_wear = 0.2,
	dirt = true,
	dust_rate = 0.015,
	mud_rate = 0.06,
	snow_rate = 0.04,
	wet_rate = 0.1,
	dry_rate = 0.02,
	rub_rate = 1.0,
}

var rig: Rig
var car: RigidBody3D
var deformer: CrushformDeformer
var profile: CrushformProfile


func before_each():
	rig = add_child_autofree(Rig.new())
	car = rig.car()
	profile = CrushformProfile.new()
	deformer = Rig.deformer_of(car)
	deformer.profile = profile


func after_each():
	ProjectSettings.set_setting(SETTING, "")
	DirAccess.remove_absolute(FILE)


func hit(body: Node3D, point := Rig.DOOR) -> float:
	return Rig.deformer_of(body).apply_impact(body.to_global(point), Vector3.LEFT, 10.0)


func test_the_defaults_read_back_exactly():
	for property in DEFAULTS:
		assert_eq(profile.get(property), DEFAULTS[property], property)


func test_a_saved_profile_loads_whole():
	profile.depth_per_speed = 0.0123
	profile.dents = false
	profile.explicit_bounds = AABB(Vector3.LEFT, Vector3.ONE)
	assert_eq(ResourceSaver.save(profile, FILE), OK)
	var loaded = ResourceLoader.load(FILE, "", ResourceLoader.CACHE_MODE_IGNORE)
	for property in DEFAULTS:
		assert_eq(loaded.get(property), profile.get(property), property)


func test_an_edit_affects_later_hits_only():
	var first := hit(car)
	profile.depth_per_speed = 0.01
	assert_almost_eq(Rig.depth(car, Rig.DOOR, Vector3.LEFT), first, 0.001)
	assert_almost_eq(hit(car, Rig.DOOR + Vector3.BACK * 1.5), 0.075, 0.007)


func test_a_lattice_setting_resamples_the_damage():
	var first := hit(car)
	profile.cell_size = 0.08
	profile.lattice_margin = 0.3
	assert_almost_eq(
		deformer.get_lattice_bounds().size, Rig.CAR + Vector3.ONE * 0.6, Vector3.ONE * 0.01
	)
	assert_almost_eq(Rig.depth(car, Rig.DOOR, Vector3.LEFT), first, first * 0.1)


func test_explicit_bounds_are_the_lattice():
	profile.use_explicit_bounds = true
	profile.explicit_bounds = AABB(Vector3(-1, -1, -3), Vector3(2, 2, 6))
	assert_eq(deformer.get_lattice_bounds(), profile.explicit_bounds)


func test_with_dents_off_neither_calls_nor_crashes_dent():
	profile.dents = false
	assert_eq(hit(car), 0.0)
	rig.wall(3.0)
	car.linear_velocity = Vector3.BACK * 15.0
	await rig.run(0.3)
	assert_lt(car.linear_velocity.z, 1.0, "it reached the wall")
	assert_eq(Rig.worst(car), 0.0)


func test_a_deformer_with_no_profile_uses_the_projects():
	profile.depth_per_speed = 0.01
	ResourceSaver.save(profile, FILE)
	ProjectSettings.set_setting(SETTING, FILE)
	assert_almost_eq(hit(rig.car(Vector3.UP * 5.0)), 0.075, 0.007)


func test_a_missing_default_profile_warns_and_the_defaults_apply():
	ProjectSettings.set_setting(SETTING, "res://no_such_profile.tres")
	assert_almost_eq(hit(rig.car(Vector3.UP * 5.0)), 0.2625, 0.02)
	assert_engine_error(SETTING)


func test_every_bad_number_is_named_and_takes_its_default():
	for property: String in DEFAULTS:
		if DEFAULTS[property] is float:
			for bad in [-1.0, NAN, INF]:
				profile.set(property, bad)
				assert_string_contains("".join(deformer.get_warnings()), property)
				deformer.repair()
				assert_almost_eq(hit(car), 0.2625, 0.02, property)
				profile.set(property, DEFAULTS[property])
				deformer.repair()
				assert_engine_error(property)
	assert_eq(deformer.get_warnings().size(), 0)


func test_too_fine_a_lattice_is_refused_and_the_damage_is_kept():
	hit(car)
	var damaged := deformer.get_state_hash()
	profile.cell_size = 0.005
	assert_eq(deformer.get_state_hash(), damaged)
	assert_engine_error("cell_size")


func test_each_typed_list_takes_an_untyped_array_whose_entries_fit():
	var zone = CrushformZone.new()
	var paint = StandardMaterial3D.new()
	var untyped = CrushformProfile.new()
	untyped.zones = [zone, null]
	assert_eq(Array(untyped.zones), [zone, null])
	assert_true(untyped.zones.is_typed())
	untyped = autofree(CrushformDeformer.new())
	untyped.live_materials = [paint]
	assert_eq(Array(untyped.live_materials), [paint])
	untyped.set("live_materials", [zone])
	assert_engine_error("array")
	assert_eq(Array(untyped.live_materials), [paint])
	untyped = autofree(CrushformPart.new())
	untyped.meshes = ["../Door", ^"Glass"]
	assert_eq(Array(untyped.meshes), [^"../Door", ^"Glass"])
