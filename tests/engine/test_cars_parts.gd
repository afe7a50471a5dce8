extends GutTest

const Rig = preload("res://tests/support/mesh_rig.gd")
const Model = preload("res://tests/support/panel_car.gd")
## How many bumpers, doors, lids, wings and lamps each has.
const COUNTS = [
	["cartoon_car/cartoon_car.glb", [2, 4, 2, 2, 4]],
	["car_concept/car_concept.gltf", [1, 2, 2, 0, 6]],
	["muscle_car/muscle_car.glb", [2, 0, 0, 0, 8]],
	["kenney_truck/vehicle-truck-red.glb", [2, 0, 0, 0, 0]],
]


func _deformer_of(path, is_stripped = false):
	var body = Rig.body([load("res://cars/" + path).instantiate()])
	if is_stripped:
		Model.strip(body)
	add_child_autofree(body)
	await wait_process_frames(2)
	return Rig.deformer(body)


func test_each_car_has_its_parts(car = use_parameters(COUNTS)):
	var deformer = await _deformer_of(car[0])
	var kinds = ["bumper", "door", "lid", "wing", "lamp"]
	assert_eq(kinds.map(func(kind): return Model.count(deformer, kind)), car[1])
	var is_nameless = func(part): return part.name.begins_with("Object")
	assert_eq(deformer.get_parts().filter(is_nameless), [], "each is its whole named node")


func test_the_tank_has_none():
	assert_eq((await _deformer_of("quaternius_tank/Tank.glb")).get_parts(), [])


func test_a_server_with_no_vertices_finds_no_part_that_a_client_lacks(car = use_parameters(COUNTS)):
	var is_found = func(part): return part.kind != "wheel"
	var of_client = (await _deformer_of(car[0])).get_parts()
	var of_server = (await _deformer_of(car[0], true)).get_parts().filter(is_found)
	assert_eq(of_server.filter(func(part): return part not in of_client), [])
	if car[0].begins_with("cartoon"):
		assert_eq(of_server, of_client.filter(is_found))
