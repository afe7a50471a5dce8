extends RefCounted
## Materials that between them use every supported feature, and a mesh that shows them all.
##
## A sample packs in many features, because each one costs two shader compiles.


## Waves that differ in every channel, and from one `variant` to the next.
static func texture(variant, pixels = 32):
	var image = Image.create_empty(pixels, pixels, false, Image.FORMAT_RGBA8)
	for y in pixels:
		for x in pixels:
			var color = Color()
			for channel in 4:
				var wave = Vector2.from_angle(variant + channel * 2.1) * (2 + channel)
				color[channel] = 0.55 + 0.4 * sin(TAU * wave.dot(Vector2(x, y)) / pixels + variant)
			image.set_pixel(x, y, color)
	image.generate_mipmaps()
	return ImageTexture.create_from_image(image)


## A ring, which hides parts of itself, with vertex colours and a second set of UVs.
static func mesh():
	var ring = TorusMesh.new()
	ring.inner_radius = 0.2
	ring.rings = 24
	ring.ring_segments = 12
	var arrays = ring.get_mesh_arrays()
	var colors = PackedColorArray()
	var second_uvs = PackedVector2Array()
	for point in arrays[Mesh.ARRAY_VERTEX]:
		colors.append(Color(0.7 + 0.3 * point.x, 0.6 + point.y, 0.7 - 0.3 * point.z, 0.8))
		second_uvs.append(Vector2(point.z, point.x) * 0.5 + Vector2(0.5, 0.5))
	arrays[Mesh.ARRAY_COLOR] = colors
	arrays[Mesh.ARRAY_TEX_UV2] = second_uvs
	var result = ArrayMesh.new()
	result.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	return result


static func build(properties):
	var material = ORMMaterial3D.new() if "orm_texture" in properties else StandardMaterial3D.new()
	for property in properties:
		material.set(property, properties[property])
	return material


static func all():
	return _surfaces().merged(_layouts()).merged(_blends()).merged(_placements())


static func _surfaces():
	return {
		"gltf":
		{
			albedo_color = Color(0.9, 0.7, 0.6),
			albedo_texture = texture(1),
			vertex_color_use_as_albedo = true,
			vertex_color_is_srgb = true,
			metallic = 0.6,
			metallic_specular = 0.9,
			metallic_texture = texture(2),
			metallic_texture_channel = BaseMaterial3D.TEXTURE_CHANNEL_BLUE,
			roughness = 0.7,
			roughness_texture = texture(3),
			roughness_texture_channel = BaseMaterial3D.TEXTURE_CHANNEL_GREEN,
			normal_enabled = true,
			normal_texture = texture(4),
			normal_scale = 0.6,
			emission_enabled = true,
			emission = Color(0.2, 0.0, 0.1),
			emission_texture = texture(5),
			emission_energy_multiplier = 0.2,
			ao_enabled = true,
			ao_texture = texture(6),
			ao_texture_channel = BaseMaterial3D.TEXTURE_CHANNEL_GRAYSCALE,
			ao_light_affect = 0.5,
			uv1_scale = Vector3(2.0, 1.5, 1.0),
			uv1_offset = Vector3(0.2, 0.3, 0.0),
			transparency = BaseMaterial3D.TRANSPARENCY_ALPHA_SCISSOR,
			alpha_scissor_threshold = 0.25,
			cull_mode = BaseMaterial3D.CULL_DISABLED,
		},
		"lacquer":
		{
			albedo_color = Color(0.6, 0.1, 0.1),
			roughness = 0.4,
			clearcoat_enabled = true,
			clearcoat = 3.0,
			clearcoat_roughness = 1.0,
			clearcoat_texture = texture(1),
			rim_enabled = true,
			rim = 0.7,
			rim_tint = 0.9,
			rim_texture = texture(2),
			anisotropy_enabled = true,
			anisotropy = 0.9,
			anisotropy_flowmap = texture(3),
			backlight_enabled = true,
			backlight = Color(0.1, 0.6, 0.6),
			backlight_texture = texture(4),
			disable_receive_shadows = true,
			disable_fog = true,
			detail_enabled = true,
			detail_albedo = texture(5),
			detail_mask = texture(6),
		},
		"empty slots":
		{
			albedo_color = Color(0.3, 0.4, 0.7),
			albedo_texture = texture(1),
			roughness = 0.3,
			normal_enabled = true,
			emission_enabled = true,
			emission = Color(0.3, 0.1, 0.0),
			rim_enabled = true,
			clearcoat_enabled = true,
			anisotropy_enabled = true,
			anisotropy = 0.6,
			backlight_enabled = true,
			backlight = Color(0.5, 0.5, 0.0),
			heightmap_enabled = true,
		},
		"subsurface":
		{
			albedo_color = Color(0.7, 0.6, 0.5),
			subsurf_scatter_enabled = true,
			subsurf_scatter_strength = 0.9,
			subsurf_scatter_texture = texture(2),
			subsurf_scatter_transmittance_enabled = true,
			subsurf_scatter_transmittance_color = Color(1.0, 0.1, 0.0),
			subsurf_scatter_transmittance_texture = texture(3),
			subsurf_scatter_transmittance_depth = 20.0,
			subsurf_scatter_transmittance_boost = 1.0,
		},
		"subsurface of skin":
		{
			albedo_texture = texture(1),
			subsurf_scatter_enabled = true,
			subsurf_scatter_strength = 0.9,
			subsurf_scatter_skin_mode = true,
		},
		"shallow relief":
		{
			albedo_texture = texture(1),
			albedo_texture_force_srgb = true,
			bent_normal_enabled = true,
			bent_normal_texture = texture(4),
			heightmap_enabled = true,
			heightmap_texture = texture(5),
			heightmap_flip_texture = true,
			heightmap_flip_tangent = true,
			detail_enabled = true,
			detail_albedo = texture(6),
			detail_blend_mode = BaseMaterial3D.BLEND_MODE_ADD,
			diffuse_mode = BaseMaterial3D.DIFFUSE_LAMBERT_WRAP,
			specular_mode = BaseMaterial3D.SPECULAR_DISABLED,
		},
	}


