extends GutTest

const Rig := preload("res://tests/support/rig.gd")
## The stored formats of this version. Every later version must read them as they are.
const RON := "res://tests/fixtures/profiles/v1.ron"
const TRES := "res://tests/fixtures/profiles/v1.tres"

var profile: CrushformProfile


func before_each():
	profile = ResourceLoader.load(TRES, "", ResourceLoader.CACHE_MODE_IGNORE)


## What Godot would save, read without the help of RON.
func stored(resource: Resource) -> Variant:
	if resource == null:
		return null
	var values := {}
	for property in resource.get_property_list():
		if property.usage & PROPERTY_USAGE_STORAGE:
			values[property.name] = resource.get(property.name)
	if resource is CrushformProfile:
		values.zones = Array(resource.zones).map(stored)
	return values


func test_both_stored_formats_give_the_same_profile():
	var read := CrushformProfile.new()
	assert_eq(read.from_ron(FileAccess.get_file_as_string(RON)), OK, read.get_ron_error())
	assert_eq(stored(read), stored(profile))
	assert_eq(read.depth_per_speed, 0.0123)
	assert_eq(read.zones[0].box, AABB(Vector3(-0.7, 0.3, -1.2), Vector3(1.4, 1.1, 1.9)))
	assert_null(read.zones[1])
	assert_eq(read.zones[2].resource_name, 'Sill "é"')
	assert_true(read.zones[2].mirrored)


func test_the_text_is_written_as_the_fixture_is():
	assert_eq(profile.to_ron(), FileAccess.get_file_as_string(RON))


func test_a_round_trip_keeps_every_bit():
	var random := RandomNumberGenerator.new()
	random.seed = 5
	for attempt in 20:
		var size := Vector3(random.randf(), random.randf(), 0.1)
		profile.explicit_bounds = AABB(Vector3.ONE * random.randf_range(-90, 90), size)
		profile.zones[0].box = AABB(-size * 7.0, size / 3.0)
		profile.zones[0].stiffness = 1.0 / (attempt + 3.0)
		profile.dry_rate = random.randf() / 7.0
		var copy := CrushformProfile.new()
		assert_eq(copy.from_ron(profile.to_ron()), OK)
		assert_eq(var_to_bytes(stored(copy)), var_to_bytes(stored(profile)))


func test_an_omitted_field_takes_its_default_and_not_its_old_value():
	var zones := profile.zones
	watch_signals(profile)
	assert_eq(profile.from_ron(char(0xFEFF) + "// Sedan\r\n()\r\n"), OK)
	assert_eq(stored(profile), stored(CrushformProfile.new()))
	assert_eq(zones.size(), 3, "another profile may share the old list")
	assert_signal_emit_count(profile, "changed", 1)


func test_bad_text_is_explained_and_changes_nothing():
	var before = stored(profile)
	var cabin = profile.zones[0]
	watch_signals(profile)
	var faults := {
		"(dents: true,\n depth: 1)": "line 2, column 2: depth is not a field",
		"(dents: true, dent_radius: -1)": "line 1, column 28: dent_radius is -1.0",
		"(zones: [(stiffness: 0)])": "line 1, column 22: zones[0].stiffness",
		"()" + " ".repeat(1 << 20): "1 MiB",
		"() //" + "é".repeat(1 << 19): "1 MiB",
	}
	for text in faults:
		assert_eq(profile.from_ron(text), ERR_PARSE_ERROR)
		assert_string_contains(profile.get_ron_error(), faults[text])
		assert_eq(stored(profile), before)
	assert_same(profile.zones[0], cabin)
	assert_signal_not_emitted(profile, "changed")
	assert_eq(profile.from_ron("()"), OK)
	assert_eq(profile.get_ron_error(), "")


func test_a_running_body_takes_up_the_text_at_once():
	var car = add_child_autofree(Rig.new()).car()
	var deformer := Rig.deformer_of(car)
	deformer.profile = CrushformProfile.new()
	await wait_process_frames(1)
	var zone := "(box: (position: (0, -0.6, -1), size: (0.9, 1.2, 2)), stiffness: 3)"
	assert_eq(deformer.profile.from_ron("(zones: [%s])" % zone), OK)
	assert_almost_eq(deformer.apply_impact(Rig.DOOR, Vector3.LEFT, 10.0), 0.0875, 0.009)
