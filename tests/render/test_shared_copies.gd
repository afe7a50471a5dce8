extends GutTest
## Meshes that share one copy of a material look as they do with a material each.

const Rig = preload("res://tests/support/mesh_rig.gd")
const Studio = preload("res://tests/support/mesh_studio.gd")
const OWN_PAINT = preload("res://tests/support/own_paint.gdshader")

var studio


func before_each():
	studio = add_child_autofree(Studio.new())
	studio.gauge.hide()
	studio.add_child(DirectionalLight3D.new())
	studio.camera.look_at_from_position(Vector3(5, 2, 9), Vector3.ZERO)
	studio.camera.size = 3.2


func test_turned_scaled_and_mirrored_panels():
	await _assert_alike(func(finish): return _tiles(4, finish))


func test_more_panels_than_a_copy_has_slots():
	await _assert_alike(func(finish): return _tiles(12, finish))


func test_panels_that_are_only_dirty():
	var splash = func(body):
		Rig.deformer(body).splash_dirt(CrushformDeformer.DIRT_MUD, Rig.HIT, 0.8, 1)
	await _assert_alike(func(finish): return _tiles(4, finish), splash)


func test_panels_with_a_shader_of_the_users():
	var paint = ShaderMaterial.new()
	paint.shader = OWN_PAINT
	await _assert_alike(func(finish): return _tiles(3, finish), Rig.hit, paint)


func test_an_overlay_over_panels_of_two_materials():
	var build = func(finish):
		var tiles = _tiles(3, func(): return null)
		for index in tiles.size():
			tiles[index].material_override = Rig.material("", Color.BLUE) if index % 2 else null
			tiles[index].material_overlay = finish.call()
		return tiles
	var film = _paint()
	film.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	film.albedo_color.a = 0.5
	await _assert_alike(build, Rig.hit, film)


func test_panels_with_blend_shapes_compression_and_their_own_use_for_the_last_attribute():
	var build = func(finish):
		var tiles = _tiles(3, finish)
		var arrays = Rig.box_arrays(tiles[0].mesh.size)
		var thick = Rig.box_arrays(tiles[0].mesh.size * Vector3(0.5, 0.5, 3))
		thick[Mesh.ARRAY_TEX_UV] = null
		thick[Mesh.ARRAY_INDEX] = null
		var morphing = ArrayMesh.new()
		morphing.blend_shape_mode = Mesh.BLEND_SHAPE_MODE_NORMALIZED
		morphing.add_blend_shape("thick")
		morphing.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays, [thick])
		tiles[4].mesh = morphing
		tiles[4].set_blend_shape_value(0, 0.7)
		var flag = Mesh.ARRAY_FLAG_COMPRESS_ATTRIBUTES
		tiles[7].mesh = Rig.mesh_of(arrays, Mesh.PRIMITIVE_TRIANGLES, flag)
		tiles[5].mesh = Rig.mesh_of(Rig.with_custom(arrays, 3))
		return tiles
	await _assert_alike(build)


func test_a_panel_keeps_its_levels_of_detail():
	var face = PlaneMesh.new()
	face.subdivide_width = 15
	face.subdivide_depth = 15
	var corners = PackedInt32Array([0, 16, 17 * 16, 16, 17 * 17 - 1, 17 * 16])
	var mesh = ArrayMesh.new()
	mesh.add_surface_from_arrays(
		Mesh.PRIMITIVE_TRIANGLES, face.get_mesh_arrays(), [], {0.0001: corners}
	)
	mesh.surface_set_material(0, Rig.material())
	var body = await studio.stage(
		[-1, 1].map(func(y): return Rig.instance("Face", mesh, Vector3.UP * y))
	)
	Rig.deformer(body).add_dirt(CrushformDeformer.DIRT_MUD, 0.5)
	assert_eq(await studio.steady_triangles(), 4)
	studio.mesh_lod_threshold = 0.0
	assert_eq(await studio.steady_triangles(), 2 * 2 * 16 * 16)


func test_a_door_that_opens_and_one_that_falls_off():
	var build = func(finish):
		var tiles = _tiles(3, finish)
		var part = CrushformPart.new()
		part.name = "Part"
		part.loosen_depth = 0.0
		part.detach_depth = 0.0
		part.add_child(tiles.pop_at(5))
		return tiles + [part]
	var wreck = func(body):
		Rig.hit(body)
		await studio.picture()
		body.get_child(4).rotate_y(0.8)
		body.get_node("Part").detach()
		var debris = await body.get_node("Part").detached
		debris.freeze = true
		debris.reparent(body)
	await _assert_alike(build, wreck)


