extends GutTest

const Rig = preload("res://tests/support/mesh_rig.gd")
const Studio = preload("res://tests/support/mesh_studio.gd")

const ATTRIBUTES = """
shader_type spatial;
render_mode unshaded;
#include "res://addons/crushform/shaders/cf_deform.gdshaderinc"
varying vec3 custom;
void vertex() {
	custom = vec3(CUSTOM0.x, CUSTOM1.y, CUSTOM2.x);
	CF_DEFORM_VERTEX
}
void fragment() {
	int band = int(SCREEN_UV.y * 12.0) % 3;
	ALBEDO = 0.2 + 0.6 * (band == 0 ? COLOR.rgb : band == 1 ? vec3(UV, UV2.x) : custom);
	CF_DEFORM_FRAGMENT
}
"""

var studio
## The dent that the usual hit leaves in a plain box.
var usual


func before_all():
	before_each()
	usual = await _dent_in([Rig.box()])


func before_each():
	studio = add_child_autofree(Studio.new())


func _dent_in(nodes):
	var body = await studio.stage(nodes)
	Rig.hit(body)
	var dent = await studio.dent()
	body.free()
	return dent


func _assert_usual(dent, why = ""):
	assert_gt(Studio.overlap(dent, usual), 0.9, why)


## Damages the body too lightly to see, on its far side.
func _tap(body):
	Rig.deformer(body).apply_impact(Vector3(0, 0, -1), Vector3.BACK, 3.0)


func test_a_box_of_twelve_triangles_dents_in_mid_face():
	var box = Studio.box_of(usual)
	var middle = studio.camera.unproject_position(Rig.HIT)
	assert_almost_eq(Vector2(box.get_center()), middle, Vector2(4, 4))
	assert_between(box.size.x, 15, 80)
	assert_gt(usual.size(), 0.6 * box.get_area())


func test_every_scale_shows_the_same_dent():
	for scale in [Vector3.ONE * 0.0001, Vector3.ONE * 100, Vector3(0.1, 5, 40), Vector3(-1, 1, 1)]:
		_assert_usual(await _dent_in([Rig.scaled_box(scale)]), str(scale))
	var turned = Node3D.new()
	turned.transform = Transform3D(Basis(Vector3.UP, PI / 2).scaled(Vector3(1, -2, 4)))
	turned.add_child(Rig.box("Hull", Vector3(0.5, 1, 2)))
	_assert_usual(await _dent_in([turned]), "under a turned, uneven, mirrored parent")


func test_every_kind_of_mesh_shows_the_same_dent():
	var faces = Rig.mesh_of(Rig.box_arrays()).get_faces()
	var immediate = ImmediateMesh.new()
	immediate.surface_begin(Mesh.PRIMITIVE_TRIANGLE_STRIP, Rig.material())
	for z in [1, -1]:
		for corner in [Vector2(-1, -1), Vector2(-1, 1), Vector2(1, -1), Vector2(1, 1)]:
			immediate.surface_add_vertex(Vector3(corner.x, corner.y, z))
	immediate.surface_end()
	var csg = CSGBox3D.new()
	csg.size = Rig.HULL
	csg.material = Rig.material()
	var compressed = Rig.mesh_of(
		Rig.box_arrays(), Mesh.PRIMITIVE_TRIANGLES, Mesh.ARRAY_FLAG_COMPRESS_ATTRIBUTES
	)
	var kinds = {
		"positions only": Rig.instance("Hull", Rig.mesh_of(Rig.only_vertices(faces))),
		"compressed": Rig.instance("Hull", compressed),
		"immediate strip": Rig.instance("Hull", immediate),
		"csg": csg,
		"skinned": Rig.skinned_hull(),
		"eight bones": Rig.skinned_hull(8),
	}
	for kind in kinds:
		_assert_usual(await _dent_in([kinds[kind]]), kind)


func test_overrides_and_overlays_dent_too():
	var hull = Rig.box()
	hull.material_override = Rig.material()
	hull.material_overlay = Rig.material("", Color(0, 0, 0, 0.5))
	hull.material_overlay.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	_assert_usual(await _dent_in([hull]))


