extends SceneTree
## Saves the sedan as a scene for the editor to open, with a crumple zone, a cabin and sills.

const Sedan := preload("res://vehicles/sedan/sedan.gd")

## Each zone's preset, name and box.
const ZONES: Array[Array] = [
	["Crumple", "Nose", AABB(Vector3(-0.95, 0.2, 1.3), Vector3(1.9, 0.8, 1.05))],
	["Cabin", "Cabin", AABB(Vector3(-0.55, 0.45, -1.3), Vector3(1.1, 1.0, 2.0))],
	["Frame", "Sill", AABB(Vector3(0.65, 0.15, -0.95), Vector3(0.3, 0.25, 1.9))],
]


func _initialize() -> void:
	var profile := CrushformProfile.new()
	var presets: Dictionary = ProjectSettings.get_setting("crushform/zone_presets")
	for row in ZONES:
		var zone := CrushformZone.new()
		zone.resource_name = row[1]
		zone.box = row[2]
		zone.mirrored = zone.box.position.x > 0.0
		for property: String in presets[row[0]]:
			zone.set(property, presets[row[0]][property])
		profile.zones.append(zone)
	ResourceSaver.save(profile, "res://sedan.tres")

	var car: Node = Sedan.create()
	var deformer: CrushformDeformer = car.get_node("CrushformDeformer")
	deformer.profile = load("res://sedan.tres")
	car.set_script(null)
	for node in car.find_children("*", "", true, false):
		node.owner = car
	var scene := PackedScene.new()
	scene.pack(car)
	car.free()
	quit(ResourceSaver.save(scene, "res://sedan.scn"))
