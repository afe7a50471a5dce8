extends GutTest
## Which copies show chips and dirt. All are unshaded, so a pixel is the material's colour.

const TopView = preload("res://tests/support/top_view.gd")
const Rig = preload("res://tests/support/rig.gd")
const VisualPaint = preload("res://tests/support/visual_paint.gd")
const OWN_PAINT = preload("res://tests/support/own_paint.gdshader")
const MIDDLE = Vector2i(150, 150)

var view


func before_each():
	view = add_child_autofree(TopView.new())


func test_a_styles_defaults_are_the_shaders():
	var style = CrushformPaintStyle.new()
	var inputs = ClassDB.class_get_property_list("CrushformPaintStyle", true).filter(
		func(property): return property.type != TYPE_NIL
	)
	assert_eq(inputs.size(), 10)
	for input in inputs:
		var value = RenderingServer.shader_get_parameter_default(
			OWN_PAINT.get_rid(), "cf_" + input.name
		)
		assert_eq(style.get(input.name), value, input.name)


func test_a_visual_shader_dents_and_chips():
	var material = VisualPaint.material()
	material.shader.set("flags/unshaded", true)
	var deformer = Rig.deformer_of(view.slab(material))
	var whole = _count(await view.picture())
	assert_gt(whole.red, 40000)
	assert_eq(whole.other, 0)
	deformer.profile.dent_abrasion = 2.0
	deformer.apply_impact(TopView.EDGE, Vector3.FORWARD, 15.0, 0.5)
	var hit = _count(await view.picture())
	assert_lt(hit.red + hit.other, whole.red - 2000, "the dent takes from the outline")
	assert_gt(hit.other, 300, "chips")


func test_snow_lies_on_all_but_the_interior_and_takes_the_styles_colour():
	var deformer = _snowed_on(TopView.flat_white())
	for role in ["paint", "trim", "glass", "wheel", "interior"]:
		deformer.role_overrides = {"meshes/Mesh": role}
		var pixel = (await view.picture()).get_pixelv(MIDDLE)
		assert_gt(pixel.r, 0.9, role)
		assert_almost_eq(pixel.g, 1.0 if role == "interior" else 0.0, 0.1, role)


func test_snow_hides_what_is_behind_glass_and_leaves_a_stickers_clear_parts():
	var glass = TopView.flat_white()
	glass.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	glass.albedo_color.a = 0.1
	var deformer = _snowed_on(glass)
	assert_gt((await view.picture()).get_pixelv(MIDDLE).r, 0.9)
	glass.albedo_color.a = 0.0
	deformer.sync_materials()
	assert_lt((await view.picture()).get_pixelv(MIDDLE).r, 0.02)


func test_an_overlay_stays_clean():
	var deformer = _snowed_on(TopView.flat_white())
	# Mobile and Forward+ sort opaque passes by shader, so only a blended overlay is sure to be on top.
	var overlay = TopView.flat_white()
	overlay.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	deformer.get_node("../Mesh").material_overlay = overlay
	deformer.sync_materials()
	assert_gt((await view.picture()).get_pixelv(MIDDLE).g, 0.9)


## The snow is red. A second mesh, out of sight, keeps a lattice on a body whose first is a wheel.
func _snowed_on(material):
	var body = view.slab(material)
	Rig.add_box_mesh(body, TopView.SLAB).layers = 0
	var deformer = Rig.deformer_of(body)
	deformer.paint_style = CrushformPaintStyle.new()
	deformer.paint_style.snow_color = Color.RED
	deformer.add_dirt(CrushformDeformer.DIRT_SNOW, 1.0)
	return deformer


## Pixels of red paint, however shaded, and of anything else but the black background.
func _count(image):
	var counts = {red = 0, other = 0}
	for y in image.get_height():
		for x in image.get_width():
			var pixel = image.get_pixel(x, y)
			if pixel.g > 0.15:
				counts.other += 1
			elif pixel.r > 0.15:
				counts.red += 1
	return counts