func test_a_dent_outlasts_a_swap_of_mesh_or_material():
	var hull = Rig.box()
	var body = await studio.stage([hull])
	Rig.hit(body)
	await studio.picture()
	hull.mesh = Rig.mesh_of(Rig.box_arrays())
	_assert_usual(await studio.dent(), "another mesh")
	hull.material_override = Rig.material("", Color.BLUE)
	_assert_usual(await studio.dent(), "another material")
	hull.material_override = hull.material_override
	hull.get_active_material(0).albedo_color = Color.YELLOW
	Rig.deformer(body).sync_materials()
	_assert_usual(await studio.dent(), "the same material again")
	assert_gt((await studio.pixels_of(Color.YELLOW)).size(), 5000)


func test_a_mesh_edited_in_place_is_subdivided_afresh():
	var hull = Rig.box()
	var body = await studio.stage([hull])
	Rig.hit(body)
	for frame in 6:
		hull.mesh.size.y += 0.05
		await wait_process_frames(1)
	await wait_process_frames(20)
	_assert_usual(await studio.dent())
	assert_eq(Studio.box_of(await studio.pixels_of(Color.RED)).size.y, 115, "2.3 m tall")


func test_subdivision_keeps_every_attribute_and_the_blend_shapes():
	var arrays = Rig.box_arrays()
	var colors = PackedColorArray()
	var uvs = PackedVector2Array()
	var bytes = PackedByteArray()
	var halves = PackedByteArray()
	var floats = PackedFloat32Array()
	for vertex in arrays[Mesh.ARRAY_VERTEX]:
		var unit = vertex / 2 + Vector3.ONE / 2
		colors.append(Color(unit.x, unit.y, 1 - unit.x))
		uvs.append(Vector2(unit.y, unit.x))
		bytes.append_array([int(unit.x * 255), 0, 0, 0])
		halves.append_array([0, 0, 0, 0])
		halves.encode_half(halves.size() - 2, unit.y)
		floats.append(1 - unit.y)
	arrays[Mesh.ARRAY_COLOR] = colors
	arrays[Mesh.ARRAY_TEX_UV2] = uvs
	arrays[Mesh.ARRAY_CUSTOM0] = bytes
	arrays[Mesh.ARRAY_CUSTOM1] = halves
	arrays[Mesh.ARRAY_CUSTOM2] = floats
	var formats = Mesh.ARRAY_CUSTOM_RG_HALF << Mesh.ARRAY_FORMAT_CUSTOM1_SHIFT
	formats |= Mesh.ARRAY_CUSTOM_R_FLOAT << Mesh.ARRAY_FORMAT_CUSTOM2_SHIFT
	var narrow = Rig.box_arrays(Vector3(1.2, 2, 2))
	narrow[Mesh.ARRAY_TEX_UV] = null
	narrow[Mesh.ARRAY_INDEX] = null
	var mesh = ArrayMesh.new()
	mesh.blend_shape_mode = Mesh.BLEND_SHAPE_MODE_NORMALIZED
	mesh.add_blend_shape("narrow")
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays, [narrow], {}, formats)
	var hull = Rig.instance("Hull", mesh)
	hull.set_blend_shape_value(0, 0.5)
	hull.material_override = ShaderMaterial.new()
	hull.material_override.shader = Shader.new()
	hull.material_override.shader.code = ATTRIBUTES
	var body = await studio.stage([hull])
	var before = await studio.picture()
	_tap(body)
	assert_eq(Studio.changed_pixels(before, await studio.picture()), 0)
	assert_gt(await studio.steady_triangles(), 1000)


