extends RefCounted
## A curved surface with a flat chart, from which panels are cut along outlines drawn on the chart.
##
## Chart units are close to metres. Every panel of a sheet is cut from the same grid, so panels
## that lie on each other stay parallel when they bend.

const Part := preload("part.gd")
const Piece := preload("piece.gd")
## Half the width of a shut line.
const GAP := 0.003
## How far a panel's dark edge turns inward.
const EDGE_DEPTH := 0.014
const STEP := 0.002

var _surface: Callable
var _columns: PackedFloat32Array
var _rows: PackedFloat32Array


## `surface` maps a Vector2 on the chart to a Vector3; the grid lines are in rising order.
func _init(surface: Callable, columns: PackedFloat32Array, rows: PackedFloat32Array) -> void:
	_surface = surface
	_columns = columns
	_rows = rows


func point(at: Vector2) -> Vector3:
	return _surface.call(at)


func normal(at: Vector2) -> Vector3:
	var here := point(at)
	var up := point(at + Vector2(0.0, STEP)) - here
	return (up / STEP).cross((point(at + Vector2(STEP, 0.0)) - here) / STEP).normalized()


## Cuts a panel with a shut line all round it, and round each of its `holes`.
func panel(
	part: Part, material: String, outline: PackedVector2Array, holes: Array[PackedVector2Array] = []
) -> void:
	var grown: Array[PackedVector2Array] = []
	for hole in holes:
		grown.append_array(Geometry2D.offset_polygon(hole, GAP))
	var cut := _cut(Geometry2D.offset_polygon(outline, -GAP), grown, 0.0)
	_add(part, material, cut)
	_add_edge(part.piece("Underbody"), cut, GAP * 1.5, EDGE_DEPTH)


## Cuts a shape that floats `lift` metres above the sheet, or below it.
func layer(
	part: Part,
	material: String,
	outline: PackedVector2Array,
	lift: float,
	holes: Array[PackedVector2Array] = []
) -> void:
	_add(part, material, _cut([outline], holes, lift))


## Cuts a shape `lift` metres above the sheet, with sides that reach `depth` metres back.
func boss(
	part: Part, material: String, outline: PackedVector2Array, lift: float, depth: float
) -> void:
	var cut := _cut([outline], [], lift)
	_add(part, material, cut)
	_add_edge(part.piece(material), cut, 0.001, depth)


func _add(part: Part, material: String, cut: Piece) -> void:
	part.piece(material).add_moved(cut.vertices, cut.normals, cut.indices, Transform3D.IDENTITY)


func _cut(
	outlines: Array[PackedVector2Array], holes: Array[PackedVector2Array], lift: float
) -> Piece:
	var cut := Piece.new()
	var welded: Dictionary[Vector2i, int] = {}
	for j in _rows.size() - 1:
		var band := _rectangle(_columns[0], _columns[-1], j)
		var strips: Array[PackedVector2Array] = []
		for outline in outlines:
			strips.append_array(Geometry2D.intersect_polygons(outline, band))
		for hole in holes:
			var left: Array[PackedVector2Array] = []
			for strip in strips:
				left.append_array(Geometry2D.clip_polygons(strip, hole))
			strips = left
		for strip in strips:
			for cell in _cells(strip, j):
				for corner in Geometry2D.triangulate_polygon(Transform2D.IDENTITY * 100.0 * cell):
					var at := cell[corner]
					var key := Vector2i((at * 20000.0).round())
					if not welded.has(key):
						var facing := normal(at)
						welded[key] = cut.add_vertex(point(at) + facing * lift, facing)
					cut.indices.append(welded[key])
	return cut


func _cells(strip: PackedVector2Array, row: int) -> Array[PackedVector2Array]:
	var sorted := strip.duplicate()
	sorted.sort()
	var cells: Array[PackedVector2Array] = []
	var last := mini(_columns.bsearch(sorted[-1].x), _columns.size() - 1)
	for i in range(maxi(_columns.bsearch(sorted[0].x) - 1, 0), last):
		var square := _rectangle(_columns[i], _columns[i + 1], row)
		cells.append_array(Geometry2D.intersect_polygons(strip, square))
	return cells


func _rectangle(from: float, to: float, row: int) -> PackedVector2Array:
	var low := _rows[row]
	var high := _rows[row + 1]
	return [Vector2(from, low), Vector2(to, low), Vector2(to, high), Vector2(from, high)]


## Turns every open edge of `cut` inward, except along the car's centre line.
static func _add_edge(target: Piece, cut: Piece, spread: float, depth: float) -> void:
	var open: Dictionary[Vector2i, bool] = {}
	for i in cut.indices.size():
		var edge := Vector2i(cut.indices[i], cut.indices[i + 1 if i % 3 < 2 else i - 2])
		if edge.x != edge.y and not open.erase(Vector2i(edge.y, edge.x)):
			open[edge] = true
	for edge in open:
		var from := cut.vertices[edge.x]
		var to := cut.vertices[edge.y]
		if maxf(from.x, to.x) < 0.001 or from.is_equal_approx(to):
			continue
		var out := cut.normals[edge.x].cross((to - from).normalized())
		var at := target.add_vertex(from, out)
		target.add_vertex(to, out)
		target.add_vertex(to + out * spread - cut.normals[edge.y] * depth, out)
		target.add_vertex(from + out * spread - cut.normals[edge.x] * depth, out)
		target.indices.append_array([at, at + 2, at + 1, at, at + 3, at + 2])
