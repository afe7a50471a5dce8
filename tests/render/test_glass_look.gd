extends GutTest
## A blue pane in front of a red hull. Cracks are the only green in the picture.

const Rig = preload("res://tests/support/mesh_rig.gd")
const Studio = preload("res://tests/support/mesh_studio.gd")
const UserShaders = preload("res://tests/support/user_shaders.gd")
const PANE = Vector3(0.0, 0.0, 1.02)
const OWN_GLASS = preload("res://tests/support/own_glass.gdshader")

var studio
var deformer


func test_cracks_spread_from_the_hit_and_then_the_pane_falls_out(kind = use_parameters(_kinds())):
	await _stage(kind)
	var whole = await studio.picture()
	assert_eq(_frost(whole).z, 0.0)
	assert_gt(_glazed_share(whole), 0.99)
	var cracked = await _hit(4.0)
	var crazed = await _hit(5.5)
	assert_between(deformer.get_glass_damage_at(PANE), 0.3, 0.9)
	assert_gt(_frost(cracked).z, 0.002)
	assert_gt(_frost(cracked).x, 0.05, "on the side of the hit")
	assert_gt(_frost(crazed).z, _frost(cracked).z * 1.3)
	assert_gt(_glazed_share(crazed), 0.99)
	assert_between(_glazed_share(await _hit(16.0)), 0.01, 0.4, "only teeth stay in the frame")
	deformer.repair()
	assert_eq(Studio.changed_pixels(whole, await studio.picture()), 0)


func test_cracks_seen_from_afar_keep_their_mean_brightness():
	await _stage("blended")
	var near = _frost(await _hit(6.0)).z
	studio.size = Vector2i(16, 16)
	assert_between(_frost(await studio.picture()).z / near, 0.6, 1.6)


func _kinds():
	return ["blended", "opaque", "own shader", "rewritten shader"]


func _stage(kind):
	studio = add_child_autofree(Studio.new())
	studio.gauge.hide()
	studio.camera.size = 0.58
	var glass = Rig.material("Glass", Color(0.0, 0.0, 1.0, 0.6))
	if kind == "blended":
		glass.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	elif kind == "own shader":
		glass = ShaderMaterial.new()
		glass.shader = OWN_GLASS
	elif kind == "rewritten shader":
		glass = UserShaders.with_code(
			"render_mode unshaded; void fragment() { ALBEDO = vec3(0.0, 0.0, 1.0); ALPHA = 0.6; }"
		)
	var pane = QuadMesh.new()
	pane.size = Vector2(0.6, 0.6)
	pane.material = glass
	deformer = Rig.deformer(await studio.stage([Rig.box(), Rig.instance("Pane", pane, PANE)]))


func _hit(speed):
	deformer.apply_impact(PANE + Vector3.RIGHT * 0.35, Vector3.FORWARD, speed)
	return await studio.picture()


## The middle of the green, from -0.5 to 0.5 across the picture, and last its mean.
func _frost(image):
	var sum = Vector3.ZERO
	var side = float(image.get_width())
	for y in side:
		for x in side:
			var green = image.get_pixel(x, y).srgb_to_linear().g
			sum += Vector3(x / side - 0.5, y / side - 0.5, 1.0) * green
	return Vector3(sum.x / maxf(sum.z, 1e-6), sum.y / maxf(sum.z, 1e-6), sum.z / side / side)


func _glazed_share(image):
	var count = 0
	for y in image.get_height():
		for x in image.get_width():
			count += int(image.get_pixel(x, y).b > 0.2)
	return float(count) / image.get_width() / image.get_height()
