extends RefCounted
## Makes drivable cars out of a glTF file, whatever its size or facing.

const Car := preload("../car.gd")
const Points := preload("points.gd")
const SpareWheel := preload("../sedan/wheel.gd")
const Wheels := preload("wheels.gd")

## A model whose length in metres is outside this range is scaled to `USUAL_LENGTH`.
const SHORTEST := 2.5
const LONGEST := 6.0
const USUAL_LENGTH := 4.6
## The least height of the collision above the road, which the suspension needs.
const CLEARANCE := 0.22
const FRONT_WORDS := "(?i)front|head_?l|bonnet|hood"
const REAR_WORDS := "(?i)rear|back|tail|brake_?l|trunk"

## Why the file cannot be used, or empty.
var error := ""

var _scene := PackedScene.new()
var _lower_box: AABB
var _cabin_box: AABB
var _mounts: Array[Mount] = []


class Mount:
	var hub: Vector3
	var radius: float
	## The model's own wheel, if it has one, and how that sits on the hub.
	var path: NodePath
	var seating: Transform3D
	var needs_spare := false

	func _init(centre: Vector3, wheel_radius: float) -> void:
		hub = centre
		radius = wheel_radius


func _init(file: String) -> void:
	var model := _read(file)
	if model == null:
		return
	var size := Points.bounds(Points.under(model)).size
	if size.is_finite() and size[size.min_axis_index()] > size.length() * 0.001:
		_align(model)
		_fit(model)
		_scene.pack(model)
	else:
		error = "%s has no solid mesh to make a car from." % file
	model.free()


func create() -> Car:
	var car := Car.new()
	car.name = "Car"
	var model := _scene.instantiate()
	car.add_child(model)
	car.add_box("LowerBox", _lower_box)
	car.add_box("CabinBox", _cabin_box)
	for mount in _mounts:
		var wheel := car.add_wheel(mount.hub, mount.radius)
		if mount.needs_spare:
			wheel.add_child(SpareWheel.create(mount.hub.x > 0.0, mount.radius))
		elif not mount.path.is_empty():
			var own: Node3D = model.get_node(mount.path)
			own.propagate_call("set_owner", [null])
			own.reparent(wheel, false)
			own.transform = mount.seating
	return car


func _read(file: String) -> Node3D:
	if not FileAccess.file_exists(file):
		error = "%s: no such file." % file
		return null
	var document := GLTFDocument.new()
	var state := GLTFState.new()
	var scene: Node = null
	if document.append_from_file(file, state) == OK:
		scene = document.generate_scene(state)
	if scene == null:
		error = "%s is not a glTF or GLB file that Godot can read." % file
		return null
	# A showroom's camera and lamps would take over the proving ground.
	for kind: String in ["Camera3D", "Light3D"]:
		for extra: Node3D in scene.find_children("*", kind):
			var holder := Node3D.new()
			holder.transform = extra.transform
			extra.replace_by(holder)
			extra.free()
	var model := Node3D.new()
	model.name = "Body"
	model.add_child(scene)
	for node in model.find_children("*", "", true, false):
		node.owner = model
	return model


## Turns, scales and moves the model to stand on the origin, facing +Z.
func _align(model: Node3D) -> void:
	var turn := Points.straightening(Points.under(model))
	model.basis = Basis(Vector3.UP, turn)
	var whole := Points.bounds(Points.under(model))
	var factor := 1.0
	if whole.size.z < SHORTEST or whole.size.z > LONGEST:
		factor = USUAL_LENGTH / whole.size.z
	model.position = -whole.get_center() * Vector3(1, 0, 1) + Vector3.DOWN * whole.position.y
	model.transform = model.transform.scaled(Vector3.ONE * factor)
	var ahead := _named_lean(model, FRONT_WORDS) - _named_lean(model, REAR_WORDS)
	# With no names to go by, glTF faces +Z; failing that, a cabin sits behind the middle.
	if ahead == 0.0 and turn != 0.0:
		ahead = -Points.bounds(Points.under(model), whole.size.y * factor * 0.8).get_center().z
	if ahead < 0.0:
		model.transform = model.transform.rotated(Vector3.UP, PI)


## The sum of how far ahead the meshes lie whose names match `pattern`.
func _named_lean(model: Node3D, pattern: String) -> float:
	var words := RegEx.create_from_string(pattern)
	var lean := 0.0
	for node in model.find_children("*", "MeshInstance3D"):
		if words.search(node.name):
			lean += Points.bounds(Points.under(node)).get_center().z
	return lean


func _fit(model: Node3D) -> void:
	var points := Points.under(model)
	var whole := Points.bounds(points)
	var wheels := Wheels.find_nodes(model, whole)
	for wheel in wheels:
		_mount_own(model, wheel)
	if wheels.is_empty():
		_mount_missing(model, Wheels.find_arches(points, whole), whole)
	points = Points.under(model)
	whole = Points.bounds(points)
	# Mirrors, aerials and guns lie above the part that sets the length and the width.
	_lower_box = Points.bounds(points, -INF, whole.position.y + whole.size.y * 0.45)
	if _lower_box.size.x * _lower_box.size.z < whole.size.x * whole.size.z / 2.0:
		_lower_box = whole
	var belt := maxf(whole.end.y * 0.65, CLEARANCE * 2.0)
	_lower_box = _between(_lower_box, CLEARANCE, belt)
	_cabin_box = Points.bounds(points, whole.end.y * 0.8).grow(0.02)
	_cabin_box = _between(_cabin_box, belt, maxf(whole.end.y, belt + 0.02))


func _mount_own(model: Node3D, wheel: Node3D) -> void:
	# A model may be posed with its wheels steered; they must be straight to spin.
	var straighten := Transform3D.IDENTITY.rotated(
		Vector3.UP, Points.straightening(Points.under(wheel))
	)
	var box := Points.bounds(straighten * Points.under(wheel))
	var mount := Mount.new(straighten.inverse() * box.get_center(), box.size.y / 2.0)
	mount.path = model.get_path_to(wheel)
	mount.seating = (straighten * Points.placement(wheel)).translated(-box.get_center())
	_mounts.append(mount)
	var holder := Points.placement(wheel.get_parent())
	wheel.transform = holder.affine_inverse() * mount.seating.translated(mount.hub)


## Empty arches get the sedan's wheels. Any other model rides on wheels that are not drawn.
func _mount_missing(model: Node3D, arches: PackedVector2Array, whole: AABB) -> void:
	var is_bare := not arches.is_empty()
	var radius := minf(arches[0].y, arches[1].y) * 0.48 if is_bare else 0.3
	if is_bare:
		model.position.y += radius * 0.45
	for axle in 2:
		var z := arches[axle].x if is_bare else whole.size.z * 0.28 * (axle * 2 - 1)
		for side: float in [-1.0, 1.0]:
			var mount := Mount.new(Vector3(side * whole.size.x * 0.41, radius, z), radius)
			mount.needs_spare = is_bare
			_mounts.append(mount)


static func _between(box: AABB, bottom: float, top: float) -> AABB:
	box.position.y = bottom
	box.size.y = top - bottom
	return box
