extends "../hit_measure.gd"
## The same hit on a body with the most zones that a profile holds, and on one with a tenth of them.

const HULL := AABB(Vector3(-0.9, -0.6, -2.2), Vector3(1.8, 1.2, 4.4))
const MANY := 256
const FEW := 25
const ZONE_SIZE := Vector3(0.6, 0.6, 0.8)


func run() -> void:
	var contenders: Array[Callable] = []
	for count: int in [MANY, FEW]:
		var body := _box(count)
		contenders.append(time_hit.bind(body, HULL, prepare(body, HULL)))
	var times := await race(contenders, SPOTS, ROUNDS)
	var label := "One hit with %d named zones : with %d" % [MANY, FEW]
	report(label, times[0], times[1], "µs", float(MANY) / FEW)


## A body whose script, as a dashboard would, asks for a zone's damage after every change.
func _box(count: int) -> Node3D:
	var zones: Array[CrushformZone] = []
	for index in count:
		zones.append(_zone(index))
	var deformer := CrushformDeformer.new()
	deformer.name = "CrushformDeformer"
	deformer.profile = CrushformProfile.new()
	deformer.profile.zones = zones
	deformer.damage_changed.connect(deformer.get_zone_damage.bind("Zone0"))
	var skin := MeshInstance3D.new()
	skin.mesh = BoxMesh.new()
	(skin.mesh as BoxMesh).size = HULL.size
	var body := StaticBody3D.new()
	body.add_child(skin)
	body.add_child(deformer)
	return body


## The zones are all of one size, and are scattered evenly. Every other one has a depth cap.
func _zone(index: int) -> CrushformZone:
	var place := (Vector3(0.8192, 0.671, 0.5497) * index).posmod(1.0)
	var zone := CrushformZone.new()
	zone.resource_name = "Zone%d" % index
	zone.box = AABB(HULL.position + place * (HULL.size - ZONE_SIZE), ZONE_SIZE)
	zone.stiffness = 0.8 + index % 5 * 0.1
	zone.max_depth = index % 2 * 0.45
	zone.mirrored = index % 3 == 0
	return zone
