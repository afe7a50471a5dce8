extends "measure.gd"
## The base of the measures of drawing: one car that fills the view, under a sun with shadows.
## There is no ground and no sky to share the frame's time with it.

const SIZE := Vector2i(1280, 720)

var model := Model.new(DETAILED)
var view := SubViewport.new()


func _ready() -> void:
	RenderingServer.render_loop_enabled = false
	view.size = SIZE
	view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	add_child(view)
	var sun := DirectionalLight3D.new()
	sun.basis = Basis.looking_at(Vector3(-0.5, -0.6, -0.62))
	sun.shadow_enabled = true
	sun.directional_shadow_max_distance = 20.0
	view.add_child(sun)
	var camera := Camera3D.new()
	camera.fov = 30.0
	view.add_child(camera)
	var middle := model.hull.get_center()
	camera.look_at_from_position(middle + Vector3(0.7, 0.3, 0.65) * model.hull.size.z, middle)
	# The window shares the world, and must not draw it as well.
	get_viewport().disable_3d = true


func add_car(is_deforming: bool) -> RigidBody3D:
	var car := model.park(is_deforming)
	view.add_child(car)
	return car


func hit_nose(car: Node3D) -> void:
	var nose := model.hull.get_center() + model.hull.size * Vector3(0.2, 0.0, 0.5)
	var depth := Model.deformer_of(car).apply_impact(nose, Vector3.FORWARD, HIT_SPEED)
	assert(depth > 0.0, "The hit missed.")


## One whole frame, until its picture is there. `work` is done at its start.
func time_frame(work := Callable()) -> int:
	await frames(1)
	var start := Time.get_ticks_usec()
	if work.is_valid():
		work.call()
	await frames(1)
	RenderingServer.force_draw(false)
	view.get_texture().get_image()
	return Time.get_ticks_usec() - start
