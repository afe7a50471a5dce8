extends GutTest
## What is drawn lies where the queries say.

const Rig := preload("res://tests/support/rig.gd")
const TopView := preload("res://tests/support/top_view.gd")
const PIXEL := 0.01

var view: TopView


func before_each():
	view = add_child_autofree(TopView.new())


func notch(body: Node, fold_amplitude: float) -> void:
	Rig.deformer_of(body).profile.fold_amplitude = fold_amplitude
	Rig.deformer_of(body).apply_impact(TopView.EDGE, Vector3.FORWARD, 16.0, 0.6)


## For each column of pixels, the lowest row that the queries put the slab's edge on.
func expected_outline(body: Node) -> Dictionary:
	var rows := {}
	for across in range(-200, 201):
		for up in range(-3, 4):
			var rest := Vector3(across * 0.005, up * 0.05, TopView.EDGE.z)
			var at := view.pixel_of(rest + Rig.deformer_of(body).get_displacement_at(rest))
			rows[at.x] = maxi(rows.get(at.x, 0), at.y)
	return rows


## The furthest, in metres, that the drawn edge lies from the expected one.
func outline_error(body: Node, is_slab: Callable) -> float:
	var image := await view.picture()
	var expected := expected_outline(body)
	var worst := 0.0
	for x in expected:
		var y := image.get_height() - 1
		while y > 0 and not is_slab.call(image, x, y):
			y -= 1
		var nearest := INF
		for other in expected:
			nearest = minf(nearest, Vector2(x, y).distance_to(Vector2(other, expected[other])))
		worst = maxf(worst, nearest * PIXEL)
	assert_gt((expected.values().max() - expected.values().min()) * PIXEL, 0.35, "a deep notch")
	return worst


func test_the_surface_lies_where_the_queries_say(folds = use_parameters([0.0, 0.03])):
	var body := view.slab(TopView.flat_white())
	notch(body, folds)
	assert_lt(await outline_error(body, TopView.is_lit), 2.0 * PIXEL + folds)


func test_the_shadow_lies_where_the_queries_say():
	var body := view.slab(TopView.flat_white())
	body.get_node("Mesh").cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_SHADOWS_ONLY
	Rig.add_box_mesh(view, Vector3(4.0, 0.1, 4.0)).position.y = -0.8
	var sun := DirectionalLight3D.new()
	sun.rotation.x = -PI / 2.0
	sun.shadow_enabled = true
	sun.directional_shadow_mode = DirectionalLight3D.SHADOW_ORTHOGONAL
	view.add_child(sun)
	await view.picture()
	notch(body, 0.0)
	var is_shaded := func(image, x, y): return not TopView.is_lit(image, x, y)
	assert_lt(await outline_error(body, is_shaded), 2.0 * PIXEL)


func test_a_dent_is_still_there_from_3_10_and_30_metres():
	var body := view.slab(TopView.flat_white())
	var fine := BoxMesh.new()
	fine.size = TopView.SLAB
	fine.subdivide_width = 80
	fine.subdivide_height = 10
	fine.subdivide_depth = 70
	var imported := ImporterMesh.new()
	imported.add_surface(Mesh.PRIMITIVE_TRIANGLES, fine.get_mesh_arrays())
	imported.generate_lods(60.0, 25.0, [])
	assert_gt(imported.get_surface_lod_count(0), 2)
	body.get_node("Mesh").mesh = imported.get_mesh()
	view.camera.projection = Camera3D.PROJECTION_PERSPECTIVE
	view.camera.far = 100.0
	view.size = Vector2i(720, 720)

	for distance in [3.0, 10.0, 30.0]:
		view.camera.position.y = distance
		var probes := [view.pixel_of(TopView.EDGE * 0.8), view.pixel_of(TopView.EDGE * 0.3)]
		var look := func():
			var image := await view.picture()
			return probes.map(func(at): return TopView.is_lit(image, at.x, at.y))
		Rig.deformer_of(body).repair()
		assert_eq(await look.call(), [true, true], "whole, from %s m" % distance)
		notch(body, 0.03)
		assert_eq(await look.call(), [false, true], "dented, from %s m" % distance)
