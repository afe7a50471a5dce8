extends GutTest
## Real models look the same with a deformer as without.

const Studio = preload("res://tests/support/material_studio.gd")

const CARS = [
	"res://cars/car_concept/car_concept.gltf",
	"res://cars/kenney_truck/vehicle-truck-red.glb",
	"res://cars/muscle_car/muscle_car.glb",
	"res://cars/quaternius_tank/Tank.glb",
]


func test_a_car_matches_its_original_when_new_and_when_repaired(path = use_parameters(CARS)):
	var studio = add_child_autofree(Studio.new(Vector2i(320, 200)))
	studio.add_sky()
	# A damaged body has no levels of detail, and they are not what is compared here.
	studio.mesh_lod_threshold = 0.0
	var body = StaticBody3D.new()
	body.add_child(load(path).instantiate())
	studio.add_child(body)
	var bounds = _bounds(body)
	var eye = bounds.get_center() + Vector3(0.7, 0.4, 0.7) * bounds.size.length()
	studio.camera.look_at_from_position(eye, bounds.get_center())
	body.hide()
	var empty = await studio.shoot()
	body.show()
	var original = await studio.shoot()
	assert_gt(Studio.count_changed(original, empty), 8000, path + " is in view")

	var deformer = CrushformDeformer.new()
	deformer.ease_time = 0.0
	body.add_child(deformer)
	await wait_process_frames(2)
	var wired = await studio.shoot()
	assert_gte(Studio.matching_share(original, wired, empty), 0.995, path)

	# Any damage swaps in the deforming materials. This graze is on the far side.
	deformer.apply_impact(
		bounds.position + bounds.size * Vector3(0.0, 0.5, 0.2), Vector3.RIGHT, 3.0, 0.1
	)
	assert_gte(
		Studio.matching_share(original, await studio.shoot(), empty), 0.995, path + " grazed"
	)

	var side = bounds.get_center() + Vector3.RIGHT * bounds.size.x / 2.0
	deformer.apply_impact(side, Vector3.LEFT, 20.0, bounds.size.z / 4.0)
	assert_lt(Studio.matching_share(original, await studio.shoot(), empty), 0.95, path + " dents")

	deformer.repair()
	var repaired = await studio.shoot()
	assert_gte(Studio.matching_share(original, repaired, empty), 0.995, path + " repaired")


func _bounds(body):
	var boxes = body.find_children("*", "MeshInstance3D", true, false).map(
		func(mesh): return mesh.global_transform * mesh.get_aabb()
	)
	return boxes.reduce(func(all, box): return all.merge(box))