func test_a_whole_body_keeps_its_levels_of_detail_and_a_dented_one_keeps_its_dent():
	var face = PlaneMesh.new()
	face.orientation = PlaneMesh.FACE_Z
	face.center_offset.z = 1.0
	face.subdivide_width = 63
	face.subdivide_depth = 63
	var corners = PackedInt32Array([0, 64, 65 * 64, 64, 65 * 65 - 1, 65 * 64])
	var mesh = ArrayMesh.new()
	mesh.add_surface_from_arrays(
		Mesh.PRIMITIVE_TRIANGLES, face.get_mesh_arrays(), [], {0.0001: corners}
	)
	mesh.surface_set_material(0, Rig.material())
	var back = Rig.box("Back", Vector3(2, 2, 0.2), Vector3(0, 0, -0.9))
	var body = await studio.stage([Rig.instance("Face", mesh), back])
	var whole = await studio.steady_triangles()
	assert_lt(whole, 100)
	Rig.hit(body)
	_assert_usual(await studio.dent())
	Rig.deformer(body).repair()
	assert_eq(await studio.steady_triangles(), whole)


func test_removing_the_deformer_or_a_mesh_restores_the_picture():
	var hull = Rig.box()
	hull.set_surface_override_material(0, Rig.material("", Color.BLUE))
	var body = await studio.stage([hull])
	var before = await studio.picture()
	Rig.hit(body)
	assert_gt(Studio.changed_pixels(before, await studio.picture()), 200)
	hull.reparent(studio)
	assert_eq(Studio.changed_pixels(before, await studio.picture()), 0, "the mesh left")
	hull.reparent(body)
	_assert_usual(await studio.dent(), "the mesh came back")
	Rig.deformer(body).free()
	assert_eq(Studio.changed_pixels(before, await studio.picture()), 0, "the deformer left")
	assert_lt(await studio.steady_triangles(), 100)


func test_a_mesh_that_moves_to_another_body_shows_that_bodys_dents():
	var hull = Rig.box()
	var old_body = await studio.stage([hull])
	var new_body = await studio.stage([Rig.box()])
	Rig.hit(new_body)
	await studio.picture()
	hull.reparent(new_body)
	# Asking makes the new body wire it before the old one has noticed.
	assert_not_null(Rig.deformer(new_body).get_wired_material(hull, 0))
	_assert_usual(await studio.dent())
	assert_null(Rig.deformer(old_body).get_wired_material(hull, 0))


func test_a_wheel_stays_round_and_moves_back_with_its_arch():
	studio.camera.look_at_from_position(Vector3(10, -0.5, 0), Vector3(0, -0.5, 0))
	var body = await studio.stage([Rig.box(), Rig.wheel("Wheel", Vector3(1.1, -0.9, 0.5))])
	var before = await studio.pixels_of(Color.BLUE)
	Rig.hit(body, Vector3(0.9, -0.8, 1))
	var after = await studio.pixels_of(Color.BLUE)
	var shift = Studio.box_of(after).position - Studio.box_of(before).position
	assert_gt(shift.x, 7)
	assert_eq(shift.y, 0)
	var moved = {}
	for pixel in before:
		moved[pixel + shift] = true
	assert_gt(Studio.overlap(moved, after), 0.94)


func test_wheels_that_share_a_mesh_move_as_they_do_with_a_mesh_each():
	studio.camera.look_at_from_position(Vector3(10, -0.5, 0), Vector3(0, -0.5, 0))
	var apart = [0.5, -0.5].map(func(z): return Rig.wheel("Wheel", Vector3(1.1, -0.9, z)))
	var both = SurfaceTool.new()
	for wheel in apart:
		both.append_from(wheel.mesh, 0, Transform3D().translated(Vector3.DOWN) * wheel.transform)
	both.set_material(apart[0].mesh.material)
	await _assert_wheels_move_alike(apart, Rig.instance("Wheels", both.commit(), Vector3.UP))


func _assert_wheels_move_alike(apart, together):
	var seen = []
	for wheels in [apart, [together]]:
		var body = await studio.stage([Rig.box()] + wheels)
		var before = await studio.pixels_of(Color.BLUE)
		Rig.hit(body, Vector3(0.9, -0.8, 1))
		seen.append(await studio.pixels_of(Color.BLUE))
		assert_lt(Studio.overlap(before, seen[-1]), 0.9)
		body.free()
	assert_gt(Studio.overlap(seen[0], seen[1]), 0.98)