static func _layouts():
	return {
		"orm with deep relief":
		{
			orm_texture = texture(1),
			albedo_texture = texture(2, 8),
			ao_enabled = true,
			texture_filter = BaseMaterial3D.TEXTURE_FILTER_NEAREST,
			texture_repeat = false,
			uv1_scale = Vector3(1.3, 1.3, 1.0),
			heightmap_enabled = true,
			heightmap_texture = texture(3),
			heightmap_scale = 12.0,
			heightmap_deep_parallax = true,
			heightmap_min_layers = 1,
			heightmap_max_layers = 3,
			heightmap_flip_binormal = true,
			detail_enabled = true,
			detail_uv_layer = BaseMaterial3D.DETAIL_UV_2,
			detail_albedo = texture(4),
			detail_normal = texture(5),
			detail_mask = texture(6),
			detail_blend_mode = BaseMaterial3D.BLEND_MODE_MUL,
			uv2_scale = Vector3(0.7, 0.8, 1.0),
			uv2_offset = Vector3(0.6, 0.5, 0.0),
		},
		"triplanar":
		{
			albedo_texture = texture(1),
			normal_enabled = true,
			normal_texture = texture(2),
			uv1_triplanar = true,
			uv1_triplanar_sharpness = 6.0,
			uv1_scale = Vector3(0.5, 0.7, 0.9),
			uv1_offset = Vector3(0.1, 0.2, 0.3),
			emission_enabled = true,
			emission = Color(0.6, 0.6, 0.2),
			emission_texture = texture(3),
			emission_operator = BaseMaterial3D.EMISSION_OP_MULTIPLY,
			emission_on_uv2 = true,
			uv2_triplanar = true,
			uv2_world_triplanar = true,
			uv2_triplanar_sharpness = 4.0,
			diffuse_mode = BaseMaterial3D.DIFFUSE_TOON,
			specular_mode = BaseMaterial3D.SPECULAR_TOON,
			roughness = 0.4,
			disable_ambient_light = true,
		},
		"world triplanar":
		{
			albedo_texture = texture(1),
			uv1_triplanar = true,
			uv1_world_triplanar = true,
			detail_enabled = true,
			detail_albedo = texture(2),
			detail_normal = texture(3),
			detail_blend_mode = BaseMaterial3D.BLEND_MODE_SUB,
			ao_enabled = true,
			ao_texture = texture(4),
			ao_on_uv2 = true,
			uv2_triplanar = true,
			texture_filter = BaseMaterial3D.TEXTURE_FILTER_LINEAR,
			diffuse_mode = BaseMaterial3D.DIFFUSE_LAMBERT,
			distance_fade_mode = BaseMaterial3D.DISTANCE_FADE_PIXEL_DITHER,
			distance_fade_min_distance = 1.0,
			distance_fade_max_distance = 3.5,
		},
	}


