extends "res://tests/support/effects_test.gd"

const Panels := preload("res://tests/support/panel_car.gd")
const GREEN := Color(0.1, 0.6, 0.2)


func test_a_car_at_rest_has_no_node_and_does_no_work():
	assert_eq(effects.get_child_count(true), 0)
	assert_false(effects.is_physics_processing_internal() or effects.is_processing_internal())
	assert_eq(effects.get_warnings(), PackedStringArray())


func test_a_scrape_sparks_and_sounds_from_its_place_until_it_ends():
	for report in 3:
		scrape_door(car)
		await rig.run(0.1)
		assert_eq(running(effects), ["ScrapeSound", "Sparks"])
	var sparks: Node3D = effects.get_node("Sparks")
	assert_almost_eq(car.to_local(sparks.global_position), Rig.DOOR, Vector3.ONE * 0.1)
	assert_gt(sparks.global_basis.x.dot(car.global_basis.z), 0.8)
	await rig.run(0.2)
	assert_eq(running(effects), [])
	assert_false(effects.is_physics_processing_internal())


func test_flakes_have_the_paints_colour(kind = use_parameters(["plain", "texture", "shader"])):
	var body = car.find_children("*", "MeshInstance3D", false, false)[0]
	body.material_override = _green(kind)
	await rig.run(0.3)
	hit_door(LIGHT)
	var colour: Color = effects.get_node("Flakes").color
	assert_eq(colour.to_html(), GREEN.to_html())
	await rig.run(2.0)
	assert_eq(running(effects), [])


func test_a_broken_pane_throws_crumbs_and_is_heard():
	hit_door(HARD)
	await rig.run(0.02)
	assert_eq(running(effects), ["Crumbs", "Flakes", "GlassSound"])
	var from := car.to_local(effects.get_node("Crumbs").global_position)
	assert_almost_eq(from, LEFT, Vector3(0.6, 0.2, 0.2))


func test_a_lamp_throws_its_lens_when_it_breaks_and_not_when_it_cracks():
	var body := rig.put(Panels.build(), Vector3.ZERO)
	var added := add_effects(body)
	added.flakes = false
	await rig.run(0.04)
	Panels.hit(body, Panels.LAMP, Vector3.FORWARD, 4.5, 0.2)
	await rig.run(0.04)
	assert_eq(running(added), [])
	Panels.hit(body, Panels.LAMP, Vector3.FORWARD, 8.0, 0.2)
	await rig.run(0.04)
	assert_eq(running(added), ["Crumbs", "GlassSound"])
	assert_almost_eq(added.get_node("Crumbs").global_position, Panels.LAMP, Vector3.ONE * 0.01)


func test_lamps_that_are_loaded_broken_are_silent(is_before_tree = use_parameters([false, true])):
	var wreck := rig.put(Panels.build(), Vector3.ZERO)
	Panels.wreck_nose(wreck)
	var copy := Panels.build()
	var added := add_effects(copy)
	if not is_before_tree:
		rig.put(copy, Vector3.RIGHT * 5.0)
		await rig.run(0.04)
		Panels.hit(copy, Panels.LAMP, Vector3.FORWARD, 4.5, 0.2)
		await rig.run(2.0)
	Rig.deformer_of(copy).load_state(Rig.deformer_of(wreck).save_state())
	if is_before_tree:
		rig.put(copy, Vector3.RIGHT * 5.0)
	await rig.run(0.1)
	assert_eq(Panels.count(Rig.deformer_of(copy), "lamp", Panels.DETACHED), 2)
	assert_eq(running(added), ["Smoke"])
	get_tree().call_group("crushform_debris", "free")


func test_the_nose_steams_then_smokes_until_it_is_repaired():
	crush_nose(car, 0.35)
	await rig.run(0.05)
	var smoke: CPUParticles3D = effects.get_node("Smoke")
	assert_gt(smoke.color.r, 0.9)
	assert_gt(car.to_local(smoke.global_position).z, 1.0)
	crush_nose(car, 0.9)
	await rig.run(0.05)
	assert_lt(smoke.color.r, 0.2)
	deformer.repair()
	await rig.run(0.05)
	assert_eq(effects.get_child_count(true), 0)


func test_a_load_shows_the_smoke_and_nothing_else(is_before_tree = use_parameters([false, true])):
	hit_door(HARD)
	crush_nose(car, 0.8)
	await rig.run(0.05)
	var copy := glazed_car(Vector3.ZERO)
	add_effects(copy)
	await rig.run(0.05)
	if is_before_tree:
		rig.remove_child(copy)
	Rig.deformer_of(copy).load_state(deformer.save_state())
	if is_before_tree:
		rig.add_child(copy)
	await rig.run(0.1)
	assert_eq(running(copy), ["Smoke"])


