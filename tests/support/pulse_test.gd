extends "res://tests/support/crash_test.gd"
## The base of the tests of the crash pulse. A car's nose is +Z.

const GRAVITY := 9.81
const PLAIN := {hertz = 60, origin = Vector3.ZERO, yaw = 0.0, slack = 0.0}
const KMH := 1.0 / 3.6


## How a body moves along one direction of the rig, tick by tick.
class Motion:
	extends Node

	var body: RigidBody3D
	var way: Vector3
	var start: Vector3
	var first_speed: float
	var speed: float
	var furthest := 0.0
	var peak_g := 0.0
	## For how long it went on, once it had begun to slow.
	var stopping_time := 0.0

	func _init(of: RigidBody3D, along: Vector3) -> void:
		body = of
		way = along
		start = body.global_position
		speed = body.linear_velocity.dot(way)
		first_speed = speed

	func _physics_process(delta: float) -> void:
		var now := body.linear_velocity.dot(way)
		furthest = maxf(furthest, (body.global_position - start).dot(way))
		peak_g = maxf(peak_g, absf(now - speed) / delta / GRAVITY)
		if now > 0.0 and now < first_speed * 0.98:
			stopping_time += delta
		speed = now

	func rebound() -> float:
		return -speed / first_speed


func after_each():
	super()
	Engine.time_scale = 1.0
	get_tree().physics_interpolation = false
	get_tree().paused = false


func follow(body: RigidBody3D, way := Vector3.BACK) -> Motion:
	var motion := Motion.new(body, rig.global_basis * way)
	rig.add_child(motion)
	return motion


## Lets the bodies settle for a few ticks, and then sends one off.
func send(body: RigidBody3D, velocity: Vector3) -> Motion:
	for tick in 3:
		await get_tree().physics_frame
	body.linear_velocity = rig.global_basis * velocity
	return follow(body, velocity.normalized())


## The point of the rig at which a body's metal lies for good.
func metal(body: Node3D, point: Vector3) -> Vector3:
	return rig.to_local(body.to_global(point + Rig.deformer_of(body).get_displacement_at(point)))


## How much shorter a car has become between two points.
func shortened(body: Node3D, from := Rig.NOSE, to := Rig.TAIL) -> float:
	return from.distance_to(to) - metal(body, from).distance_to(metal(body, to))


## A node that is where the metal at `point` is drawn.
func marker(body: Node3D, point: Vector3) -> CrushformAttachment:
	var attachment := CrushformAttachment.new()
	attachment.position = point
	body.add_child(attachment)
	return attachment


func momentum(bodies: Array) -> Vector3:
	return bodies.reduce(func(sum, it): return sum + it.linear_velocity * it.mass, Vector3.ZERO)


## The arguments of each time that a signal is emitted from now on.
func heard(of: Signal) -> Array:
	var all := []
	of.connect(func(...arguments): all.append(arguments))
	return all


## A wall at 15 m/s stopped it as a real one would. `gap` is its run-up.
func assert_wall_pulse(motion: Motion, gap: float, what: String) -> void:
	assert_almost_eq(shortened(motion.body), WALL_DEPTH, WALL_DEPTH * 0.15, what + ": crush")
	assert_almost_eq(motion.furthest - gap, 0.63, 0.63 * 0.2, what + ": travel")
	assert_between(motion.peak_g, 15.0, 50.0, what + ": deceleration")
	assert_eq(Rig.dents(motion.body).size(), 1, what + ": signals")
