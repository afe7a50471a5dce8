extends GutTest
## Computers drive every car. With $CRUSHFORM_THOROUGH the long test lasts ten minutes of game time.

const Arena := preload("res://derby/arena.gd")
const Derby := preload("res://derby/derby.gd")
const Garage := preload("res://vehicles/garage.gd")
const Stage := preload("res://stage/stage.gd")
const Tuning := preload("res://derby/tuning.gd")
## No car drives faster than this, in m/s, or is knocked higher than this, in metres.
const FLUNG_SPEED := 25.0
const FLUNG_HEIGHT := 3.0
const COUNTS := [
	Performance.OBJECT_COUNT,
	Performance.OBJECT_NODE_COUNT,
	Performance.OBJECT_RESOURCE_COUNT,
	Performance.OBJECT_ORPHAN_NODE_COUNT,
]

var thorough := OS.has_environment("CRUSHFORM_THOROUGH")
var stage: Stage
var derby: Derby
var player
var dents := 0
var megabytes := []


func before_all():
	stage = Stage.new()
	derby = Derby.new(Garage.new(), Garage.new())
	derby.random.seed = 7
	player = derby.entrants[0]
	for entrant in derby.entrants:
		entrant.car.deformer.dented.connect(func(_point, _way, _depth, _other): dents += 1)
	add_child(stage)
	add_child(derby)
	# The engine makes each of these objects when it is first asked for, and keeps it.
	for body in find_children("*", "PhysicsBody3D", true, false):
		PhysicsServer3D.body_get_direct_state(body.get_rid())


func after_all():
	derby.free()
	stage.free()
	await wait_physics_frames(1)


func run(seconds: float) -> void:
	for tick in roundi(seconds * 60.0):
		await get_tree().physics_frame


func crush_nose(entrant, depth: float) -> void:
	var nose = entrant.car.to_global(Vector3(0.0, 0.5, entrant.car.bounds.end.z - depth))
	entrant.car.deformer.apply_crush(nose, -entrant.car.global_basis.z)


func start_fight() -> void:
	derby.start()
	await run(0.05)


func test_a_crushed_nose_weakens_the_engine_and_shows_on_the_diagram():
	derby.autopilot = false
	derby.restart()
	await start_fight()
	var whole = derby.hud.diagram.colour_of(Tuning.NOSE, 1)
	crush_nose(player, 0.3)
	Input.action_press("accelerate")
	await run(0.5)
	Input.action_release("accelerate")
	assert_between(player.car.power, 0.4, 0.9)
	var speeds = derby.entrants.map(func(entrant): return absf(entrant.car.forward_speed()))
	assert_between(speeds[0], 0.3 * speeds.max(), 0.9 * speeds.max())
	assert_gt(derby.hud.diagram.colour_of(Tuning.NOSE, 1).r, whole.r + 0.2)
	assert_almost_eq(derby.hud.diagram.colour_of(Tuning.TAIL, 1).r, whole.r, 0.1)


func test_the_last_car_running_wins_and_a_restart_mends_them_all():
	derby.restart()
	await start_fight()
	watch_signals(derby)
	for entrant in derby.entrants.slice(1):
		crush_nose(entrant, 0.9)
	await run(0.1)
	assert_signal_emitted_with_parameters(derby, "finished", [player])
	assert_string_contains(derby.hud.banner.text, "You win")
	assert_gt(get_tree().get_node_count_in_group("crushform_debris"), 11)
	derby.restart()
	await run(0.1)
	assert_eq(derby.running().size(), 13)
	assert_eq(get_tree().get_node_count_in_group("crushform_debris"), 0)
	for entrant in derby.entrants:
		assert_eq([entrant.car.deformer.get_damage(), entrant.car.power], [0.0, 1.0])


