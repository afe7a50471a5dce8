@tool
extends RefCounted
## Turns the library's lines, triangles and points into meshes for the gizmo.

const Look := preload("../look.gd")
const Session := preload("../session.gd")

## The opacities of an unselected zone and of a selected zone.
const OUTLINE := [0.8, 1.0]
const BAND := [0.4, 0.85]
const FILL := [0.1, 0.2]
## The fraction of its opacity that a line keeps behind the body, unless its zone is selected.
const BEHIND := 0.4
const LATTICE := Color(1.0, 1.0, 1.0, 0.3)
## The width of a heatmap's dots, in pixels.
const DOT := 6

var _in_front := _material(false, 1.0)
var _behind := _material(true, BEHIND)
var _on_top := _material(true, 1.0)
var _dots := _material(true, 1.0)


func _init() -> void:
	var disc := GradientTexture2D.new()
	disc.fill = GradientTexture2D.FILL_RADIAL
	disc.fill_from = Vector2(0.5, 0.5)
	disc.fill_to = Vector2(1.0, 0.5)
	disc.gradient = Gradient.new()
	disc.gradient.offsets = [0.75, 1.0]
	disc.gradient.colors = [Color.WHITE, Color(1.0, 1.0, 1.0, 0.0)]
	_dots.albedo_texture = disc
	_dots.use_point_size = true
	_dots.point_size = Look.scaled(DOT)


func of(session: Session) -> Array[Mesh]:
	var lines := Batch.new()
	var chosen := Batch.new()
	var faces := Batch.new()
	var shows_lattice := session.heatmap != Session.Heatmap.OFF
	for drawing in session.drawings:
		var level := int(drawing.index == session.selected)
		var batch := chosen if level else lines
		batch.add(drawing.outline, Color(drawing.colour, OUTLINE[level]))
		batch.add(drawing.band, Color(drawing.colour, BAND[level]))
		# A tint would hide a test hit's dent, and falsify the heatmap's colours.
		if not session.is_hitting and session.heatmap == Session.Heatmap.OFF:
			faces.add(drawing.fill, Color(drawing.colour, FILL[level]))
		shows_lattice = shows_lattice or drawing.is_outside
	if shows_lattice:
		lines.add(session.preview.get_lattice_outline(), LATTICE)
	var meshes: Array[Mesh] = []
	faces.put(meshes, Mesh.PRIMITIVE_TRIANGLES, _in_front)
	lines.put(meshes, Mesh.PRIMITIVE_LINES, _behind)
	lines.put(meshes, Mesh.PRIMITIVE_LINES, _in_front)
	chosen.put(meshes, Mesh.PRIMITIVE_LINES, _on_top)
	_heatmap(session).put(meshes, Mesh.PRIMITIVE_POINTS, _dots)
	return meshes


static func _heatmap(session: Session) -> Batch:
	var dots := Batch.new()
	var is_local := session.heatmap == Session.Heatmap.AROUND_ZONE
	if session.heatmap == Session.Heatmap.EVERY_NODE or (is_local and session.selected >= 0):
		var nodes := session.preview.get_heatmap(session.selected if is_local else -1)
		dots.points = nodes.points
		dots.colours = nodes.colours
	return dots


static func _material(shows_through: bool, opacity: float) -> StandardMaterial3D:
	var material := StandardMaterial3D.new()
	material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	material.vertex_color_use_as_albedo = true
	material.vertex_color_is_srgb = true
	material.cull_mode = BaseMaterial3D.CULL_DISABLED
	material.disable_fog = true
	material.no_depth_test = shows_through
	material.render_priority = 1
	material.albedo_color.a = opacity
	return material


## Collects colored vertices, so that they can be drawn together.
class Batch:
	var points := PackedVector3Array()
	var colours := PackedColorArray()

	func add(more: PackedVector3Array, colour: Color) -> void:
		var tints := PackedColorArray()
		tints.resize(more.size())
		tints.fill(colour)
		points.append_array(more)
		colours.append_array(tints)

	func put(meshes: Array[Mesh], primitive: Mesh.PrimitiveType, material: Material) -> void:
		if points.is_empty():
			return
		var arrays := []
		arrays.resize(Mesh.ARRAY_MAX)
		arrays[Mesh.ARRAY_VERTEX] = points
		arrays[Mesh.ARRAY_COLOR] = colours
		var mesh := ArrayMesh.new()
		mesh.add_surface_from_arrays(primitive, arrays)
		mesh.surface_set_material(0, material)
		meshes.append(mesh)
