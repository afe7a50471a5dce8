extends GutTest
## The base of the tests of what follows the dents. The rig stands askew, away from the origin.

const Rig := preload("res://tests/support/rig.gd")
## The barrier speed that leaves a dent of 0.3 m.
const DEEP := 2.5 + 0.3 / 0.035
const NEAR := Vector3.ONE * 0.001

var rig: Rig


func before_each():
	rig = Rig.new()
	rig.position = Vector3(40.0, 3.0, -25.0)
	rig.rotation.y = 0.8
	add_child_autofree(rig)


## A round dent. The point and the direction are in the body's space.
func dent(body: Node3D, point: Vector3, inward: Vector3, speed := DEEP, radius := 0.0) -> float:
	var deformer := Rig.deformer_of(body)
	return deformer.apply_impact(body.to_global(point), body.global_basis * inward, speed, radius)


## All that a crash does to the metal. The point and the direction are in the body's space.
func crash(body: Node3D, point: Vector3, inward: Vector3, speed: float) -> float:
	var deformer := Rig.deformer_of(body)
	return deformer.apply_crash(body.to_global(point), body.global_basis * inward, speed)


## Where the metal that rested at `point` is now, in the body's space.
func metal(body: Node3D, point: Vector3) -> Vector3:
	return point + Rig.deformer_of(body).get_displacement_at(point)


## Where a ray along `inward` through `point` meets the body, in the body's space.
func solid(body: Node3D, point: Vector3, inward: Vector3) -> Vector3:
	var ray := PhysicsRayQueryParameters3D.create(
		body.to_global(point - inward), body.to_global(point + inward)
	)
	var hit := body.get_world_3d().direct_space_state.intersect_ray(ray)
	return body.to_local(hit.position) if hit.get("collider") == body else Vector3.INF


## Gives the body a profile with a zone "Nose" and a mirrored zone "Door".
func add_zones(body: Node) -> void:
	var nose := CrushformZone.new()
	nose.resource_name = "Nose"
	nose.box = AABB(Vector3(-0.7, -0.4, 1.6), Vector3(1.4, 0.8, 0.7))
	var door := CrushformZone.new()
	door.resource_name = "Door"
	door.box = AABB(Vector3(0.6, -0.3, -0.3), Vector3(0.4, 0.6, 0.6))
	door.mirrored = true
	var profile := CrushformProfile.new()
	profile.zones = [nose, door]
	Rig.deformer_of(body).profile = profile


func attach(parent: Node, at: Vector3) -> CrushformAttachment:
	var attachment := CrushformAttachment.new()
	attachment.position = at
	parent.add_child(attachment)
	return attachment


## Long enough for a dent to ease in, and for the shapes to follow it.
func settle() -> void:
	await rig.run(0.2)