func test_wheels_that_their_bones_put_in_place_move_with_their_arches():
	studio.camera.look_at_from_position(Vector3(10, -0.5, 0), Vector3(0, -0.5, 0))
	var apart = [0.5, -0.5].map(func(z): return Rig.wheel("Wheel", Vector3(1.1, -0.9, z)))
	var skeleton = Skeleton3D.new()
	var skinned = Rig.instance("Wheels", null)
	skinned.skin = Skin.new()
	skinned.skeleton = ".."
	skeleton.add_child(skinned)
	var both = SurfaceTool.new()
	both.begin(Mesh.PRIMITIVE_TRIANGLES)
	both.set_material(apart[0].mesh.material)
	for bone in 2:
		skeleton.set_bone_pose(skeleton.add_bone(str(bone)), apart[bone].transform)
		skinned.skin.add_bind(bone, Transform3D())
		both.set_bones([bone, 0, 0, 0])
		both.set_weights([1, 0, 0, 0])
		for vertex in apart[bone].mesh.get_faces():
			both.add_vertex(vertex)
	skinned.mesh = both.commit()
	await _assert_wheels_move_alike(apart, skeleton)


func test_a_baked_mesh_keeps_its_lightmap_when_it_is_dented_and_repaired():
	var hull = Rig.box("Hull", Rig.HULL, Vector3.ZERO, StandardMaterial3D.new())
	hull.mesh.add_uv2 = true
	var body = Rig.body([hull])
	body.name = "Body"
	var light = Image.create_empty(4, 4, false, Image.FORMAT_RGBAH)
	light.fill(Color.BLUE)
	var atlas = Texture2DArray.new()
	atlas.create_from_images([light])
	var lightmap = LightmapGI.new()
	lightmap.light_data = LightmapGIData.new()
	lightmap.light_data.lightmap_textures = [atlas]
	lightmap.light_data.add_user("../Body/Hull", Rect2(0, 0, 1, 1), 0, -1)
	var level = Node3D.new()
	for node in [body, lightmap]:
		level.add_child(node)
		node.owner = level
	studio.add_child(level)
	assert_gt((await studio.pixels_of(Color.BLUE)).size(), 9000)
	_tap(body)
	assert_gt(await studio.steady_triangles(), 300)
	assert_gt((await studio.pixels_of(Color.BLUE)).size(), 9000)
	Rig.deformer(body).repair()
	assert_gt((await studio.pixels_of(Color.BLUE)).size(), 9000)


func test_a_mesh_pushed_into_view_is_not_culled():
	studio.camera.size = 0.4
	studio.camera.cull_mask = 2
	studio.camera.look_at_from_position(Vector3(10, 0.2, 0.6), Vector3(0, 0.2, 0.6))
	for scale in [0.0001, 1.0, 100.0]:
		var badge = Rig.scaled_box(Vector3.ONE * scale, Vector3.ONE * 0.1, Rig.HIT)
		badge.layers = 2
		var body = await studio.stage([Rig.box(), badge], {"meshes/.": "trim"})
		assert_eq((await studio.pixels_of(Color.RED)).size(), 0)
		Rig.hit(body)
		assert_gt((await studio.pixels_of(Color.RED)).size(), 100, str(scale))
		body.free()


func test_a_spot_lights_shadow_follows_a_second_hit_while_nothing_moves():
	studio.positional_shadow_atlas_size = 512
	studio.gauge.hide()
	studio.camera.look_at_from_position(Vector3(-2.5, 0.2, 1), Vector3(-3, 0.2, 1))
	studio.add_child(Rig.box("Screen", Vector3(0.1, 8, 8), Vector3(-3, 0, 0), null))
	var lamp = SpotLight3D.new()
	lamp.shadow_enabled = true
	lamp.spot_range = 30.0
	lamp.spot_angle = 20.0
	lamp.spot_attenuation = 0.0
	studio.add_child(lamp)
	lamp.look_at_from_position(Vector3(6, 0.2, 1), Vector3(0, 0.2, 1))
	var body = await studio.stage([Rig.box("Hull", Vector3(0.2, 2, 2))])
	_tap(body)
	var before = await studio.picture()
	Rig.hit(body, Vector3(0, 0.2, 1))
	assert_gt(Studio.changed_pixels(before, await studio.picture()), 300)
