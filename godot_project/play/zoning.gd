extends RefCounted
## A profile with stiffness zones for a car of any size. A game would draw them in the editor.

const Car := preload("../vehicles/car.gd")

## Metres between the middles of a car with zones and its twin without.
const APART := 3.4
const PLAIN_COLOUR := Color(0.78, 0.79, 0.8)
const ZONED_COLOUR := Color(0.05, 0.42, 0.3)


## A soft nose, a cabin that keeps its room, and a stiff sill under each door.
static func profile_for(car: Car) -> CrushformProfile:
	var profile := CrushformProfile.new()
	profile.resource_name = "Zoned"
	# In shares of the car's box. Each zone reaches the skin, so that it has no soft edge there.
	var nose := _zone("Crumple", car, Vector3(-0.02, -0.03, 0.74), Vector3(1.02, 0.66, 1.01))
	nose.stiffness = 0.5
	var cabin := _zone("Cabin", car, Vector3(0.14, -0.03, 0.24), Vector3(0.86, 1.03, 0.68))
	cabin.stiffness = 2.0
	cabin.max_depth = 0.12
	var sill := _zone("Sill", car, Vector3(0.8, -0.05, 0.26), Vector3(1.02, 0.16, 0.72))
	sill.stiffness = 3.0
	sill.edge_width = 0.05
	sill.mirrored = true
	profile.zones = [nose, cabin, sill]
	return profile


static func _zone(zone_name: String, car: Car, from: Vector3, to: Vector3) -> CrushformZone:
	var zone := CrushformZone.new()
	zone.resource_name = zone_name
	zone.box = AABB(car.bounds.position + car.bounds.size * from, car.bounds.size * (to - from))
	return zone
