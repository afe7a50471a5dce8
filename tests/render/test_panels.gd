extends GutTest
## A panel that moves takes its dent along. The cube is turned or moved, and the camera and the
## gauge with it, so the same dent must show.

const Rig = preload("res://tests/support/mesh_rig.gd")
const Studio = preload("res://tests/support/mesh_studio.gd")
const MOVE = Transform3D(Basis(Vector3.UP, 2.0), Vector3(0.4, 0.3, -0.2))

var studio


func before_each():
	studio = add_child_autofree(Studio.new())


func test_an_animated_panel_carries_its_dent():
	var hull = Rig.box()
	var body = await studio.stage([hull])
	var dent = await _hit(body)
	var swing = hull.create_tween()
	swing.tween_property(hull, "transform", MOVE, 0.05)
	await swing.finished
	assert_gt(Studio.overlap(dent, await _dent_after(MOVE)), 0.97)


func test_bones_carry_their_dents():
	var skeleton = Rig.skinned_hull()
	var body = await studio.stage([skeleton])
	var dent = await _hit(body)
	_pose(skeleton)
	assert_gt(Studio.overlap(dent, await _dent_after(MOVE)), 0.97)


func test_a_hit_on_a_turned_bone_dents_it_where_it_was_hit():
	var skeleton = Rig.skinned_hull(4, INF)
	var body = await studio.stage([skeleton])
	var dent = await _hit(body)
	Rig.deformer(body).repair()
	_pose(skeleton)
	assert_eq((await _dent_after(MOVE)).size(), 0)
	Rig.deformer(body).apply_impact(MOVE * Rig.HIT, -MOVE.basis.z, 15.0, 0.5)
	assert_gt(Studio.overlap(dent, await studio.dent()), 0.95)


func _hit(body):
	Rig.hit(body)
	var dent = await studio.dent()
	assert_gt(dent.size(), 500)
	return dent


func _pose(skeleton):
	for bone in skeleton.get_bone_count():
		skeleton.set_bone_pose(bone, MOVE * skeleton.get_bone_pose(bone))


func _dent_after(move):
	for node in [studio.camera, studio.gauge]:
		node.transform = move * node.transform
	return await studio.dent()
