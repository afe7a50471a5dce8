extends GutTest

const DebugTest := preload("res://tests/support/debug_test.gd")
const Rig := preload("res://tests/support/rig.gd")
const TopView := preload("res://tests/support/top_view.gd")


func after_each():
	Crushform.debug(0)
	Crushform.show_zones(false)
	await wait_process_frames(1)


func count(image: Image, region: Rect2i, is_wanted: Callable) -> int:
	var found := 0
	for y in range(region.position.y, region.end.y):
		for x in range(region.position.x, region.end.x):
			found += int(is_wanted.call(image.get_pixel(x, y)))
	return found


func test_zones_nodes_and_labels_show_in_the_bodys_own_viewport_and_go_again():
	var view: TopView = add_child_autofree(TopView.new())
	var body := StaticBody3D.new()
	Rig.add_shape(body, Rig.box_shape(TopView.SLAB))
	var deformer := Rig.add_deformer(body)
	DebugTest.add_zone(deformer, "Hard", AABB(Vector3(-1.2, -0.15, -1), Vector3(1, 0.3, 1)), 4.0)
	view.add_child(body)
	var hard := Rect2i(view.pixel_of(Vector3(-1.25, 0, -1.05)), Vector2i(110, 110))
	var dent := Rect2i(view.pixel_of(Vector3(-0.3, 0, 0.2)), Vector2i(80, 70))
	var is_red := func(colour): return colour.r > 0.8 and colour.g < 0.3 and colour.b < 0.3
	var is_warm := func(colour): return colour.r > 0.8 and colour.b < 0.3
	var blank := await view.picture()

	Crushform.show_zones(true)
	var image := await view.picture()
	assert_gt(count(image, hard, is_red), 350, "the outline is 400 pixels long")
	assert_eq(count(image, dent, is_warm), 0)
	var is_pink := func(colour): return colour.r > 0.5 and colour.g > 0.15 and colour.g < 0.5
	assert_gt(count(image, hard, is_pink), 0, "the label")

	Crushform.show_zones(false)
	Crushform.debug(2)
	deformer.apply_impact(TopView.EDGE, Vector3.FORWARD, 20.0)
	image = await view.picture()
	assert_eq(count(image, hard, is_red), 0)
	assert_gt(count(image, dent, is_warm), 100)

	Crushform.debug(0)
	assert_true((await view.picture()).get_data() == blank.get_data())
