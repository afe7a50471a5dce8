extends SceneTree
## Writes car.glb: a coarse model with a glowing body, which needs no light to be seen.


func _initialize():
	var car := Node3D.new()
	car.name = "Car"
	for part in [
		["Body", Vector3(1.8, 0.8, 4.4), Vector3.ZERO],
		["Cabin", Vector3(1.4, 0.5, 2.0), Vector3(0.0, 0.65, -0.3)],
	]:
		var instance := MeshInstance3D.new()
		instance.name = part[0]
		instance.position = part[2]
		instance.mesh = BoxMesh.new()
		instance.mesh.size = part[1]
		instance.mesh.material = StandardMaterial3D.new()
		instance.mesh.material.emission_enabled = true
		instance.mesh.material.emission = Color.RED
		car.add_child(instance)
		instance.owner = car
	var document := GLTFDocument.new()
	var state := GLTFState.new()
	document.append_from_scene(car, state)
	var error := document.write_to_filesystem(state, "res://car.glb")
	car.free()
	quit(error)
