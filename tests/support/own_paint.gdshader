shader_type spatial;

#include "res://addons/crushform/shaders/cf_deform.gdshaderinc"
#include "res://addons/crushform/shaders/cf_paint.gdshaderinc"

uniform vec3 color : source_color = vec3(0.7, 0.1, 0.1);

void vertex() {
	CF_DEFORM_VERTEX
}

void fragment() {
	ALBEDO = color;
	ROUGHNESS = 0.3;
	CF_DEFORM_FRAGMENT
	CF_PAINT_FRAGMENT
}
