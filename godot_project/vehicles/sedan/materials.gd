extends RefCounted
## The sedan's materials: ordinary StandardMaterial3Ds that know nothing of Crushform.

const PAINT := "Paint"
## Colour, metallic and roughness.
const FINISHES: Dictionary[String, Array] = {
	PAINT: [Color.WHITE, 0.6, 0.26],
	"WhitePaint": [Color(0.86, 0.85, 0.8), 0.0, 0.4],
	"BlackPaint": [Color(0.05, 0.05, 0.055), 0.0, 0.4],
	"Glass": [Color(0.03, 0.05, 0.06, 0.78), 0.3, 0.04],
	"Trim": [Color(0.08, 0.08, 0.085), 0.0, 0.6],
	"GlossTrim": [Color(0.02, 0.02, 0.025), 0.0, 0.18],
	"Chrome": [Color(0.85, 0.86, 0.88), 1.0, 0.18],
	"Headlight": [Color(0.2, 0.22, 0.25), 0.9, 0.15],
	"RunningLight": [Color(0.92, 0.96, 1.0), 0.0, 0.2],
	"Indicator": [Color(0.95, 0.5, 0.05), 0.0, 0.2],
	"Taillight": [Color(0.22, 0.01, 0.015), 0.3, 0.12],
	"BrakeLight": [Color(0.9, 0.06, 0.04), 0.0, 0.2],
	"LicensePlate": [Color(0.88, 0.88, 0.85), 0.0, 0.5],
	"Interior": [Color(0.11, 0.11, 0.12), 0.0, 0.85],
	"Seat": [Color(0.5, 0.43, 0.35), 0.0, 0.7],
	"Underbody": [Color(0.05, 0.05, 0.05), 0.0, 1.0],
	"Engine": [Color(0.2, 0.2, 0.21), 0.6, 0.55],
	"Tyre": [Color(0.14, 0.14, 0.145), 0.0, 0.7],
	"Rim": [Color(0.88, 0.88, 0.88), 0.6, 0.3],
	"BrakeDisc": [Color(0.3, 0.3, 0.31), 0.8, 0.45],
}

static var _shared: Dictionary[String, StandardMaterial3D] = {}


static func named(material_name: String) -> StandardMaterial3D:
	if not _shared.has(material_name):
		_shared[material_name] = _make(material_name)
	return _shared[material_name]


## A new paint, for one car.
static func paint(colour: Color) -> StandardMaterial3D:
	var material := _make(PAINT)
	material.albedo_color = colour
	return material


static func _make(material_name: String) -> StandardMaterial3D:
	var finish := FINISHES[material_name]
	var material := StandardMaterial3D.new()
	material.resource_name = material_name
	material.albedo_color = finish[0]
	material.metallic = finish[1]
	material.roughness = finish[2]
	# A bent panel shows its back.
	material.cull_mode = BaseMaterial3D.CULL_DISABLED
	match material_name:
		PAINT:
			material.clearcoat_enabled = true
			material.clearcoat_roughness = 0.08
		"Glass":
			material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
			material.cull_mode = BaseMaterial3D.CULL_BACK
		"RunningLight", "BrakeLight":
			material.emission_enabled = true
			material.emission = material.albedo_color
			material.emission_energy_multiplier = 0.7
		"Underbody":
			material.metallic_specular = 0.0
		"Trim", "Tyre":
			material.metallic_specular = 0.3
	return material
