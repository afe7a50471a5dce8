// A user's include that reaches Deform by a relative path, and calls it.
#include "../../addons/crushform/shaders/cf_deform.gdshaderinc"

void vertex() {
	CF_DEFORM_VERTEX
}
