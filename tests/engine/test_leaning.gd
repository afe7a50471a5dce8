extends "res://tests/support/deformer_test.gd"
## A model that a script leans under its body keeps its wheels and its lattice.

const LEANS := [Vector3(10, 0, 0), Vector3(0, 0, 20), Vector3(-15, 25, 12), Vector3(0, 0, 40)]

var model: Node3D
var shell: MeshInstance3D
var wheels := []


func build() -> void:
	car = rig.car(Vector3.UP * 5.0 * rig.get_child_count())
	deformer = Rig.deformer_of(car)
	model = Node3D.new()
	car.add_child(model)
	shell = car.get_child(1)
	shell.reparent(model, false)
	wheels = []
	for corner in [Vector2(1, 1), Vector2(1, -1), Vector2(-1, 1), Vector2(-1, -1)]:
		var wheel := MeshInstance3D.new()
		wheel.name = "wheel_%d" % wheels.size()
		wheel.mesh = CylinderMesh.new()
		wheel.mesh.top_radius = 0.33
		wheel.mesh.bottom_radius = 0.33
		wheel.mesh.height = 0.22
		wheel.rotation.z = PI / 2.0
		wheel.position = Vector3(0.9 * corner.x, -0.6, 1.4 * corner.y)
		model.add_child(wheel)
		wheels.append(wheel)


func lean(node: Node3D, degrees: Vector3) -> void:
	for step in 12:
		node.rotation_degrees = degrees * (step + 1) / 12.0
		await get_tree().process_frame
	await wait_process_frames(6)


func roles() -> Array:
	return wheels.map(func(wheel): return deformer.get_role(wheel, 0))


func test_wheels_stay_wheels_and_the_lattice_stays_put(degrees = use_parameters(LEANS)):
	for is_shell_alone in [false, true]:
		build()
		await wait_process_frames(4)
		var bounds := deformer.get_lattice_bounds()
		await lean(shell if is_shell_alone else model, degrees)
		deformer.sync_materials()
		assert_eq(roles(), ["wheel", "wheel", "wheel", "wheel"])
		assert_eq(deformer.get_lattice_bounds(), bounds)


func test_they_stay_wheels_on_a_model_that_is_laid_over():
	build()
	await wait_process_frames(4)
	await lean(model, Vector3(0, 0, 80))
	assert_eq(roles(), ["wheel", "wheel", "wheel", "wheel"])


func test_a_model_that_leans_from_the_start_has_its_wheels(degrees = use_parameters(LEANS)):
	build()
	model.rotation_degrees = degrees * Vector3(1, 0, 1)
	assert_eq(roles(), ["wheel", "wheel", "wheel", "wheel"])


func test_a_hit_on_a_leaning_model_dents_the_spot_that_was_hit():
	build()
	await wait_process_frames(4)
	await lean(model, Vector3(15, 0, 0))
	deformer.apply_impact(model.to_global(Rig.NOSE), -model.global_basis.z, 8.0, 0.15)
	assert_almost_eq(Rig.nose_depth(car), (8.0 - 2.5) * 0.035, 0.02)
