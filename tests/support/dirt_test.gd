extends GutTest
## The base of the tests of dirt. Spots are on the rig's car, whose nose is +Z.

const Rig := preload("res://tests/support/rig.gd")
const DUST := CrushformDeformer.DIRT_DUST
const MUD := CrushformDeformer.DIRT_MUD
const SNOW := CrushformDeformer.DIRT_SNOW
const WET := CrushformDeformer.DIRT_WET
const SILL := Vector3(0.9, -0.6, 0.6)
const ROOF := Vector3(0.0, 0.6, 0.0)

var rig: Rig


func before_each():
	rig = add_child_autofree(Rig.new())


func dirt(body: Node, point: Vector3, kind: int) -> float:
	return Rig.deformer_of(body).get_dirt_at(point, kind)


func state(body: Node) -> int:
	return Rig.deformer_of(body).get_state_hash()


func volume(kind: int, size := Vector3.ONE * 10.0, at := Vector3.ZERO) -> CrushformVolume:
	var area := CrushformVolume.new()
	area.kind = kind
	Rig.add_shape(area, Rig.box_shape(size))
	return rig.put(area, at)
