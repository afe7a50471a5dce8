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


func test_bones_carry_their_dents(weights = use_parameters([4, 8])):
	var skeleton = Rig.skinned_hull(weights)
	var body = await studio.stage([skeleton])
	var dent = await _hit(body)
	_pose(skeleton)
	assert_gt(Studio.overlap(dent, await _dent_after(MOVE)), 0.97)


func test_bones_carry_the_dents_of_a_mesh_with_its_own_custom_attributes():
	var skeleton = Rig.skinned_hull()
	var hull = skeleton.get_child(0)
	hull.mesh = Rig.mesh_of(Rig.with_custom(hull.mesh.surface_get_arrays(0), 2))
	var dent = await _hit(await studio.stage([skeleton]))
	_pose(skeleton)
	assert_gt(Studio.overlap(dent, await _dent_after(MOVE)), 0.97)


func test_each_of_eight_bones_counts():
	var skeleton = Rig.skinned_hull(8)
	var hull = skeleton.get_child(0)
	for bone in range(2, 8):
		skeleton.set_bone_pose(skeleton.add_bone(str(bone)), skeleton.get_bone_pose(0))
		hull.skin.add_named_bind(str(bone), hull.skin.get_bind_pose(0))
	var arrays = hull.mesh.surface_get_arrays(0)
	arrays[Mesh.ARRAY_WEIGHTS].fill(0.125)
	for pull in arrays[Mesh.ARRAY_BONES].size():
		arrays[Mesh.ARRAY_BONES][pull] = pull % 8
	hull.mesh = Rig.mesh_of(arrays, Mesh.PRIMITIVE_TRIANGLES, Mesh.ARRAY_FLAG_USE_8_BONE_WEIGHTS)
	var dent = await _hit(await studio.stage([skeleton]))
	_pose(skeleton)
	# These cancel out only if every bone is counted.
	for bone in 8:
		var stray = Vector3(7 if bone == 7 else -1, bone - 3.5, 0)
		skeleton.set_bone_pose_position(bone, skeleton.get_bone_pose_position(bone) + stray)
	assert_gt(Studio.overlap(dent, await _dent_after(MOVE)), 0.97)


func test_a_hit_on_a_turned_bone_dents_it_where_it_was_hit(weights = use_parameters([4, 8])):
	var skeleton = Rig.skinned_hull(weights, INF)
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
