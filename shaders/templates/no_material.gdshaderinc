// The grey that Godot gives a surface with no material.

void vertex() {
	ROUGHNESS = 0.8;
	CF_DEFORM_VERTEX
}

void fragment() {
	ALBEDO = vec3(0.6);
	ROUGHNESS = 0.8;
	METALLIC = 0.2;
	CF_DEFORM_FRAGMENT
#if CF_WITH_GLASS
	CF_GLASS_FRAGMENT
#endif
#if CF_WITH_PAINT
	CF_PAINT_FRAGMENT
#elif CF_WITH_DIRT
	CF_DIRT_FRAGMENT
#endif
}
