extends GutTest
## What each role's copy draws, and how a CrushformPaintStyle reaches it.

const Rig = preload("res://tests/support/mesh_rig.gd")
const OWN_PAINT = preload("res://tests/support/own_paint.gdshader")
const CHOICES = {
	paint_wear = 0.5,
	primer_color = Color.RED,
	metal_color = Color.GREEN,
	chip_tiling = 8.0,
	scratch_tiling = 4.0,
	dust_color = Color.BLUE,
	mud_color = Color.CYAN,
	snow_color = Color.YELLOW,
	dirt_strength = 2.0,
	built_in_look = false,
}

var deformer
var style


func test_the_default_primer_is_the_linear_grey_of_the_manual():
	var primer = CrushformPaintStyle.new().primer_color.srgb_to_linear()
	assert_almost_eq(
		Vector3(primer.r, primer.g, primer.b), Vector3(0.1, 0.105, 0.095), Vector3.ONE * 0.0005
	)


func test_every_input_reaches_each_kind_of_material_while_the_game_runs():
	for material in [Rig.material(), null, _own_paint()]:
		var copy = await _wire(material)
		for input in CHOICES:
			style.set(input, CHOICES[input])
		await wait_process_frames(2)
		for input in CHOICES:
			assert_eq(copy.get_shader_parameter("cf_" + input), CHOICES[input], input)
		deformer.paint_style = null
		await wait_process_frames(2)
		for input in CHOICES:
			assert_null(copy.get_shader_parameter("cf_" + input), input)


func test_a_parameter_of_ones_own_beats_the_style_unless_it_is_the_default():
	var material = _own_paint()
	material.set_shader_parameter("cf_chip_tiling", 3.0)
	material.set_shader_parameter("cf_mud_color", CrushformPaintStyle.new().mud_color)
	var copy = await _wire(material, "paint", CHOICES)
	assert_eq(copy.get_shader_parameter("cf_chip_tiling"), 3.0)
	assert_eq(copy.get_shader_parameter("cf_mud_color"), CHOICES.mud_color)
	material.set_shader_parameter("cf_chip_tiling", null)
	deformer.sync_materials()
	assert_eq(copy.get_shader_parameter("cf_chip_tiling"), CHOICES.chip_tiling)


func test_only_paint_wears_and_only_the_interior_stays_clean():
	for role in ["glass", "trim", "wheel", "interior"]:
		var copy = await _wire(_own_paint(), role, CHOICES)
		assert_eq(copy.get_shader_parameter("cf_paint_wear"), 0.0, role)
		var strength = 0.0 if role == "interior" else 2.0
		assert_eq(copy.get_shader_parameter("cf_dirt_strength"), strength, role)


func test_metadata_scales_a_standard_materials_wear():
	var material = Rig.material()
	material.set_meta("cf_paint_wear", 0.5)
	var copy = await _wire(material, "paint", CHOICES)
	assert_eq(copy.get_shader_parameter("cf_paint_wear"), 0.25)
	for case in [[0, 0.0], [7.0, 0.5], [NAN, 0.5], ["none", 0.5]]:
		material.set_meta("cf_paint_wear", case[0])
		deformer.sync_materials()
		assert_eq(copy.get_shader_parameter("cf_paint_wear"), case[1], str(case))


func test_a_value_that_cannot_work_counts_as_its_default():
	var copy = await _wire(Rig.material(), "paint", CHOICES)
	var bad = {
		paint_wear = NAN,
		chip_tiling = 0.0,
		scratch_tiling = -INF,
		dirt_strength = INF,
		mud_color = Color(NAN, NAN, NAN),
	}
	for input in bad:
		style.set(input, bad[input])
	await wait_process_frames(2)
	for input in bad:
		assert_null(copy.get_shader_parameter("cf_" + input), input)


func _own_paint():
	var material = ShaderMaterial.new()
	material.shader = OWN_PAINT
	return material


func _wire(material, role = "paint", choices = {}):
	var panel = Rig.box("Panel", Vector3.ONE, Vector3.ZERO, material)
	var body = Rig.body([Rig.box(), panel], {"meshes/Panel": role})
	deformer = Rig.deformer(body)
	style = CrushformPaintStyle.new()
	for input in choices:
		style.set(input, choices[input])
	deformer.paint_style = style
	add_child_autofree(body)
	await wait_process_frames(2)
	return deformer.get_wired_material(panel, 0)
