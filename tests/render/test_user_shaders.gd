extends GutTest
## A shader that knows nothing of Crushform looks the same, dents, and is marked by its role.

const Studio = preload("res://tests/support/material_studio.gd")
const Samples = preload("res://tests/support/material_samples.gd")
const UserShaders = preload("res://tests/support/user_shaders.gd")

## Outlines that differ by no more pixels than this are the same.
const STRAY_PIXELS = 5
## The kinds that the slower renderers draw, unless CRUSHFORM_THOROUGH is set.
const FEW = ["toon", "branches", "world_coordinates"]
const FLAT = "render_mode unshaded;\nvoid fragment() { ALBEDO = vec3(1.0, 0.0, 0.0); }"

var studio
var empty
var dented


func before_all():
	studio = Studio.new()
	studio.camera.projection = Camera3D.PROJECTION_ORTHOGONAL
	studio.camera.size = 2.8
	add_child(studio)
	empty = await studio.shoot()
	dented = await _shoot_dented(Samples.build({shading_mode = 0}))


func after_all():
	studio.free()


func test_every_kind_looks_the_same_until_it_is_hit_and_then_follows_the_dent():
	var materials = UserShaders.all()
	var is_thorough = (
		OS.has_environment("CRUSHFORM_THOROUGH")
		or RenderingServer.get_current_rendering_method() == "gl_compatibility"
	)
	for kind in materials.keys() if is_thorough else FEW:
		var deformer = _add_body(materials[kind])
		var mesh = deformer.get_parent().get_child(0)
		mesh.set_instance_shader_parameter("team", Color.YELLOW)
		var original = await studio.shoot()
		var copy = deformer.get_wired_material(mesh, 0)
		assert_not_same(copy.shader, materials[kind].shader, kind)
		assert_gte(Studio.matching_share(original, await studio.shoot(), empty), 0.995, kind)
		_hit(deformer)
		var picture = await studio.shoot()
		assert_gt(Studio.count_outline_changes(original, dented, empty), 30 * STRAY_PIXELS)
		assert_lte(Studio.count_outline_changes(picture, dented, empty), STRAY_PIXELS, kind)
		deformer.get_parent().free()


func test_an_outline_follows_the_dent_and_stays_clean():
	var material = UserShaders.with_code("void fragment() { discard; }")
	material.next_pass = UserShaders.with_shader(UserShaders.OUTLINE)
	material.next_pass.set_shader_parameter("pixels", 0.0)
	material.next_pass.set_shader_parameter("ink", Color.RED)
	var picture = await _shoot_dented(material, "paint", 1.0)
	assert_lte(Studio.count_outline_changes(picture, dented, empty), STRAY_PIXELS)
	assert_eq(_count_marked(picture), 0)


func test_it_chips_and_gets_dirty_by_its_role():
	var material = UserShaders.with_code(FLAT)
	assert_gt(_count_marked(await _shoot_dented(material, "paint")), 100)
	assert_eq(_count_marked(await _shoot_dented(material, "trim")), 0)
	assert_gt(_count_marked(await _shoot_dented(material, "trim", 1.0)), 1000)
	assert_eq(_count_marked(await _shoot_dented(material, "interior", 1.0)), 0)


func test_a_pattern_in_the_meshs_space_moves_with_the_metal():
	var code = """render_mode unshaded; varying vec2 at;
		void vertex() { at = %s; }
		void fragment() { ALBEDO = vec3(at, 0.0); }"""
	var sheet = QuadMesh.new()
	sheet.size = Vector2(2.0, 2.0)
	var pictures = []
	for place in ["UV", "VERTEX.xy * vec2(0.5, -0.5) + 0.5"]:
		var deformer = _add_body(UserShaders.with_code(code % place), "trim")
		deformer.get_parent().get_child(0).mesh = sheet
		await wait_process_frames(2)
		_hit(deformer)
		pictures.append(await studio.shoot())
		deformer.get_parent().free()
	assert_gte(Studio.matching_share(pictures[0], pictures[1], empty), 0.995)


## A mesh that is turned, scaled and off the origin, so that no two spaces agree.
func _add_body(material, role = "paint"):
	var body = StaticBody3D.new()
	var box = BoxMesh.new()
	box.size = Vector3(1.0, 1.0, 0.2)
	var mesh = studio.add_mesh(box, material, Vector3.ZERO, body)
	mesh.name = "Mesh"
	mesh.scale = Vector3.ONE * 2.0
	body.position.y = 0.1
	body.rotation_degrees.z = 20.0
	var deformer = CrushformDeformer.new()
	deformer.ease_time = 0.0
	deformer.role_overrides = {"meshes/Mesh": role}
	body.add_child(deformer)
	studio.add_child(body)
	return deformer


func _hit(deformer):
	var body = deformer.get_parent()
	deformer.apply_impact(body.to_global(Vector3.RIGHT), -body.basis.x, 15.0, 0.7)


func _shoot_dented(material, role = "paint", dust = 0.0):
	var deformer = _add_body(material, role)
	await wait_process_frames(2)
	_hit(deformer)
	if dust > 0.0:
		deformer.add_dirt(CrushformDeformer.DIRT_DUST, dust)
	var picture = await studio.shoot()
	deformer.get_parent().free()
	return picture


## The pixels that are neither the stage nor pure red.
func _count_marked(picture):
	var count = 0
	for y in picture.get_height():
		for x in picture.get_width():
			var color = picture.get_pixel(x, y)
			count += int(color != empty.get_pixel(x, y) and (color.r < 0.95 or color.g > 0.05))
	return count
