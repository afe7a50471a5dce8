extends GutTest
## An undamaged copy of a material draws as the material does.
##
## A software renderer takes seconds to compile each shader. So Mobile and Forward+ draw only the
## samples whose code or results depend on the renderer, unless $CRUSHFORM_THOROUGH is set.

const Studio = preload("res://tests/support/material_studio.gd")
const Samples = preload("res://tests/support/material_samples.gd")

const USUAL_SAMPLES = {
	"mobile": ["gltf", "empty slots", "outline"],
	"forward_plus": ["gltf", "subsurface", "lens", "outline", "lettering"],
}
## Changing a property of one of these types compiles nothing.
const UNIFORM_TYPES = [TYPE_FLOAT, TYPE_COLOR, TYPE_VECTOR3, TYPE_OBJECT]
## What a renderer itself ignores, and a normal map that is on but empty.
const IGNORED = {
	"gl_compatibility":
	["ao_light_affect", "alpha_hash_scale", "alpha_antialiasing_edge", "bent_normal_texture"],
	"mobile": [],
	"forward_plus": ["normal_enabled"],
}

var renderer = RenderingServer.get_current_rendering_method()
var thorough = OS.has_environment("CRUSHFORM_THOROUGH")
var studio
var deformer
var subject
var empty
## Keeps each original's shader compiled from one test to the next.
var originals = {}


func before_all():
	studio = Studio.new()
	studio.add_sky()
	studio.environment.fog_enabled = true
	studio.environment.fog_density = 0.05
	studio.camera.look_at_from_position(Vector3(0.4, 0.8, 3.0), Vector3.ZERO)
	add_child(studio)
	# Unshaded, so that the subject's shadow does not count among its pixels.
	var waves = Samples.build({albedo_texture = Samples.texture(9), albedo_color = Color.DIM_GRAY})
	waves.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	var backdrop = studio.add_mesh(QuadMesh.new(), waves, Vector3(0.0, 0.0, -1.2))
	backdrop.scale = Vector3.ONE * 6.0
	# It hides a part of the subject, and throws a shadow on it.
	var post = studio.add_mesh(BoxMesh.new(), waves, Vector3(0.65, 0.0, 1.0))
	post.scale = Vector3(0.25, 4.0, 0.25)
	deformer = studio.add_unseen_deformer()
	empty = await studio.shoot()

	subject = studio.add_mesh(Samples.mesh(), null, Vector3(0.05, 0.0, 0.0))
	subject.rotation_degrees = Vector3(45.0, 0.0, 20.0)
	subject.scale = Vector3(1.1, 1.3, 0.9)


func after_all():
	studio.free()
	originals.clear()


func test_every_sample_matches_its_original():
	var samples = _samples()
	for sample in samples:
		originals[sample] = Samples.build(samples[sample])
		# A shadow pass has no depth texture, so such a fade reads whatever was last bound there.
		subject.cast_shadow = int(not originals[sample].proximity_fade_enabled)
		var original = await _draw(originals[sample])
		var wired = await _draw(deformer.wire_material(originals[sample]))
		assert_gt(Studio.count_changed(original, empty), 200, sample + " is in view")
		assert_gte(Studio.matching_share(original, wired, empty), 0.995, sample)
	subject.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_ON


func test_a_sample_stops_matching_if_any_of_its_properties_is_lost():
	var recompiles = thorough and renderer == "forward_plus"
	var samples = _samples()
	for sample in samples:
		var whole = Samples.build(samples[sample])
		var original = await _draw(whole)
		for property in samples[sample]:
			var is_uniform = typeof(samples[sample][property]) in UNIFORM_TYPES
			if property in IGNORED[renderer] or not (is_uniform or recompiles):
				continue
			var lacking = Samples.build(samples[sample])
			lacking.set(
				property, ClassDB.class_get_property_default_value(whole.get_class(), property)
			)
			var share = Studio.matching_share(original, await _draw(lacking), empty)
			assert_lt(share, 0.995, "%s without %s" % [sample, property])


func _samples():
	var samples = Samples.all()
	if renderer != "forward_plus":
		samples.erase("subsurface")
		samples.erase("subsurface of skin")
	if renderer in USUAL_SAMPLES and not thorough:
		for sample in samples.keys():
			if sample not in USUAL_SAMPLES[renderer]:
				samples.erase(sample)
	return samples


func _draw(material):
	subject.material_override = material
	return await studio.shoot()
