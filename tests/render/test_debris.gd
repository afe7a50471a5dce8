extends GutTest

const Rig = preload("res://tests/support/mesh_rig.gd")
const Studio = preload("res://tests/support/mesh_studio.gd")

var studio
var body
var part


func before_each():
	studio = add_child_autofree(Studio.new())
	part = CrushformPart.new()
	part.name = "Part"
	part.loosen_depth = 0.0
	part.detach_depth = 0.0
	# About the line of sight.
	part.rotation.x = PI / 2.0
	part.hinge = CrushformPart.HINGE_CUSTOM
	part.swing_limit = 180.0
	part.add_child(Rig.box())
	part.get_child(0).rotation.x = -PI / 2.0
	body = await studio.stage([part])


func test_debris_looks_as_the_part_did_whatever_becomes_of_the_body():
	var deformer = Rig.deformer(body)
	var whole = await studio.picture()
	Rig.hit(body)
	deformer.add_dirt(CrushformDeformer.DIRT_MUD, 0.6)
	var wrecked = await studio.picture()
	assert_gt(Studio.changed_pixels(whole, wrecked), 1000)

	part.detach()
	var debris = await part.detached
	debris.freeze = true
	assert_false(part.is_visible_in_tree())
	assert_eq(Studio.changed_pixels(wrecked, await studio.picture()), 0, "as it falls")

	body.hide()
	Rig.hit(body, Vector3(-0.5, -0.5, 1.0))
	assert_eq(Studio.changed_pixels(wrecked, await studio.picture()), 0, "after a hit")
	deformer.repair()
	deformer.wash()
	part.get_child(0).mesh.material.albedo_color = Color.BLUE
	deformer.sync_materials()
	assert_eq(Studio.changed_pixels(wrecked, await studio.picture()), 0, "after a respray")
	body.free()
	assert_eq(Studio.changed_pixels(wrecked, await studio.picture()), 0, "with the body freed")


func test_skinned_debris_keeps_its_pose_and_its_dent():
	part.get_child(0).free()
	part.rotation = Vector3.ZERO
	var skeleton = Rig.skinned_hull()
	part.add_child(skeleton)
	await wait_process_frames(2)
	var whole = await studio.picture()
	Rig.hit(body)
	skeleton.set_bone_pose_rotation(1, Quaternion(Vector3.BACK, 0.2))
	var wrecked = await studio.picture()
	assert_gt(Studio.changed_pixels(whole, wrecked), 1000)
	part.detach()
	var debris = await part.detached
	debris.freeze = true
	skeleton.set_bone_pose_rotation(1, Quaternion(Vector3.BACK, -0.5))
	assert_eq(Studio.changed_pixels(wrecked, await studio.picture()), 0)


func test_a_loose_part_carries_its_dent_as_it_swings():
	Rig.hit(body)
	var shut = Studio.box_of(await studio.dent()).get_center()
	part.loosen()
	await wait_physics_frames(12)
	part.process_mode = Node.PROCESS_MODE_DISABLED
	studio.gauge.rotation.z = part.get_swing_angle()
	var middle = Vector2(studio.size) / 2.0
	var expected = middle + (Vector2(shut) - middle).rotated(-part.get_swing_angle())
	assert_gt(expected.distance_to(shut), 10.0)
	assert_lt(expected.distance_to(Studio.box_of(await studio.dent()).get_center()), 3.0)
