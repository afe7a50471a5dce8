extends GutTest
## The base of the debug tests: a car at the origin, and a camera that faces its door.

const Rig := preload("res://tests/support/rig.gd")

var rig: Rig
var car: RigidBody3D
var deformer: CrushformDeformer
var camera: Camera3D


func before_each():
	rig = add_child_autofree(Rig.new())
	car = rig.car()
	car.name = "Target"
	deformer = Rig.deformer_of(car)
	camera = Camera3D.new()
	rig.put(camera, Vector3.RIGHT * 12.0, Vector3.ZERO, PI / 2.0)
	camera.make_current()


func after_each():
	Crushform.debug(0)
	Crushform.show_zones(false)
	get_tree().paused = false
	await wait_process_frames(1)


static func add_zone(to: CrushformDeformer, title: String, box: AABB, stiffness: float):
	var zone := CrushformZone.new()
	zone.resource_name = title
	zone.box = box
	zone.stiffness = stiffness
	to.profile = to.profile if to.profile else CrushformProfile.new()
	to.profile.zones.append(zone)
	return zone