func test_the_best_engine_wins_when_time_is_up():
	derby.restart()
	await start_fight()
	watch_signals(derby)
	for entrant in derby.entrants:
		if entrant != derby.entrants[5]:
			crush_nose(entrant, 0.15)
	derby.fight_seconds = 0.05
	await run(0.1)
	assert_signal_emitted_with_parameters(derby, "finished", [derby.entrants[5]])


func test_a_derby_flings_no_car_and_leaks_nothing():
	# A new car makes its materials over its first frames.
	await run(2.0)
	derby.autopilot = true
	# A function holds one more object from its second wait onward.
	await get_tree().physics_frame
	var counts = await counts_on_the_start_line()
	var worst = {speed = 0.0, height = 0.0, depth = 0.0, reach = 0.0, faults = 0}
	var seconds = 600 if thorough else 8
	var quiet = 0
	for second in seconds:
		if derby.running().size() <= 3 or derby.phase == Derby.Phase.OVER:
			assert_eq(await counts_on_the_start_line(), counts, "after %d s" % second)
		if derby.phase == Derby.Phase.COUNTDOWN:
			derby.start()
		dents = 0
		for tick in 60:
			await get_tree().physics_frame
			note_motion(worst)
		note_damage(worst)
		quiet += int(dents == 0)
		if second % 60 == 59:
			gut.p("%d s: %s, megabytes %s" % [second + 1, worst, megabytes])
	assert_eq(worst.faults, 0, "values that are not finite")
	assert_lt(worst.speed, FLUNG_SPEED)
	assert_lt(worst.height, FLUNG_HEIGHT)
	assert_lt(worst.depth, 0.6)
	assert_lt(worst.reach, Arena.RADIUS + 0.5)
	assert_lt(quiet, seconds * 0.8, "seconds with no crash")
	assert_eq(await counts_on_the_start_line(), counts)
	gut.p("%s, %d quiet seconds, counts %s" % [worst, quiet, counts])
	if thorough:
		gut.p("Megabytes on each start line, Godot's and the whole process's: %s" % [megabytes])
		assert_gt(megabytes.size(), 3, "rounds")
		# The first round fills the caches.
		assert_lt(megabytes[-1].x, megabytes[1].x * 1.02)
		assert_lte(megabytes[-1].y, megabytes[1].y * 1.05)


func counts_on_the_start_line() -> Array:
	derby.restart()
	await run(0.1)
	# The mixer lets go of a stopped sound by the clock, and not in simulated time.
	var stopped_at := Time.get_ticks_msec()
	while Time.get_ticks_msec() - AudioServer.get_time_since_last_mix() * 1000.0 < stopped_at + 50:
		OS.delay_msec(10)
	await run(0.1)
	megabytes.append(Vector2(OS.get_static_memory_usage(), resident_bytes()) / 1e6)
	return COUNTS.map(Performance.get_monitor)


## Godot does not count what Rust allocates. Only Linux tells us; elsewhere this is 0.
func resident_bytes() -> int:
	var pages = FileAccess.open("/proc/self/statm", FileAccess.READ)
	return pages.get_line().get_slice(" ", 1).to_int() * 4096 if pages else 0


func note_motion(worst: Dictionary) -> void:
	for entrant in derby.entrants:
		var car = entrant.car
		worst.faults += int(not (car.transform.is_finite() and car.linear_velocity.is_finite()))
		worst.speed = maxf(worst.speed, car.linear_velocity.length())
		worst.height = maxf(worst.height, car.position.y)
		worst.depth = maxf(worst.depth, -car.position.y)
		worst.reach = maxf(worst.reach, car.position.length())


func note_damage(worst: Dictionary) -> void:
	for entrant in derby.entrants:
		worst.faults += int(not is_finite(entrant.car.deformer.get_damage()))
		for node in entrant.car.find_children("*", "Node3D", true, false):
			worst.faults += int(not node.transform.is_finite())
	for piece in get_tree().get_nodes_in_group("crushform_debris"):
		worst.faults += int(not piece.transform.is_finite())
