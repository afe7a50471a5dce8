extends GutTest
## The code and the figures in README.md and docs/.

const Example := preload("res://tests/support/example.gd")
const Manual := preload("res://tests/support/manual.gd")
const Recipe := preload("res://tests/support/recipe.gd")
const Rig := preload("res://tests/support/rig.gd")

const SHADERS := ["glsl", "gdshader"]
const NOT_RUN := ["sh", "text", "ini", "yaml"]


func after_each():
	Crushform.debug(0)
	Crushform.show_zones(false)
	get_tree().call_group("crushform_debris", "free")
	await wait_process_frames(1)


func test_each_script_runs(block = use_parameters(_scripts())):
	assert_true(await add_child_autofree(Example.new()).run(block), block.place)


func test_a_crash_costs_health_and_power():
	var examples := [_started("var health"), _started("var power")]
	for example in examples:
		example.car.get_node("CrushformDeformer").apply_crash(Rig.NOSE, Vector3.FORWARD, 15.0)
	await wait_physics_frames(2)
	assert_almost_eq(examples[0].car.health, 70.0, 0.1)
	assert_lt(examples[1].car.power, 0.9)


func test_the_copy_of_a_car_keeps_its_hash():
	var example := _started("func mirror")
	var source: CrushformDeformer = example.car.get_node("CrushformDeformer")
	var copy: CrushformDeformer = example.other.get_node("CrushformDeformer")
	source.apply_impact(Rig.DOOR, Vector3.LEFT, 9.0)
	example.car.mirror(source, copy)
	source.apply_crash(Rig.NOSE, Vector3.FORWARD, 15.0)
	await wait_physics_frames(2)
	assert_gt(copy.get_damage(), 0.0)
	assert_eq(copy.get_state_hash(), source.get_state_hash())


func test_each_shader_compiles_and_is_wired(block = use_parameters(Manual.blocks(SHADERS))):
	var material := ShaderMaterial.new()
	material.resource_name = "Glass" if "CF_GLASS" in block.code else "Paint"
	material.shader = Shader.new()
	material.shader.code = block.code
	var uniforms := material.shader.get_shader_uniform_list().map(func(one): return one.name)
	assert_has(uniforms, "cf_lattice", block.place)
	var car: RigidBody3D = Rig.make_car(Rig.floating(1200.0))
	Rig.add_box_mesh(car, Vector3.ONE).material_override = material
	add_child_autofree(car)
	await wait_process_frames(1)
	assert_eq(Rig.deformer_of(car).get_warnings(), PackedStringArray(), block.place)


func test_each_profile_is_read(block = use_parameters(Manual.blocks(["ron"]))):
	var profile := CrushformProfile.new()
	assert_eq(profile.from_ron(block.code), OK, block.place + profile.get_ron_error())


func test_every_block_names_a_language_so_that_none_is_passed_over():
	for block in Manual.blocks():
		assert_has(["gdscript", "ron"] + SHADERS + NOT_RUN, block.language, block.place)


func test_an_example_that_is_wrong_reaches_the_log():
	var wrong := {
		"($CrushformDeformer as CrushformDeformer).apply_impact(at)": "Too few arguments",
		"deformer.apply_impact(at, at, 9)": 'Identifier "deformer" not declared',
		"$CrushformDeformer.mend(at)": "Nonexistent function 'mend'",
		"$CrushformDeformer.apply_impact(at, Vector3.ZERO, 9)": "global_direction",
	}
	for code in wrong:
		var block := {code = "extends Node\nfunc hit(at: Vector3):\n\t" + code}
		await add_child_autofree(Example.new()).run(block)
		assert_engine_error(wrong[code])


func test_each_link_to_a_page_finds_it_and_its_heading():
	var pages := Manual.pages()
	var link := RegEx.create_from_string("\\]\\(([\\w./-]+\\.md)?(#[\\w-]+)?\\)")
	for path in pages:
		for found in link.search_all(pages[path]):
			var page: String = found.get_string(1) if found.get_string(1) else path.get_file()
			var text: String = pages.get(path.get_base_dir().path_join(page).simplify_path(), "")
			assert_has(Manual.anchors(text), found.get_string(2), path + found.get_string())


## test_physics_manual.gd drives the scripts of the four cars.
func _scripts() -> Array:
	var driven := Recipe.cars().map(func(car): return car.script)
	return Manual.blocks(["gdscript"]).filter(func(block): return block not in driven)


func _started(words: String) -> Example:
	var example: Example = add_child_autofree(Example.new())
	example.start(_scripts().filter(func(block): return words in block.code)[0])
	return example
