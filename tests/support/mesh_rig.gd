extends RefCounted
## Bodies and meshes for the wiring tests. The usual hull is a 2 m cube about the origin.

const HULL = Vector3(2, 2, 2)
const HIT = Vector3(0.3, 0.2, 1.0)
## Long enough for a deformer to have checked each mesh of a small body.
const FRAMES_TO_NOTICE = 4


## A body that stays where it is put, with these nodes and then a deformer under it.
static func body(nodes, overrides = {}):
	var result = RigidBody3D.new()
	result.freeze = true
	for node in nodes:
		result.add_child(node)
	var deformer = CrushformDeformer.new()
	deformer.name = "Deformer"
	deformer.ease_time = 0.0
	deformer.role_overrides = overrides
	result.add_child(deformer)
	return result


static func deformer(of_body):
	return of_body.get_node("Deformer")


## Dents the hull's +Z face by 0.44 m.
static func hit(target, at = HIT):
	var pose = target.global_transform.orthonormalized()
	deformer(target).apply_impact(pose * at, -pose.basis.z, 15.0, 0.5)


## How many copies the body has of each [material, role].
static func copy_counts(of_body):
	var copies = {}
	for node in of_body.find_children("*", "MeshInstance3D", true, false):
		for surface in node.mesh.get_surface_count():
			var role = str(deformer(of_body).get_role(node, surface))
			var copy = deformer(of_body).get_wired_material(node, surface)
			copies.get_or_add([node.get_active_material(surface), role], {})[copy] = true
	for use in copies:
		copies[use] = copies[use].size()
	return copies


static func material(title = "", color = Color.RED):
	var result = StandardMaterial3D.new()
	result.resource_name = title
	result.albedo_color = color
	result.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	return result


static func instance(title, mesh, at = Vector3.ZERO):
	var node = MeshInstance3D.new()
	node.name = title
	node.mesh = mesh
	node.position = at
	return node


static func box(title = "Hull", size = HULL, at = Vector3.ZERO, finish = material()):
	var mesh = BoxMesh.new()
	mesh.size = size
	mesh.material = finish
	return instance(title, mesh, at)


## A box of this size in the body's frame, on a node of this scale.
static func scaled_box(scale, size = HULL, at = Vector3.ZERO):
	var node = box("Hull", size / scale.abs(), at)
	node.scale = scale
	return node


## Its axle lies along X.
static func wheel(title, at, radius = 0.4):
	var mesh = CylinderMesh.new()
	mesh.top_radius = radius
	mesh.bottom_radius = radius
	mesh.height = 0.2
	mesh.material = material("", Color.BLUE)
	var node = instance(title, mesh, at)
	node.rotation.z = PI / 2
	return node


static func box_arrays(size = HULL):
	var mesh = BoxMesh.new()
	mesh.size = size
	return mesh.get_mesh_arrays()


static func only_vertices(vertices):
	var arrays = []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = PackedVector3Array(vertices)
	return arrays


## The arrays with bytes in one of the four custom attributes.
static func with_custom(arrays, channel):
	var bytes = PackedByteArray()
	bytes.resize(4 * arrays[Mesh.ARRAY_VERTEX].size())
	bytes.fill(200)
	var result = arrays.duplicate()
	result[Mesh.ARRAY_CUSTOM0 + channel] = bytes
	return result


static func mesh_of(arrays, primitive = Mesh.PRIMITIVE_TRIANGLES, flags = 0):
	var mesh = ArrayMesh.new()
	mesh.add_surface_from_arrays(primitive, arrays, [], {}, flags)
	mesh.surface_set_material(0, material())
	return mesh


## A skeleton whose bones grow a small, misplaced mesh into the hull. The second holds what lies
## past `split` along X.
static func skinned_hull(bones_per_vertex = 4, split = 0.0):
	var arrays = box_arrays(HULL / 100)
	var bones = PackedInt32Array()
	var weights = PackedFloat32Array()
	for index in arrays[Mesh.ARRAY_VERTEX].size():
		arrays[Mesh.ARRAY_VERTEX][index].y += 1.0
		for slot in bones_per_vertex:
			bones.append(int(slot == 0 and arrays[Mesh.ARRAY_VERTEX][index].x > split))
			weights.append(float(slot == 0))
	arrays[Mesh.ARRAY_BONES] = bones
	arrays[Mesh.ARRAY_WEIGHTS] = weights
	var flags = Mesh.ARRAY_FLAG_USE_8_BONE_WEIGHTS if bones_per_vertex == 8 else 0
	var hull = instance("Hull", mesh_of(arrays, Mesh.PRIMITIVE_TRIANGLES, flags))
	hull.skin = Skin.new()
	hull.skeleton = ".."
	var skeleton = Skeleton3D.new()
	for bone in ["Left", "Right"]:
		skeleton.set_bone_pose_scale(skeleton.add_bone(bone), Vector3.ONE * 100)
		hull.skin.add_named_bind(bone, Transform3D(Basis(), Vector3.DOWN))
	skeleton.add_child(hull)
	return skeleton
