shader_type spatial;
render_mode unshaded;

#include "res://addons/crushform/shaders/cf_deform.gdshaderinc"
#include "res://addons/crushform/shaders/cf_glass.gdshaderinc"

void vertex() {
	CF_DEFORM_VERTEX
}

void fragment() {
	ALBEDO = vec3(0.0, 0.0, 1.0);
	ALPHA = 0.6;
	CF_DEFORM_FRAGMENT
	CF_GLASS_FRAGMENT
	CF_GLASS_ALPHA
}