func test_each_can_be_turned_off():
	var kinds := ["Crumbs", "Flakes", "GlassSound", "ScrapeSound", "Smoke", "Sparks"]
	for off in kinds:
		car.free()
		car = glazed_car(Vector3.ZERO)
		deformer = Rig.deformer_of(car)
		add_effects(car).set(off.to_snake_case(), false)
		await _do_everything()
		assert_eq(running(car), kinds.filter(func(kind): return kind != off))


func test_each_can_be_replaced():
	var own := GPUParticles3D.new()
	own.amount = 7
	var scene := PackedScene.new()
	scene.pack(own)
	own.free()
	var stream := AudioStreamGenerator.new()
	for property in ["sparks_scene", "flakes_scene", "crumbs_scene", "smoke_scene"]:
		effects.set(property, scene)
	effects.glass_stream = stream
	effects.scrape_stream = stream
	await _do_everything()
	assert_eq(running(effects).size(), 6)
	for kind in ["Sparks", "Flakes", "Crumbs", "Smoke"]:
		assert_is(effects.get_node(kind), GPUParticles3D)
		assert_eq(effects.get_node(kind).amount, 7)
	for kind in ["GlassSound", "ScrapeSound"]:
		assert_same(effects.get_node(kind).stream, stream)
	effects.smoke_scene = null
	await rig.run(0.3)
	assert_false(effects.get_node("Sparks").emitting)
	assert_is(effects.find_children("Smoke*", "", false, false)[0], CPUParticles3D)


func test_a_pile_up_is_capped_and_the_nearest_wrecks_smoke():
	rig.add_child(Camera3D.new())
	var cars := []
	for i in 30:
		cars.push_front(rig.car(Vector3(0.0, 0.0, 6.0 * (30 - i))))
		add_effects(cars[0])
	await rig.run(0.05)
	for body in cars:
		scrape_door(body)
		Rig.deformer_of(body).apply_impact(body.to_global(Rig.DOOR), Vector3.LEFT, LIGHT)
		crush_nose(body, 0.6)
	await rig.run(0.05)
	var counts := ["Sparks", "ScrapeSound", "Flakes", "Smoke"].map(running(rig).count)
	assert_eq(counts, [8, 4, 8, 16])
	assert_eq(rig.find_children("*", "CPUParticles3D", true, false).size(), 32)
	assert_true(cars.slice(0, 16).all(func(body): return "Smoke" in running(body)))
	cars[0].free()
	await rig.run(2.1)
	assert_has(running(cars[16]), "Smoke")


func test_an_idle_emitter_serves_the_next_car():
	hit_door(LIGHT)
	var flakes := effects.get_node("Flakes")
	await rig.run(2.0)
	var next := rig.car()
	add_effects(next)
	Rig.deformer_of(next).apply_impact(Rig.DOOR, Vector3.LEFT, LIGHT)
	assert_same(next.get_node("Effects/Flakes"), flakes)
	assert_true(flakes.emitting)


func test_it_warns_with_no_deformer_and_follows_one_that_comes_later():
	deformer.free()
	assert_string_contains(effects.get_warnings()[0], "no CrushformDeformer")
	deformer = Rig.add_deformer(car)
	hit_door(LIGHT)
	assert_eq(running(effects), ["Flakes"])


func test_a_copy_of_a_wreck_has_none_of_its_emitters():
	await _do_everything()
	assert_eq(autofree(effects.duplicate()).get_child_count(true), 0)


func test_a_car_in_a_thread_group_has_its_effects():
	rig.remove_child(car)
	car.process_thread_group = Node.PROCESS_THREAD_GROUP_SUB_THREAD
	rig.add_child(car)
	await _do_everything()
	assert_eq(running(effects).size(), 6)


func test_a_volume_that_is_no_number_is_refused():
	effects.volume_db = NAN
	assert_engine_error("volume_db")
	assert_eq(effects.volume_db, 0.0)


func _do_everything() -> void:
	await rig.run(0.04)
	hit_door(HARD)
	crush_nose(car, 0.4)
	scrape_door(car)
	await rig.run(0.04)


func _green(kind: String) -> Material:
	if kind == "shader":
		var shaded := ShaderMaterial.new()
		shaded.shader = Shader.new()
		shaded.shader.code = """shader_type spatial;
			uniform vec4 rim: source_color; uniform vec4 base_colour: source_color;
			void fragment() { ALBEDO = base_colour.rgb + rim.rgb; }"""
		shaded.set_shader_parameter("rim", Color.RED)
		shaded.set_shader_parameter("base_colour", GREEN)
		return shaded
	var material := StandardMaterial3D.new()
	if kind == "texture":
		var livery := Image.create_empty(16, 16, false, Image.FORMAT_RGBF)
		livery.fill(GREEN)
		livery.fill_rect(Rect2i(0, 0, 3, 16), Color.WHITE)
		material.albedo_texture = ImageTexture.create_from_image(livery)
	else:
		material.albedo_color = GREEN
	return material
