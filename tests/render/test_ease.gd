extends GutTest
## A dent eases in on screen. Each test watches the cube's face from the side.

const Rig = preload("res://tests/support/mesh_rig.gd")
const Studio = preload("res://tests/support/mesh_studio.gd")
const FACE = Vector3.BACK

var studio
var body
var deformer


func before_each():
	studio = add_child_autofree(Studio.new())
	studio.gauge.hide()
	studio.camera.look_at_from_position(Vector3.LEFT * 10.0, Vector3.ZERO)
	body = await studio.stage([Rig.box()])
	deformer = Rig.deformer(body)
	deformer.ease_time = ClassDB.class_get_property_default_value("CrushformDeformer", "ease_time")


func after_each():
	get_tree().paused = false


func test_a_dent_grows_for_a_tenth_of_a_second_though_the_queries_have_it_at_once():
	var depth = await _crush()
	assert_almost_eq(depth, 0.4, 0.03)
	var shown = []
	for frame in 8:
		shown.append(await _shown_depth())
	assert_between(shown[0] / depth, 0.1, 0.5, str(shown))
	assert_between(shown[2] / depth, 0.6, 0.9, str(shown))
	assert_almost_eq(shown[5], depth, 0.04, str(shown))
	assert_eq(shown[7], shown[5])


func test_a_repair_shows_at_once_even_in_mid_ease():
	await _crush()
	assert_gt(await _shown_depth(), 0.04)
	deformer.repair()
	await studio.picture(1)
	assert_eq(await _shown_depth(), 0.0)


func test_an_ease_ends_though_the_game_is_paused():
	var depth = await _crush()
	get_tree().paused = true
	await studio.picture(7)
	assert_almost_eq(await _shown_depth(), depth, 0.04)


func test_a_body_that_was_hit_while_hidden_comes_back_with_its_whole_dent():
	body.hide()
	var depth = await _crush()
	await studio.picture(2)
	await get_tree().process_frame
	body.show()
	assert_almost_eq(await _shown_depth(), depth, 0.04)


func test_a_loaded_dent_shows_at_once():
	var depth = await _crush()
	var state = deformer.save_state()
	deformer.repair()
	await wait_process_frames(1)
	deformer.load_state(state)
	assert_almost_eq(await _shown_depth(), depth, 0.04)


func test_a_loaded_whole_body_shows_at_once_over_a_dent():
	var state = deformer.save_state()
	var depth = await _crush()
	await studio.picture(7)
	assert_almost_eq(await _shown_depth(), depth, 0.04)
	deformer.load_state(state)
	assert_eq(await _shown_depth(), 0.0)


func _crush():
	await get_tree().process_frame
	deformer.apply_crush(FACE * 0.6, -FACE)
	return -deformer.get_displacement_at(FACE).z


## By the next frame's picture, to a pixel.
func _shown_depth():
	var image = await studio.picture(1)
	var pixel = studio.camera.size / studio.size.x
	var last = range(studio.size.x).filter(func(x): return image.get_pixel(x, 60).r > 0.5).max()
	return snappedf(1.0 + studio.camera.size / 2.0 - (last + 1) * pixel, pixel)