func test_wheels_and_an_attachment():
	var build = func(finish):
		var nodes = [Rig.box("Hull", Rig.HULL, Vector3.ZERO, finish.call())]
		for z in [-0.5, 0.5]:
			nodes.append(Rig.wheel("Wheel", Vector3(1.1, -0.9, z)))
			nodes[-1].material_override = finish.call()
		nodes.append(CrushformAttachment.new())
		nodes[-1].position = Vector3(0.6, -0.4, 1.0)
		nodes[-1].add_child(Rig.box("Horn", Vector3(0.5, 0.2, 0.6), Vector3.ZERO, finish.call()))
		return nodes
	await _assert_alike(build, Rig.hit.bind(Vector3(0.9, -0.8, 1)))


func test_panes_that_crack_and_panes_that_stay_whole():
	var build = func(finish):
		var nodes = [Rig.box()]
		for at in [Vector2(-0.7, -0.7), Vector2(0.3, 0.3), Vector2(-0.7, 0.7), Vector2(0.5, -0.3)]:
			var pane = QuadMesh.new()
			pane.size = Vector2(0.5, 0.5)
			pane.material = finish.call()
			nodes.append(Rig.instance("Pane%d" % nodes.size(), pane, Vector3(at.x, at.y, 1.03)))
		return nodes
	var crack = func(body):
		Rig.deformer(body).apply_impact(Vector3(0.6, 0, 1), Vector3.FORWARD, 6.0)
		var panes = range(1, 5).map(func(index): return body.get_child(index).position)
		var cracked = panes.map(func(at): return Rig.deformer(body).get_glass_damage_at(at) > 0.0)
		assert_eq(cracked, [false, true, false, true])
	await _assert_alike(build, crack, Rig.material("Glass", Color.BLUE))


func test_two_skeletons_and_a_panel_with_none():
	var build = func(finish):
		var skeletons = [Rig.skinned_hull(4), Rig.skinned_hull(8)]
		for index in 2:
			skeletons[index].scale.x = 0.45
			skeletons[index].position.x = index - 0.5
			skeletons[index].get_child(0).material_override = finish.call()
		return skeletons + [Rig.box("Lid", Vector3(2, 0.2, 2), Vector3.UP * 1.1, finish.call())]
	var wreck = func(body):
		Rig.hit(body, Vector3(0, 0.7, 1))
		body.get_child(0).set_bone_pose_rotation(1, Quaternion(Vector3.RIGHT, 0.4))
		body.get_child(1).set_bone_pose_rotation(0, Quaternion(Vector3.RIGHT, -0.3))
	await _assert_alike(build, wreck)


## `build` makes the nodes, and is given a function that returns a material for one mesh.
func _assert_alike(build, damage = Rig.hit, material = _paint()):
	var pictures = []
	for finish in [material.duplicate, func(): return material]:
		var body = await studio.stage(build.call(finish))
		var whole = await studio.picture()
		await damage.call(body)
		pictures.append(await studio.picture())
		assert_gt(Studio.changed_pixels(whole, pictures[-1]), 100, "the damage shows")
		body.free()
	assert_eq(Studio.changed_pixels(pictures[0], pictures[1]), 0)


## The other renderers take long to compile a lit shader in software.
func _paint():
	var paint = Rig.material("Paint")
	if RenderingServer.get_current_rendering_method() == "gl_compatibility":
		paint.shading_mode = BaseMaterial3D.SHADING_MODE_PER_PIXEL
	return paint


## The hull's face as a grid of tiles that share a mesh, and last its back.
func _tiles(count, finish):
	var mesh = BoxMesh.new()
	mesh.size = Vector3(1.9 / count, 1.9 / count, 0.1)
	var tiles = []
	for index in count * count:
		var at = (Vector2(index % count, floorf(float(index) / count)) + Vector2(0.5, 0.5)) / count
		var tile = Rig.instance("Tile%d" % index, mesh, Vector3(at.x * 2 - 1, at.y * 2 - 1, 0.95))
		tile.rotation.z = index * PI / 2
		tile.scale = Vector3(-1, 1, 1.5) if index % 3 == 1 else Vector3.ONE
		tile.material_override = finish.call()
		tiles.append(tile)
	return tiles + [Rig.box("Back", Vector3(2, 2, 0.2), Vector3(0, 0, -0.9), Rig.material("Paint"))]
