extends GutTest
## Counts the pixels of chips, scratch lines and dirt, on close-ups of a scraped block.

const Rig := preload("res://tests/support/rig.gd")
const TopView := preload("res://tests/support/top_view.gd")
## Draws the shares of each pixel that are lined, chipped and soiled, in red, green and blue.
## They are dithered to 0 or 1, which every renderer's colour space leaves alone.
const GAUGE := """
shader_type spatial;
render_mode unshaded;
#include "res://addons/crushform/shaders/cf_deform.gdshaderinc"
#include "res://addons/crushform/shaders/cf_paint.gdshaderinc"
uniform bool shows_color = false;
uniform bool dithers = true;
void vertex() {
	CF_DEFORM_VERTEX
}
void fragment() {
	ALBEDO = vec3(0.4, 0.0, 0.0);
	CF_DEFORM_FRAGMENT
	CF_PAINT_FRAGMENT
	vec3 shown = vec3(cf_painted.lined, cf_painted.chipped, cf_painted.soiled);
	vec3 dither = cf_random(vec3(FRAGCOORD.xy, 0.0)) * 0.499 + 0.5;
	shown = dithers ? step(dither, shown) : shown;
	ALBEDO = shows_color ? ALBEDO : shown;
}
"""
const BLOCK := Vector3(2.4, 2.4, 2.4)
const SIDE := 400

var view: TopView
var shader := Shader.new()
var gauge: ShaderMaterial
var deformer: CrushformDeformer


func before_all():
	shader.code = GAUGE


func before_each():
	gauge = ShaderMaterial.new()
	gauge.shader = shader
	view = add_child_autofree(TopView.new())
	view.size = Vector2i(SIDE, SIDE)
	add_block(0)
	face(Vector3.UP, 2.0)


func add_block(panel: int) -> void:
	deformer = Rig.deformer_of(view.slab(gauge, BLOCK, panel))
	deformer.profile.scrape_radius = 10.0


## Looks square at the face whose normal is `outward`, over `width` metres.
func face(outward: Vector3, width: float) -> void:
	view.camera.size = width
	view.camera.look_at_from_position(
		outward * 3.0, Vector3.ZERO, Vector3.FORWARD if outward.y else Vector3.UP
	)


## Gives the whole block this wear and this cover of lines.
func scrape(wear: float, cover: float, along := Vector3.BACK) -> void:
	deformer.profile.max_paint_wear = wear
	deformer.profile.max_scratch = cover
	deformer.apply_scrape(Vector3.ZERO, along * 200.0, 0.25)


func set_input(input: String, value) -> void:
	gauge.set_shader_parameter(input, value)
	deformer.sync_materials()


## The mean of the gauge's three shares.
func shares() -> Vector3:
	var image := await view.picture()
	var sum := Vector3.ZERO
	for y in range(0, SIDE, 2):
		for x in range(y % 4 / 2, SIDE, 2):
			var color := image.get_pixel(x, y)
			sum += Vector3(color.r, color.g, color.b).round()
	return sum / (SIDE * SIDE / 4.0)


## The mean over several panels that are scraped alike.
func mean_shares(wear: float, cover: float) -> Vector3:
	var sum := Vector3.ZERO
	for panel in 4:
		deformer.get_parent().free()
		add_block(panel)
		scrape(wear, cover)
		sum += await shares()
	return sum / 4.0


## The heading of the lines in a part of the picture, from their gradients, as a unit vector on
## screen, and how well they agree on it, from 0 to 1.
func heading(image: Image, area := Rect2i(1, 1, SIDE - 2, SIDE - 2)) -> Dictionary:
	var doubled := Vector2.ZERO
	var energy := 0.0
	for y in range(area.position.y, area.end.y, 2):
		for x in range(area.position.x, area.end.x, 2):
			var slope := Vector2(
				image.get_pixel(x + 1, y).r - image.get_pixel(x - 1, y).r,
				image.get_pixel(x, y + 1).r - image.get_pixel(x, y - 1).r
			)
			doubled += Vector2(slope.x * slope.x - slope.y * slope.y, 2.0 * slope.x * slope.y)
			energy += slope.length_squared()
	return {
		along = Vector2.from_angle(doubled.angle() / 2.0).orthogonal(),
		agreement = doubled.length() / energy
	}


func assert_runs_along(lines: Dictionary, slide: Vector3) -> void:
	var on_screen := (
		(view.camera.unproject_position(slide) - view.camera.unproject_position(Vector3.ZERO))
		. normalized()
	)
	assert_gt(absf(lines.along.dot(on_screen)), cos(deg_to_rad(10.0)), "along %s" % slide)
	assert_gt(lines.agreement, 0.8, "parallel")


func test_the_chipped_share_is_the_wear(wear = use_parameters([0.05, 0.2, 0.5, 1.0])):
	for cover in [0.0, 0.033]:
		assert_almost_eq(
			(await mean_shares(wear, cover)).y, wear, 0.02, "with a cover of %s" % cover
		)


