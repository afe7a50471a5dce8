extends RefCounted
## One of the proving ground's cars as two scenes with no script: with Crushform, and without.

const Garage := preload("res://vehicles/garage.gd")

var name := "sedan"
var deforming: PackedScene
var plain: PackedScene
## The lower of its two collision boxes.
var hull: AABB


## The car in this folder of $CRUSHFORM_CARS, or the sedan if that is not set.
func _init(folder: String) -> void:
	var file := ""
	var cars := OS.get_environment("CRUSHFORM_CARS")
	if not cars.is_empty():
		name = folder
		file = cars.path_join(folder).path_join(folder)
		file += ".glb" if FileAccess.file_exists(file + ".glb") else ".gltf"
	var garage := Garage.new(file)
	assert(garage.error.is_empty(), garage.error)
	var car := garage.create()
	hull = car.boxes[0]
	deforming = _pack(car)
	for node in car.find_children("*", "", true, false):
		if node.get_class().begins_with("Crushform"):
			_take_out(node)
	plain = _pack(car)
	car.free()


static func deformer_of(body: Node) -> CrushformDeformer:
	return body.get_node_or_null("CrushformDeformer")


## A car that stays at the origin.
func park(is_deforming: bool) -> RigidBody3D:
	var car: RigidBody3D = (deforming if is_deforming else plain).instantiate()
	car.freeze = true
	return car


func _take_out(node: Node) -> void:
	if node is Node3D and node.get_child_count() > 0:
		var holder := Node3D.new()
		holder.transform = (node as Node3D).transform
		node.replace_by(holder)
	node.free()


func _pack(car: Node) -> PackedScene:
	for node: Node in [car] + car.find_children("*", "", true, false):
		node.set_script(null)
		node.scene_file_path = ""
		if node != car:
			node.owner = car
	var scene := PackedScene.new()
	scene.pack(car)
	return scene
