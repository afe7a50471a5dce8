extends GutTest
## Every way of giving a mesh a material follows a dent.

const Studio = preload("res://tests/support/material_studio.gd")
const Samples = preload("res://tests/support/material_samples.gd")
const OWN_PAINT = preload("res://tests/support/own_paint.gdshader")

const UNSHADED = {shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED}
## Outlines that differ by no more pixels than this are the same.
const STRAY_PIXELS = 5

var studio
var empty
var intact
var dented


func before_all():
	studio = Studio.new()
	studio.camera.projection = Camera3D.PROJECTION_ORTHOGONAL
	studio.camera.size = 2.5
	add_child(studio)
	empty = await studio.shoot()
	var box = studio.add_mesh(_box_mesh(), _plain())
	intact = await studio.shoot()
	box.free()
	dented = await _shoot_dented(_plain())


func after_all():
	studio.free()


func test_a_dent_changes_the_outline():
	assert_gt(Studio.count_outline_changes(intact, dented, empty), 30 * STRAY_PIXELS)


func test_a_surface_with_no_material_keeps_its_grey_and_follows_the_dent():
	var box = studio.add_mesh(_box_mesh(), null)
	var original = await studio.shoot()
	box.free()
	var body = _add_body(null)
	await wait_process_frames(2)
	assert_gte(Studio.matching_share(original, await studio.shoot(), empty), 0.995)
	_hit(body.get_child(1))
	_assert_outline(await studio.shoot(), dented)
	body.free()


func test_the_last_of_a_chain_of_passes_follows_the_dent():
	var material = _invisible()
	material.next_pass = _invisible()
	material.next_pass.next_pass = _plain()
	_assert_outline(await _shoot_dented(material), dented)


func test_an_overlay_follows_the_dent():
	_assert_outline(await _shoot_dented(_invisible(), _plain()), dented)


func test_the_shader_from_the_manual_follows_the_dent():
	_assert_outline(await _shoot_dented(_shader_material(OWN_PAINT)), dented)


func test_a_shader_without_deform_follows_the_dent():
	var shader = Shader.new()
	shader.code = """shader_type spatial;
		render_mode unshaded;
		uniform vec3 tint;
		void fragment() { ALBEDO = tint; }"""
	var material = _shader_material(shader)
	material.set_shader_parameter("tint", Vector3.ONE)
	_assert_outline(await _shoot_dented(material), dented)


func test_an_unshaded_pass_does_not_chip():
	var material = _invisible()
	material.next_pass = _plain()
	var picture = await _shoot_dented(material)
	var chips = Studio.count_changed(picture, intact)
	assert_eq(chips, Studio.count_outline_changes(picture, intact, empty))
	assert_gt(
		Studio.count_changed(dented, intact),
		Studio.count_outline_changes(dented, intact, empty),
		"a first pass does chip"
	)


func test_a_triplanar_texture_moves_with_the_metal():
	var deformer = _add_body(null).get_child(1)
	deformer.get_parent().get_child(0).layers = 0
	var sheet = PlaneMesh.new()
	sheet.orientation = PlaneMesh.FACE_Z
	sheet.subdivide_width = 30
	sheet.subdivide_depth = 30
	var mapped = _plain({albedo_texture = Samples.texture(1)})
	var projected = mapped.duplicate()
	projected.uv1_triplanar = true
	projected.uv1_scale = Vector3.ONE * 0.5
	projected.uv1_offset = Vector3(0.5, -0.5, 0.0)
	var instance = studio.add_mesh(sheet, deformer.wire_material(mapped, false))
	var before = await studio.shoot()

	_hit(deformer)
	var by_uvs = await studio.shoot()
	instance.material_override = deformer.wire_material(projected, false)
	assert_lt(Studio.matching_share(before, by_uvs, empty), 0.9, "the dent drags the texture")
	assert_gte(Studio.matching_share(by_uvs, await studio.shoot(), empty), 0.995)
	instance.free()
	deformer.get_parent().free()


func test_a_billboard_keeps_its_shape_and_rides_the_dent():
	var body = _add_body(null)
	body.get_child(0).layers = 0
	var at = Vector3(0.9, 0.0, 0.0)
	var quad = QuadMesh.new()
	quad.size = Vector2(0.4, 0.4)
	var material = _plain({billboard_mode = BaseMaterial3D.BILLBOARD_ENABLED})
	var sprite = studio.add_mesh(quad, null, at)
	sprite.rotation_degrees.y = 90.0
	sprite.material_override = body.get_child(1).wire_material(material, false, sprite.transform)
	_hit(body.get_child(1))
	var picture = await studio.shoot()

	var moved = body.get_child(1).get_displacement_at(at)
	assert_gt(moved.length(), 0.2)
	body.free()
	sprite.material_override = material
	sprite.position += moved
	# The fine folds, which the query leaves out, may shift it by a pixel.
	assert_lte(Studio.count_outline_changes(picture, await studio.shoot(), empty), 64)
	sprite.free()


func _shoot_dented(material, overlay = null):
	var body = _add_body(material, overlay)
	await wait_process_frames(2)
	_hit(body.get_child(1))
	var picture = await studio.shoot()
	body.free()
	return picture


func _add_body(material, overlay = null):
	var body = StaticBody3D.new()
	studio.add_mesh(_box_mesh(), material, Vector3.ZERO, body).material_overlay = overlay
	body.add_child(CrushformDeformer.new())
	body.get_child(1).ease_time = 0.0
	studio.add_child(body)
	return body


func _hit(deformer):
	deformer.apply_impact(Vector3.RIGHT, Vector3.LEFT, 15.0, 0.7)


func _box_mesh():
	var mesh = BoxMesh.new()
	mesh.size = Vector3(2.0, 2.0, 0.4)
	return mesh


func _plain(properties = {}):
	return Samples.build(UNSHADED.merged(properties))


func _invisible():
	return _plain(
		{transparency = BaseMaterial3D.TRANSPARENCY_ALPHA, albedo_color = Color.TRANSPARENT}
	)


func _shader_material(shader):
	var material = ShaderMaterial.new()
	material.shader = shader
	return material


func _assert_outline(picture, expected):
	assert_lte(Studio.count_outline_changes(picture, expected, empty), STRAY_PIXELS)