static func _blends():
	return {
		"glass":
		{
			albedo_color = Color(0.6, 0.8, 1.0, 0.7),
			albedo_texture = texture(1),
			transparency = BaseMaterial3D.TRANSPARENCY_ALPHA_DEPTH_PRE_PASS,
			shading_mode = BaseMaterial3D.SHADING_MODE_PER_VERTEX,
			roughness = 0.3,
			proximity_fade_enabled = true,
			proximity_fade_distance = 2.0,
			distance_fade_mode = BaseMaterial3D.DISTANCE_FADE_PIXEL_ALPHA,
			distance_fade_max_distance = 4.0,
		},
		"lens":
		{
			albedo_color = Color(1.0, 0.8, 0.8, 0.3),
			roughness = 0.1,
			normal_enabled = true,
			normal_texture = texture(1),
			refraction_enabled = true,
			refraction_scale = 0.2,
			refraction_texture = texture(2),
			refraction_texture_channel = BaseMaterial3D.TEXTURE_CHANNEL_ALPHA,
		},
		"hashed":
		{
			albedo_texture = texture(1),
			transparency = BaseMaterial3D.TRANSPARENCY_ALPHA_HASH,
			alpha_hash_scale = 0.5,
			shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED,
			cull_mode = BaseMaterial3D.CULL_FRONT,
			distance_fade_mode = BaseMaterial3D.DISTANCE_FADE_OBJECT_DITHER,
			distance_fade_max_distance = 4.5,
		},
		"soft cutout":
		{
			albedo_texture = texture(1),
			transparency = BaseMaterial3D.TRANSPARENCY_ALPHA_SCISSOR,
			alpha_antialiasing_mode = BaseMaterial3D.ALPHA_ANTIALIASING_ALPHA_TO_COVERAGE,
			alpha_antialiasing_edge = 0.1,
			shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED,
		},
		"lettering":
		{
			albedo_texture = texture(1),
			albedo_texture_msdf = true,
			msdf_pixel_range = 6.0,
			msdf_outline_size = 0.5,
			transparency = BaseMaterial3D.TRANSPARENCY_ALPHA,
			shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED,
		},
		"hidden part":
		{
			albedo_color = Color(0.1, 0.15, 0.05),
			shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED,
			blend_mode = BaseMaterial3D.BLEND_MODE_SUB,
			depth_test = BaseMaterial3D.DEPTH_TEST_INVERTED,
			depth_draw_mode = BaseMaterial3D.DEPTH_DRAW_ALWAYS,
			cull_mode = BaseMaterial3D.CULL_DISABLED,
		},
		"shadow catcher": {albedo_color = Color(0.9, 0.2, 0.9), shadow_to_opacity = true},
		"outline":
		{
			shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED,
			stencil_mode = BaseMaterial3D.STENCIL_MODE_OUTLINE,
			stencil_color = Color.ORANGE,
			stencil_outline_thickness = 0.1,
		},
	}


static func _placements():
	return {
		"glow sprite":
		{
			albedo_color = Color(0.3, 0.2, 0.1),
			shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED,
			blend_mode = BaseMaterial3D.BLEND_MODE_ADD,
			no_depth_test = true,
			billboard_mode = BaseMaterial3D.BILLBOARD_ENABLED,
			billboard_keep_scale = true,
			grow = true,
			grow_amount = 0.1,
		},
		"points":
		{
			albedo_texture = texture(1, 8),
			albedo_color = Color(0.5, 0.5, 0.5, 0.6),
			texture_filter = BaseMaterial3D.TEXTURE_FILTER_NEAREST_WITH_MIPMAPS,
			shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED,
			transparency = BaseMaterial3D.TRANSPARENCY_ALPHA,
			blend_mode = BaseMaterial3D.BLEND_MODE_PREMULT_ALPHA,
			use_point_size = true,
			point_size = 4.0,
		},
		"marker":
		{
			albedo_color = Color(0.9, 0.5, 0.3),
			blend_mode = BaseMaterial3D.BLEND_MODE_MUL,
			billboard_mode = BaseMaterial3D.BILLBOARD_FIXED_Y,
			fixed_size = true,
			grow = true,
			grow_amount = -0.3,
			use_fov_override = true,
			fov_override = 100.0,
			use_z_clip_scale = true,
			z_clip_scale = 0.3,
		},
	}
