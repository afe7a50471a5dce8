extends SubViewport
## Looks straight down on a slab whose +Z edge is dented. The picture's down is +Z.

const Rig := preload("res://tests/support/rig.gd")
const SLAB := Vector3(2.4, 0.3, 2.0)
const EDGE := Vector3(0.1, 0.0, 1.0)

var camera := Camera3D.new()


func _init():
	size = Vector2i(300, 300)
	own_world_3d = true
	render_target_update_mode = SubViewport.UPDATE_ALWAYS
	camera.projection = Camera3D.PROJECTION_ORTHOGONAL
	camera.size = 3.0
	camera.far = 8.0
	camera.position.y = 3.0
	camera.rotation.x = -PI / 2.0
	camera.environment = Environment.new()
	camera.environment.background_mode = Environment.BG_COLOR
	camera.environment.reflected_light_source = Environment.REFLECTION_SOURCE_DISABLED
	add_child(camera)


static func flat_white() -> StandardMaterial3D:
	var material := StandardMaterial3D.new()
	material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	return material


## A static body with one mesh, named "Mesh", and a profile of its own. The mesh is at the world's
## origin; each `panel` puts it elsewhere in its body, and so under another part of the patterns.
func slab(material: Material, extent := SLAB, panel := 0) -> StaticBody3D:
	var body := StaticBody3D.new()
	var mesh := Rig.add_box_mesh(body, extent)
	mesh.name = "Mesh"
	mesh.position = Vector3(3.1, 2.3, 2.7) * panel
	body.position = -mesh.position
	mesh.material_override = material
	Rig.add_deformer(body).profile = CrushformProfile.new()
	add_child(body)
	return body


func picture() -> Image:
	for frame in 3:
		await RenderingServer.frame_post_draw
	return get_texture().get_image()


func pixel_of(point: Vector3) -> Vector2i:
	return Vector2i(camera.unproject_position(point))


static func is_lit(image: Image, x: int, y: int) -> bool:
	return image.get_pixel(x, y).r > 0.3
