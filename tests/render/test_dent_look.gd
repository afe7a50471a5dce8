extends GutTest
## Normals, folds and chips.

const Rig := preload("res://tests/support/rig.gd")
const TopView := preload("res://tests/support/top_view.gd")
## Draws the normal in red and green, about mid grey, and the paint's layer in blue.
const GAUGE := """
shader_type spatial;
render_mode unshaded;
#include "res://addons/crushform/shaders/cf_deform.gdshaderinc"
#include "res://addons/crushform/shaders/cf_paint.gdshaderinc"
void vertex() {
	CF_DEFORM_VERTEX
}
void fragment() {
	CF_DEFORM_FRAGMENT
	CF_PAINT_FRAGMENT
	float layer = step(0.5, cf_painted.chipped) + step(0.5, cf_painted.bare_metal);
	vec3 shown = vec3(cf_surface.normal.xy * 0.5 + 0.5, layer * 0.5);
	ALBEDO = OUTPUT_IS_SRGB ? shown : pow((shown + 0.055) / 1.055, vec3(2.4));
}
"""
const BLOCK := Vector3(2.4, 1.5, 2.4)
const TOP := Vector3(0.0, 0.75, 0.0)

var view: TopView
var gauge := ShaderMaterial.new()
var body: StaticBody3D
var deformer: CrushformDeformer


func before_all():
	gauge.shader = Shader.new()
	gauge.shader.code = GAUGE


func before_each():
	view = add_child_autofree(TopView.new())
	body = view.slab(gauge, BLOCK)
	deformer = Rig.deformer_of(body)


## The gauge's tilt along X and Z.
func tilt(image: Image, at: Vector2i) -> Vector2:
	var color := image.get_pixelv(at)
	return Vector2(color.r * 2.0 - 1.0, 1.0 - color.g * 2.0)


## How much the normal changes from pixel to pixel, along X and along Z.
func roughness(image: Image, area: Rect2i) -> Vector2:
	var sum := Vector2.ZERO
	for y in range(area.position.y, area.end.y):
		for x in range(area.position.x, area.end.x):
			var here := tilt(image, Vector2i(x, y))
			sum.x += here.distance_to(tilt(image, Vector2i(x + 1, y)))
			sum.y += here.distance_to(tilt(image, Vector2i(x, y + 1)))
	return sum / area.get_area()


## The shares of a close-up of the top that are chipped, and that are bare metal.
func chips() -> Vector2:
	view.camera.size = 1.6
	view.size = Vector2i(512, 512)
	var image := await view.picture()
	var counts := Vector2.ZERO
	for y in range(0, 512, 4):
		for x in range(0, 512, 4):
			var layer := image.get_pixel(x, y).b
			counts += Vector2(float(layer > 0.25), float(layer > 0.75))
	return counts / (128.0 * 128.0)


## Presses the whole top 0.3 m down, so that it loses `lost` of its paint, cracking included.
func wear_the_top(lost: float) -> void:
	deformer.profile.max_paint_wear = lost - 0.06
	deformer.profile.dent_abrasion = 100.0
	deformer.apply_impact(TOP, Vector3.DOWN, 2.5 + 0.3 / 0.035, 90.0)


func test_normals_follow_the_slope_that_the_queries_give():
	deformer.profile.fold_amplitude = 0.0
	deformer.apply_impact(TOP, Vector3.DOWN, 9.0, 0.8)
	var image := await view.picture()
	var dented := func(rest): return rest + deformer.get_displacement_at(rest)
	for rest in [TOP + Vector3.RIGHT * 0.5, TOP + Vector3.FORWARD * 0.45]:
		var along_x: Vector3 = (
			dented.call(rest + Vector3.RIGHT * 0.06) - dented.call(rest + Vector3.LEFT * 0.06)
		)
		var along_z: Vector3 = (
			dented.call(rest + Vector3.BACK * 0.06) - dented.call(rest + Vector3.FORWARD * 0.06)
		)
		var normal := along_z.cross(along_x).normalized()
		assert_lt(normal.y, 0.98, "a real slope")
		var seen := tilt(image, view.pixel_of(dented.call(rest)))
		assert_almost_eq(seen, Vector2(normal.x, normal.z), Vector2.ONE * 0.05)


func test_folds_run_across_the_squeeze_and_leave_the_rest_smooth():
	for inward in [Vector3.FORWARD, Vector3.LEFT]:
		deformer.repair()
		deformer.apply_impact(-inward * 1.2, inward, 13.0, 90.0)
		var image := await view.picture()
		var size := Vector2i(160, 44) if inward.z else Vector2i(44, 160)
		var folded := roughness(image, Rect2i(view.pixel_of(inward * -0.55) - size / 2, size))
		var ratio := folded.y / folded.x if inward.z else folded.x / folded.y
		assert_gt(folded.length(), 0.05, "folded")
		assert_gt(ratio, 1.5, "across %s" % inward)
		var far := roughness(image, Rect2i(view.pixel_of(inward * 0.7) - size / 2, size))
		assert_lt(far.length(), 0.001, "smooth")


## One panel holds only a few creases and patches, so this takes the mean of several.
func mean_chipped(lost: float, fold_amplitude: float) -> float:
	var sum := 0.0
	for panel in 8:
		body.free()
		body = view.slab(gauge, BLOCK, panel)
		deformer = Rig.deformer_of(body)
		deformer.profile.fold_amplitude = fold_amplitude
		wear_the_top(lost)
		sum += (await chips()).x
	return sum / 8.0


func test_a_deep_dent_cracks_0_06_of_the_paint_on_top_of_its_wear():
	for lost in [0.06, 0.2]:
		assert_almost_eq(await mean_chipped(lost, 0.0), lost, 0.015)


func test_creases_gather_the_chips_and_keep_their_share():
	for lost in [0.08, 0.2, 0.5]:
		assert_almost_eq(await mean_chipped(lost, 0.03), lost, 0.03)


func test_a_panel_that_a_bend_only_carries_stays_smooth_and_whole():
	body.free()
	body = view.slab(gauge, Vector3(1.8, 1.2, 4.4))
	deformer = Rig.deformer_of(body)
	deformer.apply_crash(Vector3(0.9, 0.0, 0.0), Vector3.LEFT, 22.0, 0.15)
	var end := Vector3(0.0, 0.6, 1.9)
	var moved := deformer.get_displacement_at(end)
	assert_gt(moved.length(), 0.15, "carried")
	view.camera.position += end + moved
	view.camera.size = 0.4
	var image := await view.picture()
	var area := Rect2i(50, 50, 200, 200)
	assert_lt(roughness(image, area).length(), 0.001, "smooth")
	var most_chipped := 0.0
	for i in area.get_area():
		var at := area.position + Vector2i(i % 200, floori(i / 200.0))
		most_chipped = maxf(most_chipped, image.get_pixelv(at).b)
	assert_lt(most_chipped, 0.25, "whole")


func test_light_wear_shows_primer_and_heavy_wear_metal():
	wear_the_top(0.06)
	var light := await chips()
	assert_lt(light.y / light.x, 0.35)
	deformer.repair()
	wear_the_top(0.2)
	var heavy := await chips()
	assert_between(heavy.y / heavy.x, 1.0 / 3.0, 0.8)


func test_only_paint_chips():
	wear_the_top(0.5)
	for role in ["glass", "trim"]:
		deformer.role_overrides = {"meshes/Mesh": role}
		assert_eq((await chips()).x, 0.0, role)
