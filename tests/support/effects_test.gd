extends "glass_test.gd"
## The base of the tests of CrushformEffects: a glazed box of a car that has one.

var effects: CrushformEffects


func before_each():
	await super()
	effects = add_effects(car)
	await rig.run(0.04)


static func add_effects(body: Node) -> CrushformEffects:
	var added := CrushformEffects.new()
	added.name = "Effects"
	body.add_child(added)
	return added


## The kinds of effect that are running under a node, such as "Flakes", once for each.
static func running(under: Node) -> Array:
	var kinds := []
	for node in under.find_children("*", "Node3D", true, false):
		if (node.get("emitting") or node.get("playing")) and not node.is_queued_for_deletion():
			kinds.append(node.name.rstrip("0123456789"))
	kinds.sort()
	return kinds


static func crush_nose(body: Node3D, depth: float) -> void:
	var plate := body.to_global(Rig.NOSE + Vector3.FORWARD * depth)
	Rig.deformer_of(body).apply_crush(plate, body.global_basis * Vector3.FORWARD)


static func scrape_door(body: Node3D, speed := 12.0) -> void:
	Rig.deformer_of(body).apply_scrape(body.to_global(Rig.DOOR), body.global_basis.z * speed, 0.1)
