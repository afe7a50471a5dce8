extends GutTest
## A script that assigns materials in every frame never undoes a dent, not for one frame.

const Studio = preload("res://tests/support/material_studio.gd")
const Samples = preload("res://tests/support/material_samples.gd")

var studio
var red = _flat(Color.RED)
var blue = _flat(Color.BLUE)
var clear = _flat(Color.TRANSPARENT)


func before_each():
	studio = add_child_autofree(Studio.new(Vector2i(48, 48)))
	studio.camera.projection = Camera3D.PROJECTION_ORTHOGONAL
	studio.camera.size = 2.5
	clear.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA


func test_the_same_again_keeps_the_dent():
	var assignments = {
		override = func(mesh): mesh.material_override = red,
		surface = func(mesh): mesh.set_surface_override_material(0, red),
		overlay = func(mesh): mesh.material_overlay = red,
		no_override = func(mesh): mesh.material_override = null,
		no_surface = func(mesh): mesh.set_surface_override_material(0, null),
		mesh = func(mesh): mesh.mesh = mesh.mesh,
	}
	for kind in assignments:
		var mesh = _add_car(clear if kind == "overlay" else red)
		assignments[kind].call(mesh)
		var dented = await _dent(mesh)
		for frame in 3:
			var picture = await _shoot_after(assignments[kind].bind(mesh))
			assert_eq(Studio.count_changed(picture, dented), 0, kind)
		mesh.get_parent().free()


func test_two_materials_in_turn_each_show_with_the_dent():
	var mesh = _add_car(null)
	mesh.mesh.material = blue
	var pictures = {blue: await _dent(mesh)}
	var other = _add_car(red)
	mesh.hide()
	pictures[red] = await _dent(other)
	other.get_parent().free()
	mesh.show()
	for material in [red, blue, red, blue]:
		var picture = await _shoot_after(func(): mesh.material_override = material)
		assert_eq(Studio.count_changed(picture, pictures[material]), 0)


func test_one_of_several_surfaces_keeps_its_dent():
	for material in [red, null]:
		var mesh = _add_car(null)
		var both = ArrayMesh.new()
		for surface in 2:
			both.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, mesh.mesh.get_mesh_arrays())
			both.surface_set_material(surface, red)
		mesh.mesh = both
		mesh.set_surface_override_material(1, blue)
		await wait_process_frames(2)
		mesh.set_surface_override_material(1, material)
		var dented = await _dent(mesh)
		var picture = await _shoot_after(mesh.set_surface_override_material.bind(1, material))
		assert_eq(Studio.count_changed(picture, dented), 0)
		mesh.get_parent().free()


func test_a_car_in_view_keeps_its_dent_among_many_wrecks():
	for index in 40:
		var far = _add_car(red)
		far.get_parent().position.x = 50.0 + index * 5.0
		far.get_parent().get_child(1).add_dirt(CrushformDeformer.DIRT_DUST, 0.5)
	var mesh = _add_car(null)
	mesh.material_override = red
	var dented = await _dent(mesh)
	for frame in 3:
		var picture = await _shoot_after(func(): mesh.material_override = red)
		assert_eq(Studio.count_changed(picture, dented), 0)


func _flat(color):
	return Samples.build({shading_mode = 0, albedo_color = color})


func _add_car(material):
	var body = StaticBody3D.new()
	var box = BoxMesh.new()
	box.size = Vector3(2.0, 2.0, 0.4)
	box.material = material
	var mesh = studio.add_mesh(box, null, Vector3.ZERO, body)
	body.add_child(CrushformDeformer.new())
	studio.add_child(body)
	return mesh


## Returns the picture of the wreck, once that is asleep.
func _dent(mesh):
	var intact = await studio.shoot()
	mesh.get_parent().get_child(1).apply_impact(Vector3.RIGHT, Vector3.LEFT, 15.0, 0.7)
	await wait_process_frames(60)
	var dented = await studio.shoot()
	assert_gt(Studio.count_changed(intact, dented), 30)
	return dented


## The assignment comes from a timer, after every node's `_process`.
func _shoot_after(assign):
	await get_tree().process_frame
	get_tree().create_timer(0.0).timeout.connect(assign)
	studio.render_target_update_mode = SubViewport.UPDATE_ONCE
	await RenderingServer.frame_post_draw
	var picture = studio.get_texture().get_image()
	picture.convert(Image.FORMAT_RGB8)
	return picture
