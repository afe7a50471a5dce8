extends GutTest
## Sheet metal that is stretched too far splits, and shows a dark inside with bare edges.

const Rig := preload("res://tests/support/rig.gd")
const TopView := preload("res://tests/support/top_view.gd")
## Red is the inside of a tear, green the metal that tearing bares, and blue wherever it is drawn.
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
	ALBEDO = vec3(1.0);
	CF_PAINT_FRAGMENT
	CFPaint whole = cf_base(vec3(1.0), 0.5, 0.0, cf_surface);
	float bared = cf_tear(whole, cf_surface, cf_style()).bare_metal;
	float dark = step(0.9, cf_painted.torn) * step(ALBEDO.r, 0.1);
	ALBEDO = vec3(dark, step(0.5, bared - cf_painted.torn), 1.0);
}
"""
const BLOCK := Vector3(2.4, 1.5, 2.4)
const TOP := Vector3(0.0, 0.75, 0.0)

var view: TopView
var gauge := ShaderMaterial.new()
var deformer: CrushformDeformer


func before_all():
	gauge.shader = Shader.new()
	gauge.shader.code = GAUGE


func before_each():
	view = add_child_autofree(TopView.new())
	deformer = Rig.deformer_of(view.slab(gauge, BLOCK))


## The mean colour of the middle of the top, after a dent of this depth and radius.
func after_a_dent(depth: float, radius: float) -> Color:
	deformer.repair()
	deformer.apply_impact(TOP, Vector3.DOWN, 2.5 + depth / 0.035, radius)
	var image := await view.picture()
	var area := Rect2i(view.pixel_of(TOP), Vector2i.ZERO)
	area = area.expand(view.pixel_of(Vector3(-0.8, 0.0, -0.8)))
	area = area.expand(view.pixel_of(Vector3(0.8, 0.0, 0.8)))
	var sum := Color(0.0, 0.0, 0.0)
	for y in range(area.position.y, area.end.y):
		for x in range(area.position.x, area.end.x):
			sum += image.get_pixel(x, y)
	return sum / area.get_area()


func test_a_deep_narrow_dent_tears_with_bare_edges_and_no_hole():
	var seen := await after_a_dent(0.65, 0.1)
	assert_between(seen.r, 0.01, 0.3, "the dark inside")
	assert_gt(seen.g, 0.003, "the bare edge")
	assert_gt(seen.b, 0.999, "nothing is left out")


func test_metal_that_is_not_stretched_far_stays_whole():
	for dent in [[0.15, 0.3], [0.5, 90.0]]:
		var seen := await after_a_dent(dent[0], dent[1])
		assert_eq(seen.r + seen.g, 0.0, str(dent))


func test_paint_that_does_not_wear_does_not_tear():
	deformer.role_overrides = {"meshes/Mesh": "trim"}
	var seen := await after_a_dent(0.65, 0.1)
	assert_eq(seen.r + seen.g, 0.0)
