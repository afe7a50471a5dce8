extends GutTest

const Sedan := preload("res://vehicles/sedan/sedan.gd")
const Panels := preload("res://tests/support/panel_car.gd")
const Points := preload("res://vehicles/model/points.gd")
const ROLES = {Paint = "paint", Glass = "glass", Interior = "interior", Seat = "interior"}


func test_the_sedan_has_a_mesh_for_each_part():
	var car = autofree(Sedan.create())
	var names = ["Bonnet", "BootLid", "FrontBumper", "RearBumper", "Roof", "Windscreen", "Interior"]
	for pair in ["FrontDoor", "RearDoor", "FrontWing", "RearWing", "Headlight", "Taillight"]:
		names += [pair + "Left", pair + "Right"]
	for part in names:
		assert_gt(Points.under(car.get_node("Body/" + part)).size(), 300, part)


func test_the_sedan_is_the_size_of_a_real_one_and_fills_its_collision():
	var car = autofree(Sedan.create())
	var points = Points.under(car.get_node("Body"))
	var below_mirrors = Points.bounds(points, 0.0, 0.85)
	assert_almost_eq(below_mirrors.size.z, 4.6, 0.05)
	assert_almost_eq(below_mirrors.size.x, 1.8, 0.05)
	assert_almost_eq(Points.bounds(points).end.y, 1.43, 0.02)
	assert_almost_eq(car.bounds.end, Vector3(0.9, 1.43, 2.3), Vector3.ONE * 0.02)


func test_doors_and_lids_have_their_origins_at_their_hinges():
	var body = autofree(Sedan.create()).get_node("Body")
	for part in ["FrontDoorLeft", "FrontDoorRight", "RearDoorLeft", "RearDoorRight"]:
		var door = body.get_node(part)
		assert_almost_eq(door.get_aabb().end.z, 0.0, 0.05, part)
		assert_almost_eq(absf(door.position.x), 0.89, 0.03, part)
	assert_almost_eq(body.get_node("Bonnet").get_aabb().position.z, 0.0, 0.1)
	assert_almost_eq(body.get_node("BootLid").get_aabb().end.z, 0.0, 0.12)


func test_a_hard_hit_in_the_side_caves_a_door_in_and_leaves_it_on():
	var car = add_child_autofree(Sedan.create())
	assert_gt(car.deformer.apply_impact(Vector3(0.9, 0.6, 0.3), Vector3.LEFT, 19.0), 0.5)
	assert_lt(Panels.stages(car.deformer).FrontDoorLeft, CrushformPart.STAGE_DETACHED)


func test_the_deformer_finds_the_sedans_parts_with_no_set_up():
	var car = add_child_autofree(Sedan.create())
	var counts = ["door", "lid", "bumper", "lamp"].map(
		func(kind): return Panels.count(car.deformer, kind)
	)
	assert_eq(counts, [4, 2, 2, 6], "two of the lamps are on the boot lid")


func test_sedans_share_meshes_and_have_their_own_paint():
	var red = autofree(Sedan.create(Color.RED)).get_node("Body/Bonnet")
	var blue = autofree(Sedan.create(Color.BLUE)).get_node("Body/Bonnet")
	assert_same(red.mesh, blue.mesh)
	assert_eq(red.get_active_material(0).albedo_color, Color.RED)
	assert_eq(blue.get_active_material(0).albedo_color, Color.BLUE)


func test_the_deformer_tells_the_sedans_materials_apart_with_no_set_up():
	var car = add_child_autofree(Sedan.create())
	await wait_physics_frames(1)
	assert_eq(car.deformer.get_warnings(), PackedStringArray())
	for part in car.get_node("Body").get_children():
		for surface in part.mesh.get_surface_count():
			var material = part.get_active_material(surface).resource_name
			var role = ROLES.get(material, "trim")
			assert_eq(car.deformer.get_role(part, surface), role, "%s, %s" % [part.name, material])
	assert_eq(car.deformer.get_role(car.get_node("WheelFrontLeft/Tyre"), 0), "wheel")
	assert_has(car.deformer.get_parts().map(func(part): return part.name), "WheelFrontLeft")
