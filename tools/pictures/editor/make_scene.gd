extends SceneTree
## Saves the sedan as a scene for the editor to open, with a crumple zone, a cabin and sills.

const Sedan := preload("res://vehicles/sedan/sedan.gd")
const Zoning := preload("res://play/zoning.gd")


func _initialize() -> void:
	var car: Node = Sedan.create()
	ResourceSaver.save(Zoning.profile_for(car), "res://sedan.tres")
	var deformer: CrushformDeformer = car.get_node("CrushformDeformer")
	deformer.profile = load("res://sedan.tres")
	car.set_script(null)
	for node in car.find_children("*", "", true, false):
		node.owner = car
	var scene := PackedScene.new()
	scene.pack(car)
	car.free()
	quit(ResourceSaver.save(scene, "res://sedan.scn"))
