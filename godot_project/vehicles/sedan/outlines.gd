extends RefCounted
## Flat shapes and curves. A polygon is written as a plain list of numbers: x, y, x, y and so on.


static func polygon(numbers: PackedFloat32Array) -> PackedVector2Array:
	return numbers.to_byte_array().to_vector2_array()


static func box(left: float, bottom: float, right: float, top: float) -> PackedVector2Array:
	return polygon([left, bottom, right, bottom, right, top, left, top])


static func ellipse(centre: Vector2, radii: Vector2) -> PackedVector2Array:
	var points := PackedVector2Array()
	for step in 16:
		points.append(centre + Vector2.from_angle(TAU * step / 16) * radii)
	return points


## Rounds each corner, starting at most `reach` before it.
static func rounded(corners: PackedVector2Array, reach: float) -> PackedVector2Array:
	var points := PackedVector2Array()
	for i in corners.size():
		var corner := corners[i]
		var from := corner + ((corners[i - 1] - corner) * 0.45).limit_length(reach)
		var to := corner + ((corners[(i + 1) % corners.size()] - corner) * 0.45).limit_length(reach)
		for step in 5:
			points.append(
				from.lerp(corner, step / 4.0).lerp(corner.lerp(to, step / 4.0), step / 4.0)
			)
	return points


## The overlap of two shapes that overlap in one place.
static func overlap(first: PackedVector2Array, second: PackedVector2Array) -> PackedVector2Array:
	return Geometry2D.intersect_polygons(first, second)[0]


static func grown(shape: PackedVector2Array, by: float) -> PackedVector2Array:
	return Geometry2D.offset_polygon(shape, by)[0]


## Even steps from `from` to `to`, both included, about `size` apart.
static func steps(from: float, to: float, size: float) -> PackedFloat32Array:
	var count := maxi(roundi(absf(to - from) / size), 1)
	var values := PackedFloat32Array()
	for i in count + 1:
		values.append(lerpf(from, to, float(i) / count))
	return values


static func reversed(points: PackedVector2Array) -> PackedVector2Array:
	var copy := points.duplicate()
	copy.reverse()
	return copy


## A smooth function through the given values, at inputs that rise.
static func curve(inputs: PackedFloat32Array, values: PackedFloat32Array) -> Curve:
	var points := PackedVector2Array()
	for i in inputs.size():
		points.append(Vector2(inputs[i], values[i]))
	var result := Curve.new()
	result.min_domain = -10.0
	result.max_domain = 10.0
	result.min_value = -10.0
	result.max_value = 10.0
	for i in points.size():
		var before := points[i] - points[i - 1] if i > 0 else points[1] - points[0]
		var after := points[i + 1] - points[i] if i < points.size() - 1 else before
		var slope := lerpf(before.y / before.x, after.y / after.x, before.x / (before.x + after.x))
		result.add_point(points[i], slope, slope)
	return result
