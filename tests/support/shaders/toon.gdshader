// A toon shader that knows nothing of Crushform, with its parts in relative includes.
shader_type spatial;

#define USE_RIM 1
#define USE_ALPHA 0

#include "toon_light.gdshaderinc"

uniform vec3 color : source_color = vec3(0.9, 0.25, 0.15);

void fragment() {
	ALBEDO = color;
#if USE_ALPHA
	ALPHA = 0.5;
#endif
#if USE_RIM && defined(TOON_BANDS)
	EMISSION = color * 0.3 * step(0.75, 1.0 - dot(NORMAL, VIEW));
#endif
}
