extends "measure.gd"
## The base of the measures of one `apply_impact`.

## Hits land at this many spots round the body.
const SPOTS := 12
const ROUNDS := 9


## The direction of the hit at a spot: straight into the face that it is on.
static func inward(hull: AABB, spot: int) -> Vector3:
	var side := _way(spot) / hull.size
	var axis := side.abs().max_axis_index()
	return Basis.IDENTITY[axis] * -signf(side[axis])


static func point(hull: AABB, spot: int) -> Vector3:
	var way := _way(spot)
	return hull.get_center() + way / -(way / hull.size).dot(inward(hull, spot)) / 2.0


static func _way(spot: int) -> Vector3:
	return Vector3.BACK.rotated(Vector3.UP, TAU * spot / SPOTS) * Vector3(0.5, 1.0, 1.0)


## Adds the body with no ease, and returns a state with one slight dent underneath. That is for the
## measures of how a hit scales, which the fixed costs of a first dent and an ease would flatten.
func prepare(body: Node3D, hull: AABB) -> PackedByteArray:
	add_child(body)
	var deformer := Model.deformer_of(body)
	deformer.ease_time = 0.0
	deformer.apply_impact(hull.get_center() - Vector3.UP * hull.size.y / 2.0, Vector3.UP, 3.0)
	return deformer.save_state()


## Times a hit and its upload, on a body that is first put back into `state`.
func time_hit(spot: int, body: Node3D, hull: AABB, state: PackedByteArray) -> int:
	var deformer := Model.deformer_of(body)
	var error := deformer.load_state(state)
	assert(error == OK)
	await frames(2)
	var before := uploaded_bytes()
	var hit := deformer.apply_impact.bind(point(hull, spot), inward(hull, spot), HIT_SPEED)
	var elapsed := await time(hit)
	assert(uploaded_bytes() > before or deformer.save_state() == state, "The upload was not timed.")
	return elapsed
