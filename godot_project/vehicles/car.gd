extends VehicleBody3D
## A drivable car that faces +Z, with its origin on the road. Whoever drives it sets the controls.

const GROUP := &"cars"
const MASS := 1200.0
## Newtons at each driven wheel, from rest.
const ENGINE_FORCE := 1900.0
const TOP_SPEED := 45.0
const TOP_REVERSE_SPEED := 12.0
## Newtons at each wheel.
const BRAKE_FORCE := 2700.0
const COAST_FORCE := 80.0
## Radians of lock at a crawl, and how fast the wheels turn to it, in radians a second.
const FULL_LOCK := 0.6
const STEERING_RATE := 2.5
## The sideways acceleration, in m/s², that full steering asks for at speed.
const CORNERING := 11.0
const GRIP := 1.6
const HANDBRAKE_GRIP := 0.7
## Metres from a wheel's mount to its unloaded hub.
const SPRING_LENGTH := 0.3
## Each spring's N/m for each kilogram of car.
const SPRING_RATE := 45.0

## From -1 (brake, then reverse) to 1.
var throttle := 0.0
## From -1 (right) to 1 (left).
var steer := 0.0
var handbrake := false
## The share of its power that the engine still gives.
var power := 1.0
var deformer := CrushformDeformer.new()
var effects := CrushformEffects.new()
## The collision boxes and the box round them, in the car's space.
var boxes: Array[AABB] = []
var bounds := AABB()

var _mounts: Dictionary[VehicleWheel3D, Vector3] = {}


func _init() -> void:
	add_to_group(GROUP)
	mass = MASS
	center_of_mass_mode = CENTER_OF_MASS_MODE_CUSTOM
	center_of_mass = Vector3(0.0, 0.42, 0.0)
	linear_damp_mode = DAMP_MODE_REPLACE
	physics_material_override = PhysicsMaterial.new()
	physics_material_override.friction = 0.4
	deformer.name = "CrushformDeformer"
	add_child(deformer)
	effects.name = "CrushformEffects"
	add_child(effects)


## A wheel takes its mount from where it is on entering the tree, and driving has moved it.
func _enter_tree() -> void:
	for wheel in _mounts:
		wheel.transform = Transform3D(Basis.IDENTITY, _mounts[wheel])


func _physics_process(delta: float) -> void:
	var speed := forward_speed()
	var braking := throttle * speed < 0.0 and absf(speed) > 0.5
	var limit := TOP_SPEED if throttle > 0.0 else TOP_REVERSE_SPEED
	var drive := 0.0 if braking else throttle * ENGINE_FORCE * maxf(1.0 - absf(speed) / limit, 0.0)
	var drag := absf(throttle) * BRAKE_FORCE if braking else COAST_FORCE
	var lock := minf(FULL_LOCK, CORNERING * 2.7 / maxf(speed * speed, 1.0))
	steering = move_toward(steering, steer * lock, STEERING_RATE * delta)
	if throttle != 0.0:
		sleeping = false
	for wheel in _mounts:
		var locked := handbrake and not wheel.use_as_steering
		wheel.engine_force = 0.0 if locked else drive * power
		# The engine takes a brake as an impulse for each tick.
		wheel.brake = (BRAKE_FORCE if locked else drag) * delta
		wheel.wheel_friction_slip = HANDBRAKE_GRIP if locked else GRIP


func forward_speed() -> float:
	return linear_velocity.dot(global_basis.z)


## Lets go of the controls, and pulls the handbrake.
func park() -> void:
	throttle = 0.0
	steer = 0.0
	handbrake = true


## Puts the car down at `where`, moving at `velocity`.
func place(where: Transform3D, velocity := Vector3.ZERO) -> void:
	transform = where
	linear_velocity = velocity
	angular_velocity = Vector3.ZERO
	sleeping = false


func add_box(box_name: String, box: AABB) -> void:
	var shape := BoxShape3D.new()
	shape.size = box.size
	var collider := CollisionShape3D.new()
	collider.name = box_name
	collider.shape = shape
	collider.position = box.get_center()
	add_child(collider)
	boxes.append(box)
	bounds = bounds.merge(box) if bounds.has_volume() else box


## Adds a wheel whose centre settles at `hub`. Those ahead of the origin steer.
func add_wheel(hub: Vector3, radius: float) -> VehicleWheel3D:
	var gravity: float = ProjectSettings.get_setting("physics/3d/default_gravity")
	var sag := gravity / (4.0 * SPRING_RATE)
	var wheel := VehicleWheel3D.new()
	wheel.name = (
		"Wheel" + ("Front" if hub.z > 0.0 else "Rear") + ("Left" if hub.x > 0.0 else "Right")
	)
	wheel.position = hub + Vector3.UP * (SPRING_LENGTH - sag)
	wheel.use_as_steering = hub.z > 0.0
	# The engine draws a loaded wheel sunk into the road by this much.
	wheel.wheel_radius = radius + sag * radius / (SPRING_LENGTH + radius)
	wheel.wheel_rest_length = SPRING_LENGTH
	wheel.wheel_roll_influence = 0.25
	wheel.suspension_travel = SPRING_LENGTH
	wheel.suspension_stiffness = SPRING_RATE
	wheel.suspension_max_force = MASS * 40.0
	wheel.damping_compression = 3.5
	wheel.damping_relaxation = 4.0
	add_child(wheel)
	_mounts[wheel] = wheel.position
	return wheel