func test_the_lined_share_is_the_cover_until_it_saturates():
	face(Vector3.UP, 0.7)
	for cover in [0.033, 0.2]:
		assert_almost_eq((await mean_shares(0.0, cover)).x, cover, cover / 4.0)
	for cover in [0.5, 1.0]:
		assert_almost_eq((await mean_shares(0.0, cover)).x, 0.36, 0.02)


func test_lines_run_along_the_slide_on_a_side_a_roof_and_a_nose():
	set_input("dithers", false)
	for outward in [Vector3.RIGHT, Vector3.UP, Vector3.BACK]:
		face(outward, 0.25)
		for degrees in [0.0, 23.0, 58.0, 90.0, 140.0]:
			var slide := view.camera.basis.x.rotated(outward, deg_to_rad(degrees))
			deformer.repair()
			scrape(0.0, 0.2, slide)
			assert_runs_along(heading(await view.picture()), slide)


func test_where_two_slides_meet_each_keeps_its_own_lines():
	set_input("dithers", false)
	face(Vector3.UP, 0.6)
	scrape(0.0, 0.2, Vector3.BACK)
	deformer.profile.scrape_radius = 2.0
	deformer.apply_scrape(Vector3(2.0, 1.2, 0.0), Vector3.RIGHT * 2000.0, 0.25)
	var image := await view.picture()
	assert_runs_along(heading(image, Rect2i(1, 1, 90, SIDE - 2)), Vector3.BACK)
	assert_runs_along(heading(image, Rect2i(SIDE - 91, 1, 90, SIDE - 2)), Vector3.RIGHT)
	# A swirl would pass through the diagonal on its way from one to the other.
	for x in range(1, SIDE - 20, 20):
		var lines := heading(image, Rect2i(x, 1, 19, SIDE - 2))
		assert_lt(absf(lines.along.x * lines.along.y) * lines.agreement, 0.1, "at %s" % x)


func test_with_cf_paint_wear_0_the_paint_is_whole_and_the_dent_remains():
	face(Vector3.UP, 3.0)
	var edge := view.pixel_of(Vector3(0.0, 0.0, 1.05))
	deformer.apply_impact(Vector3.BACK * 1.2, Vector3.FORWARD, 15.0, 20.0)
	scrape(0.5, 0.2)
	set_input("cf_paint_wear", 0.0)
	set_input("shows_color", true)
	var image := await view.picture()
	assert_gt(image.get_pixel(200, 200).r, 0.3)
	assert_eq(image.get_pixelv(edge).r, 0.0, "the metal has left this spot")
	set_input("shows_color", false)
	view.camera.size = 1.4
	assert_eq(await shares(), Vector3.ZERO)
	set_input("cf_paint_wear", 0.5)
	assert_almost_eq((await shares()).y, 0.25, 0.03)


func test_snow_lies_on_what_faces_up():
	deformer.add_dirt(CrushformDeformer.DIRT_SNOW, 1.0)
	assert_gt((await shares()).z, 0.95)
	face(Vector3.RIGHT, 0.5)
	view.camera.position.y = 0.6
	assert_lt((await shares()).z, 0.02)


func test_dirt_strength_scales_the_dirt_and_the_built_in_look_turns_it_off():
	for kind in [
		CrushformDeformer.DIRT_DUST, CrushformDeformer.DIRT_MUD, CrushformDeformer.DIRT_SNOW
	]:
		deformer.wash()
		deformer.add_dirt(kind, 0.25)
		set_input("cf_dirt_strength", 1.0)
		var usual := (await shares()).z
		assert_between(usual, 0.15, 0.45)
		set_input("cf_dirt_strength", 2.0)
		assert_gt((await shares()).z, usual * 1.5)
	scrape(0.2, 0.0)
	deformer.add_dirt(CrushformDeformer.DIRT_MUD, 1.0)
	set_input("cf_built_in_look", false)
	assert_almost_eq(await shares(), Vector3(0.0, 0.2, 0.0), Vector3.ONE * 0.02)


func test_wet_darkens():
	set_input("shows_color", true)
	var dry := (await view.picture()).get_pixel(200, 200).r
	deformer.add_dirt(CrushformDeformer.DIRT_WET, 1.0)
	assert_lt((await view.picture()).get_pixel(200, 200).r, dry * 0.85)


func test_nothing_shimmers_from_30_metres():
	set_input("shows_color", true)
	scrape(0.2, 0.2)
	for kind in 4:
		deformer.add_dirt(kind, 0.3)
	# At 30 m, a pixel of a 1080-line picture with the default field of view is 4.3 cm wide.
	view.camera.size = 0.043 * SIDE
	var before := await view.picture()
	view.camera.position.x += 0.043 / 3.0
	var after := await view.picture()
	var worst := 0.0
	for y in range(180, 220):
		for x in range(180, 220):
			worst = maxf(worst, absf(before.get_pixel(x, y).g - after.get_pixel(x, y).g))
	assert_gt(before.get_pixel(200, 200).g, 0.15, "the marks still tint the paint")
	assert_lt(worst, 0.04)
