extends GutTest

const Rig = preload("res://tests/support/mesh_rig.gd")


func _start(path):
	var body = add_child_autofree(Rig.body([load("res://cars/" + path).instantiate()]))
	await wait_process_frames(2)
	return body


## `expected` takes a surface's node and the name of its material.
func _assert_roles(body, expected):
	for node in body.find_children("*", "MeshInstance3D", true, false):
		for surface in node.mesh.get_surface_count():
			var material = node.get_active_material(surface)
			var title = material.resource_name if material else ""
			var role = Rig.deformer(body).get_role(node, surface)
			assert_eq(role, expected.call(node, title), "%s, %s" % [node.name, title])


func test_every_surface_of_the_concept_car_gets_its_role():
	var expected = func(node, material):
		if node.get_parent().name.begins_with("Wheel"):
			return "wheel"
		if "Interior" in node.name and material != "Glass":
			return "interior"
		return (
			"paint" if material.begins_with("Paint") else "glass" if material == "Glass" else "trim"
		)
	_assert_roles(await _start("car_concept/car_concept.gltf"), expected)


func test_each_car_has_one_copy_for_each_material_and_role():
	for folder in DirAccess.get_directories_at("res://cars"):
		for file in DirAccess.get_files_at("res://cars/" + folder):
			if file.get_extension() in ["gltf", "glb"]:
				var body = await _start(folder.path_join(file))
				assert_eq(Rig.copy_counts(body).values().max(), 1, file)


func test_the_muscle_cars_only_wheel_is_for_steering():
	var expected = func(node, _material):
		return {"Chassis": "paint", "Glass": "glass", "Wheel": "interior"}.get(
			str(node.name), "trim"
		)
	_assert_roles(await _start("muscle_car/muscle_car.glb"), expected)


func test_the_trucks_one_material_takes_three_roles():
	var expected = func(node, _material):
		return {"body": "paint", "underside": "trim"}.get(str(node.name), "wheel")
	_assert_roles(await _start("kenney_truck/vehicle-truck-red.glb"), expected)


func test_the_tank_has_trim_for_tracks_and_wheels_within_its_hull():
	var expected = func(node, material):
		return (
			"trim"
			if node.name.begins_with("Track")
			else "wheel" if material == "Wheels" else "paint"
		)
	_assert_roles(await _start("quaternius_tank/Tank.glb"), expected)


func test_the_skinned_tank_fits_its_lattice():
	var body = await _start("quaternius_tank/Tank.glb")
	var drawn = null
	for node in body.find_children("*", "MeshInstance3D", true, false):
		for vertex in _posed_vertices(node):
			drawn = drawn.expand(vertex) if drawn else AABB(vertex, Vector3.ZERO)
	var bounds = Rig.deformer(body).get_lattice_bounds()
	assert_true(bounds.encloses(drawn), "%s around %s" % [bounds, drawn])
	assert_true(drawn.grow(0.5).encloses(bounds), "%s tight on %s" % [bounds, drawn])


func _posed_vertices(node):
	var posed = []
	for surface in node.mesh.get_surface_count():
		var arrays = node.mesh.surface_get_arrays(surface)
		for index in arrays[Mesh.ARRAY_VERTEX].size():
			var vertex = arrays[Mesh.ARRAY_VERTEX][index]
			posed.append(
				node.global_transform * (_skinned(node, arrays, index) if node.skin else vertex)
			)
	return posed


func _skinned(node, arrays, index):
	var skeleton = node.get_node(node.skeleton)
	var sum = Vector3.ZERO
	for slot in range(index * 4, index * 4 + 4):
		var bind = arrays[Mesh.ARRAY_BONES][slot]
		var bone = skeleton.find_bone(node.skin.get_bind_name(bind))
		var pose = skeleton.get_bone_global_pose(bone) * node.skin.get_bind_pose(bind)
		sum += pose * arrays[Mesh.ARRAY_VERTEX][index] * arrays[Mesh.ARRAY_WEIGHTS][slot]
	return sum
