extends RefCounted
## The profile of a derby car: soft ends and doors round a stiff cabin. The zones' names are also
## how the game asks about the damage.

const NOSE := "Nose"
const DOORS := "Doors"
const TAIL := "Tail"
const CABIN := "Cabin"
## The share of the car's length that each end takes.
const END := 0.27
## How far the zones reach past the collision, in metres.
const OVERHANG := 0.05


## `bounds` is the box round the car's collision.
static func profile(bounds: AABB) -> CrushformProfile:
	var tuned := CrushformProfile.new()
	tuned.depth_per_speed = 0.085
	tuned.max_displacement = 1.0
	tuned.dent_abrasion = 0.35
	tuned.max_paint_wear = 0.4
	tuned.max_scratch = 0.08
	var whole := bounds.grow(OVERHANG)
	var doors := _zone(DOORS, whole, Vector3(0.7, 0.0, END), Vector3(1.0, 0.6, 1.0 - END), 1.0)
	var cabin := _zone(CABIN, whole, Vector3(0.2, 0.6, END), Vector3(0.8, 1.0, 1.0 - END), 2.0)
	tuned.zones = [
		_zone(NOSE, whole, Vector3(0.4, 0.0, 1.0 - END), Vector3(1.0, 0.7, 1.0), 0.9),
		_zone(TAIL, whole, Vector3(0.4, 0.0, 0.0), Vector3(1.0, 0.7, END), 0.7),
		doors,
		cabin,
	]
	return tuned


## `from` and `to` are shares of `whole`.
static func _zone(
	zone_name: String, whole: AABB, from: Vector3, to: Vector3, stiffness: float
) -> CrushformZone:
	var zone := CrushformZone.new()
	zone.resource_name = zone_name
	zone.box = AABB(whole.position + whole.size * from, whole.size * (to - from))
	zone.stiffness = stiffness
	zone.mirrored = true
	return zone
