extends GutTest
## A wreck is drawn on a GPU with 16 texture units or 16 varyings.
##
## The tests use up whatever this GPU has beyond that, with declarations at the top of the shader.

const Rig = preload("res://tests/support/mesh_rig.gd")
const Studio = preload("res://tests/support/mesh_studio.gd")
const OWN_PAINT = preload("res://tests/support/own_paint.gdshader")
## RenderingDevice's number for the limit on varyings, which has no name in scripts.
const LIMIT_MAX_SHADER_VARYINGS = 48

var renderer = RenderingServer.get_current_rendering_method()
var studio


func before_each():
	studio = add_child_autofree(Studio.new())
	studio.camera.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	studio.camera.environment.ambient_light_color = Color.WHITE
	studio.add_child(DirectionalLight3D.new())
	# Each takes a texture unit.
	for height in [3, 4] if renderer == "gl_compatibility" else []:
		var probe = ReflectionProbe.new()
		probe.position.y = height
		probe.ambient_mode = ReflectionProbe.AMBIENT_DISABLED
		probe.cull_mask = 0
		studio.add_child(probe)


func test_a_gltf_material_takes_five_samplers():
	var copy = await _assert_drawn(Rig.box(), _gltf())
	assert_eq(_samplers(copy), 5)


func test_a_skinned_gltf_material_takes_six():
	var copy = await _assert_drawn(Rig.skinned_hull(), _gltf())
	assert_eq(_samplers(copy), 6)


func test_a_material_that_fills_every_unit_gives_up_its_finest_maps():
	var material = _gltf()
	material.roughness_texture = _texture(Color.GRAY)
	material.ao_texture = _texture(Color.WHITE)
	material.clearcoat_enabled = true
	material.clearcoat_texture = _texture(Color.BLACK)
	var copy = await _assert_drawn(Rig.skinned_hull(8), material)
	assert_eq(_samplers(copy), 7 if renderer == "gl_compatibility" else 9)
	assert_not_null(copy.get_shader_parameter("normal_texture"))


func test_the_includes_take_one_sampler():
	var material = ShaderMaterial.new()
	material.shader = OWN_PAINT
	assert_eq(_samplers(await _assert_drawn(Rig.box(), material)), 1)


func test_a_shader_that_leaves_no_varying_still_dents():
	var material = ShaderMaterial.new()
	material.shader = Shader.new()
	material.shader.code = OWN_PAINT.code.replace("spatial;", "spatial;\n#define CF_VARYINGS 0")
	await _assert_drawn(Rig.box(), material)


func test_one_varying_shades_a_turned_skin_as_four_do():
	var pictures = []
	for varyings in [1, 4]:
		var skeleton = Rig.skinned_hull()
		var material = ShaderMaterial.new()
		material.shader = Shader.new()
		var defines = "spatial;\n#define CF_SKINNED\n#define CF_VARYINGS %d" % varyings
		material.shader.code = OWN_PAINT.code.replace("spatial;", defines)
		skeleton.get_child(0).material_override = material
		skeleton.scale.x = -1.0
		var body = await studio.stage([skeleton])
		studio.gauge.hide()
		Rig.deformer(body).add_dirt(CrushformDeformer.DIRT_SNOW, 1.0)
		var turn = Transform3D(Basis(Vector3.RIGHT, 1.0))
		for bone in 2:
			skeleton.set_bone_pose(bone, turn * skeleton.get_bone_pose(bone))
		pictures.append(await studio.picture())
		body.free()
	assert_gt(pictures[0].get_pixel(60, 30).b, 0.5, "snow lies on what was the top")
	assert_lt(Studio.changed_pixels(pictures[0], pictures[1]), 100)


## Returns the copy.
func _assert_drawn(node, material):
	var hull = node if node is MeshInstance3D else node.get_child(0)
	hull.material_override = material
	var body = await studio.stage([node])
	var copy = Rig.deformer(body).get_wired_material(hull, 0)
	Rig.hit(body)
	var roomy = await studio.picture(20)
	var dent = (await studio.dent()).size()
	assert_between(dent, 500, 3000)
	var narrowed = Shader.new()
	narrowed.code = copy.shader.code.replace("shader_type spatial;", _spare_declarations())
	var own = copy.shader
	copy.shader = narrowed
	assert_eq(Studio.changed_pixels(roomy, await studio.picture()), 0)
	copy.shader = own
	return copy


## Forward+ is given more varyings where it has them, so only the other two are narrowed.
func _spare_declarations():
	var lines = ["shader_type spatial;"]
	if renderer == "gl_compatibility" and "llvmpipe" in RenderingServer.get_video_adapter_name():
		lines += range(32 - 16).map(func(unit): return "uniform sampler2D spare_%d;" % unit)
	elif renderer == "mobile":
		var all = RenderingServer.get_rendering_device().call(
			"limit_get", LIMIT_MAX_SHADER_VARYINGS
		)
		lines += range(all - 16).map(func(slot): return "varying vec4 spare_%d;" % slot)
	return "\n".join(lines)


func _samplers(copy):
	var uniforms = copy.shader.get_shader_uniform_list()
	return uniforms.filter(func(uniform): return uniform.type == TYPE_OBJECT).size()


## What Godot imports from a material with base colour, ORM, normal and emission maps.
func _gltf():
	var material = StandardMaterial3D.new()
	material.resource_name = "Paint"
	material.albedo_texture = _texture(Color.RED)
	material.metallic_texture = _texture(Color(1, 0.6, 0))
	material.metallic_texture_channel = BaseMaterial3D.TEXTURE_CHANNEL_BLUE
	material.roughness_texture = material.metallic_texture
	material.roughness_texture_channel = BaseMaterial3D.TEXTURE_CHANNEL_GREEN
	material.ao_enabled = true
	material.ao_texture = material.metallic_texture
	material.normal_enabled = true
	material.normal_texture = _texture(Color(0.5, 0.5, 1))
	material.emission_enabled = true
	material.emission_texture = _texture(Color.BLACK)
	return material


func _texture(color):
	var image = Image.create_empty(4, 4, false, Image.FORMAT_RGBA8)
	image.fill(color)
	return ImageTexture.create_from_image(image)
