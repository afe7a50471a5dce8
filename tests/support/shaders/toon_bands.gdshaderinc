uniform float bands = 3.0;

#define TOON_BANDS(brightness) \
	(round((brightness) * bands) / bands)
