extends GutTest
## The tank: a skinned hull and tracks, and a turret that is a mesh of its own.

const Rig = preload("res://tests/support/mesh_rig.gd")
const Studio = preload("res://tests/support/material_studio.gd")

var studio
var body
var bounds


func before_each():
	# With few cores, Mobile can deadlock if a model loads while another shader is compiling.
	await RenderingServer.frame_post_draw
	studio = add_child_autofree(Studio.new(Vector2i(160, 100)))
	body = Rig.body([load("res://cars/quaternius_tank/Tank.glb").instantiate()])
	studio.add_child(body)
	await wait_process_frames(2)
	bounds = Rig.deformer(body).get_lattice_bounds()


func test_the_hull_looks_the_same_turned_by_its_bone_as_turned_whole():
	for title in ["Tank_Turret", "Tank_Gun"]:
		body.find_child(title, true, false).hide()
	var eye = bounds.get_center() + Vector3(0.7, 0.4, 0.7) * bounds.size.length()
	studio.camera.look_at_from_position(eye, bounds.get_center())
	body.hide()
	var empty = await studio.shoot()
	body.show()
	body.rotation.y = 0.7
	var whole = await studio.shoot()
	var side = bounds.get_center() + bounds.size * Vector3(0.0, -0.15, 0.45)
	Rig.deformer(body).apply_impact(body.to_global(side), -body.basis.z, 25.0, bounds.size.x / 5)
	var dented = await studio.shoot()
	assert_lt(Studio.matching_share(whole, dented, empty), 0.93)

	var turn = body.transform
	body.transform = Transform3D.IDENTITY
	var skeleton = body.find_child("Skeleton3D", true, false)
	var own_turn = skeleton.global_transform.affine_inverse() * turn * skeleton.global_transform
	for bone in skeleton.get_parentless_bones():
		skeleton.set_bone_pose(bone, own_turn * skeleton.get_bone_pose(bone))
	await wait_process_frames(1)
	assert_gt(Studio.matching_share(dented, await studio.shoot(), empty), 0.98)


func test_a_hit_on_the_turned_turret_is_kept_where_that_side_rests():
	var turret = body.find_child("Tank_Turret", true, false)
	var box = turret.global_transform * turret.get_aabb()
	var side = box.get_center() + Vector3.BACK * box.size.z / 2.0
	var turn = Transform3D(Basis(Vector3.UP, PI / 2.0), box.get_center())
	turn = turn.translated_local(-box.get_center())
	turret.global_transform = turn * turret.global_transform
	await wait_process_frames(Rig.FRAMES_TO_NOTICE)
	var deformer = Rig.deformer(body)
	deformer.apply_impact(turn * side, -turn.basis.z, 15.0, box.size.z / 3.0)
	var moved = deformer.get_displacement_at(side)
	assert_gt(moved.length(), 0.1)
	assert_gt(moved.normalized().dot(Vector3.FORWARD), 0.9)
