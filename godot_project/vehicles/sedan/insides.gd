extends RefCounted
## What lies under the sedan's panels: floor, wheel wells, engine and cabin furniture.

const Outlines := preload("outlines.gd")
const Part := preload("part.gd")
const Shape := preload("shape.gd")

## The inner wall of a wheel well.
const WELL_X := 0.52
## The dashboard's section, from the knees to the windscreen.
const DASH_Z: PackedFloat32Array = [0.62, 0.53, 0.51, 0.55, 0.63, 0.74, 0.86, 0.98, 1.1]
const DASH_Y: PackedFloat32Array = [0.6, 0.72, 0.86, 0.93, 0.955, 0.955, 0.945, 0.93, 0.91]


static func build(shape: Shape) -> Array[Part]:
	return [_underbody(shape), _arches(shape), _engine_bay(), _interior(shape), _steering_wheel()]


static func _underbody(shape: Shape) -> Part:
	var part := Part.new("Underbody", Part.Symmetry.JOINED)
	var rows: Array[PackedVector3Array] = []
	for around in Outlines.steps(shape.tail, shape.nose, 0.06):
		var edge := shape.wall(Vector2(around, 0.0))
		var from_axle := minf(absf(edge.z - Shape.FRONT_AXLE), absf(edge.z - Shape.REAR_AXLE))
		if from_axle < Shape.ARCH_RADIUS:
			edge.x = WELL_X
		rows.append(_line(edge, Vector3(0.0, edge.y, edge.z), 8))
	part.piece("Underbody").add_loft(rows)
	return part


## Each arch has a painted lip, which turns in to a dark liner.
static func _arches(shape: Shape) -> Part:
	var part := Part.new("ArchLiners", Part.Symmetry.JOINED)
	for axle: float in [Shape.FRONT_AXLE, Shape.REAR_AXLE]:
		var hub := Vector3(WELL_X, Shape.WHEEL_RADIUS, axle)
		var lips: Array[PackedVector3Array] = []
		var liners: Array[PackedVector3Array] = []
		var walls: Array[PackedVector3Array] = []
		var outer := shape.arch(axle, Shape.ARCH_RADIUS + 0.032)
		var inner := shape.arch(axle, Shape.ARCH_RADIUS - 0.002)
		for i in inner.size():
			var foot := shape.wall(outer[i])
			var edge := shape.wall(inner[i])
			var proud := Vector3(0.006, 0.0, 0.0)
			var tucked := edge - proud * 2.0
			var back := Vector3(WELL_X, edge.y, edge.z)
			lips.append(
				[foot, foot.lerp(edge, 0.3) + proud, foot.lerp(edge, 0.85) + proud, edge, tucked]
			)
			liners.append(_line(tucked, back, 6))
			walls.append(_line(back, Vector3(WELL_X, 0.2, hub.z), 6))
		part.piece("Paint").add_loft(lips)
		part.piece("Underbody").add_loft(liners)
		part.piece("Underbody").add_loft(walls)
	return part


static func _engine_bay() -> Part:
	var part := Part.new("EngineBay", Part.Symmetry.SINGLE)
	part.add_solid("Engine", Vector3(0.0, 0.5, 1.5), Vector3(0.8, 0.52, 0.55), 0.3)
	part.add_solid("Underbody", Vector3(0.0, 0.44, 1.98), Vector3(1.1, 0.42, 0.1), 0.2)
	part.add_solid("Underbody", Vector3(0.0, 0.53, 0.93), Vector3(1.5, 0.66, 0.06), 0.15)
	return part


static func _interior(shape: Shape) -> Part:
	var part := Part.new("Interior", Part.Symmetry.JOINED)
	var recline := Basis(Vector3.RIGHT, -0.3)
	for z: float in [0.05, -0.78]:
		part.add_solid("Seat", Vector3(0.36, 0.42, z), Vector3(0.52, 0.18, 0.52), 0.45)
		part.add_solid(
			"Seat", Vector3(0.36, 0.74, z - 0.33), Vector3(0.5, 0.62, 0.15), 0.5, recline
		)
		part.add_solid(
			"Seat", Vector3(0.35, 1.11, z - 0.43), Vector3(0.24, 0.17, 0.1), 0.6, recline
		)
	part.add_solid("Interior", Vector3(0.06, 0.4, 0.3), Vector3(0.13, 0.3, 1.0), 0.3)
	var dash: Array[PackedVector3Array] = []
	for i in DASH_Z.size():
		var middle := Vector3(0.0, DASH_Y[i], DASH_Z[i])
		dash.append(_line(middle, middle + Vector3(0.72, -0.045, 0.0), 10))
	part.piece("Interior").add_loft(dash)
	var shelf: Array[PackedVector3Array] = []
	for z in Outlines.steps(-1.85, -1.2, 0.07):
		var middle := shape.deck(Vector2(0.0, z)) + Vector3.DOWN * 0.08
		shelf.append(_line(middle, middle + Vector3(0.72, -0.04, 0.0), 10))
	part.piece("Interior").add_loft(shelf)
	return part


static func _steering_wheel() -> Part:
	var centre := Vector3(0.36, 0.86, 0.38)
	var part := Part.new("Steering", Part.Symmetry.SINGLE, centre)
	var tilt := Basis(Vector3.RIGHT, 0.35)
	var tube := Outlines.ellipse(Vector2(0.0, 0.17), Vector2(0.017, 0.017))
	tube.append(tube[0])
	part.add_lathe("Interior", tube, 24, Transform3D(tilt * Basis(Vector3.UP, PI / 2.0), centre))
	part.add_solid("Interior", centre, Vector3(0.33, 0.06, 0.03), 0.5, tilt)
	part.add_solid("Interior", centre + tilt.z * 0.08, Vector3(0.12, 0.12, 0.22), 0.6, tilt)
	return part


static func _line(from: Vector3, to: Vector3, quads: int) -> PackedVector3Array:
	var points := PackedVector3Array()
	for i in quads + 1:
		points.append(from.lerp(to, float(i) / quads))
	return points
