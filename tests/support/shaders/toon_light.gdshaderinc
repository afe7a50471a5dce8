#include "../shaders/toon_bands.gdshaderinc"

void light() {
	DIFFUSE_LIGHT += LIGHT_COLOR / PI * TOON_BANDS(max(dot(NORMAL, LIGHT), 0.0) * ATTENUATION);
}
