extends GutTest
## What a body leaves undrawn, and undone, where it has no damage or is far away.

const Rig = preload("res://tests/support/mesh_rig.gd")
const Studio = preload("res://tests/support/mesh_studio.gd")
const COMPILATIONS = [
	RenderingServer.RENDERING_INFO_PIPELINE_COMPILATIONS_SURFACE,
	RenderingServer.RENDERING_INFO_PIPELINE_COMPILATIONS_DRAW,
]

var studio


func before_each():
	studio = add_child_autofree(Studio.new())


func test_a_whole_body_draws_its_own_material_and_an_edit_outlasts_the_first_hit():
	var paint = Rig.material()
	var body = await studio.stage([Rig.box("Hull", Rig.HULL, Vector3.ZERO, paint)])
	paint.albedo_color = Color.BLUE
	var face = (await studio.pixels_of(Color.BLUE)).size()
	assert_almost_eq(face, 100 * 100, 300)
	Rig.hit(body)
	var dent = (await studio.dent()).size()
	assert_gt(dent, 500)
	assert_almost_eq((await studio.pixels_of(Color.BLUE)).size() + dent, face, 300)


func test_a_second_body_shows_an_edit_that_the_first_has_not_taken():
	var paint = Rig.material()
	var first = Rig.body([Rig.box("Hull", Rig.HULL, Vector3.ZERO, paint)])
	first.position.x = 10.0
	studio.add_child(first)
	await studio.picture(1)
	paint.albedo_color = Color.BLUE
	var body = await studio.stage([Rig.box("Hull", Rig.HULL, Vector3.ZERO, paint)])
	await studio.picture(2)
	Rig.hit(body)
	var dent = (await studio.dent()).size()
	assert_gt(dent, 500)
	assert_almost_eq((await studio.pixels_of(Color.BLUE)).size() + dent, 100 * 100, 300)


func test_a_second_body_of_a_kind_shows_a_hit_in_its_first_frame():
	var paint = Rig.material()
	var bodies = []
	for kind in 2:
		var parts = range(12).map(
			func(n): return Rig.box("Part%d" % n, Rig.HULL, Vector3.FORWARD * n * 0.001, paint)
		)
		bodies.append(Rig.body(parts))
	bodies[0].position.x = 10.0
	studio.add_child(bodies[0])
	await studio.picture(1)
	await get_tree().process_frame
	studio.add_child(bodies[1])
	Rig.hit(bodies[1])
	assert_eq((await studio.picture(1)).get_pixel(75, 50), Color.GREEN)


func test_a_mesh_is_subdivided_on_screen_only_once_a_dent_reaches_it():
	studio.gauge.hide()
	var hull = Rig.box()
	var tail = Rig.box("Tail", Vector3(2.0, 2.0, 0.5), Vector3(4.0, 0.0, -3.0))
	var body = await studio.stage([hull, tail])
	# A hard hit would twist the whole body a little.
	assert_gt(Rig.deformer(body).apply_impact(Rig.HIT, Vector3.FORWARD, 5.0), 0.05)
	hull.hide()
	studio.camera.position.x = tail.position.x
	assert_eq(await studio.steady_triangles(), 12)
	Rig.deformer(body).apply_impact(tail.position + Vector3.FORWARD * 0.25, Vector3.BACK, 10.0)
	assert_gt(await studio.steady_triangles(), 300)
	Rig.deformer(body).repair()
	assert_eq(await studio.steady_triangles(), 12)


func test_a_mesh_that_a_hard_hit_only_twists_is_subdivided_only_if_its_edges_are_long():
	studio.gauge.hide()
	var hull = Rig.box("Hull", Vector3(2.0, 1.2, 4.4))
	var small = Rig.box("Lamp", Vector3.ONE * 0.15, Vector3(0.7, 0.4, -1.9))
	var long = Rig.box("Shelf", Vector3(1.9, 0.2, 1.9), Vector3(0.0, -0.4, -1.2))
	var body = await studio.stage([hull, small, long])
	Rig.hit(body, Vector3(0.5, 0.0, 2.2))
	assert_gt(Rig.deformer(body).get_displacement_at(small.position).length(), 0.001)
	hull.hide()
	long.hide()
	assert_eq(await studio.steady_triangles(), 12)
	long.show()
	assert_gt(await studio.steady_triangles(), 300)


func test_a_far_wreck_has_fewer_triangles_and_its_dent_still_shows_from_thirty_metres():
	var body = await studio.stage([Rig.box()])
	Rig.hit(body)
	studio.camera.projection = Camera3D.PROJECTION_PERSPECTIVE
	studio.camera.far = 100.0
	var seen = []
	for distance in [3.0, 30.0]:
		studio.camera.position.z = 1.0 + distance
		# Its pixels are those of Godot's default view at 1280 x 720.
		studio.camera.fov = 14.6
		studio.gauge.hide()
		seen.append(await studio.steady_triangles())
	assert_lt(seen[1], seen[0] / 3)
	studio.gauge.show()
	var far = (await studio.dent()).size()
	studio.mesh_lod_threshold = 0.0
	var finest = (await studio.dent()).size()
	assert_gt(finest, 50)
	assert_almost_eq(float(far) / finest, 1.0, 0.2)


func test_shaders_are_warmed_up_unseen_so_that_the_first_hit_compiles_none():
	studio.gauge.hide()
	var paint = Rig.material()
	# No other test makes this shader.
	paint.disable_fog = true
	paint.disable_receive_shadows = true
	# The second needs a tag, and so has another vertex format.
	var hulls = [0.0, -0.1].map(func(z): return Rig.box("Hull", Rig.HULL, Vector3.BACK * z, paint))
	var body = Rig.body(hulls)
	await get_tree().process_frame
	studio.add_child(body)
	var first = await studio.picture(2)
	assert_gt(studio.triangles_drawn(), 24)
	assert_eq(await studio.steady_triangles(), 24)
	assert_eq(Studio.changed_pixels(first, await studio.picture()), 0)
	# Compatibility does not count these.
	var before = COMPILATIONS.map(RenderingServer.get_rendering_info)
	Rig.hit(body)
	assert_gt(await studio.steady_triangles(), 300)
	assert_eq(COMPILATIONS.map(RenderingServer.get_rendering_info), before)


func test_a_body_with_many_parts_is_warmed_up_in_its_first_frames():
	studio.gauge.hide()
	var nodes = [Rig.box("Hull", Vector3(2.0, 1.2, 4.4))]
	for index in 10:
		var at = Vector3(index % 2 * 1.4 - 0.7, index * 0.1 - 0.5, 2.2)
		nodes.append(Rig.box("Headlight%d" % index, Vector3(0.3, 0.08, 0.05), at))
	var body = Rig.body(nodes)
	await get_tree().process_frame
	studio.add_child(body)
	await studio.picture(2)
	assert_gt(Rig.deformer(body).get_parts().size(), 4)
	assert_gt(studio.triangles_drawn(), 12 * nodes.size())


func test_the_particles_are_warmed_up_unseen_by_the_first_body_that_has_effects():
	studio.gauge.hide()
	var body = await studio.stage([Rig.box()])
	var plain = await studio.picture(8)
	body.add_child(CrushformEffects.new())
	var warming = await studio.picture(3)
	assert_gt(studio.triangles_drawn(), 20)
	assert_eq(Studio.changed_pixels(plain, warming), 0)
	assert_eq(await studio.steady_triangles(), 12)
