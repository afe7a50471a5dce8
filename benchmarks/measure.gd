extends Node3D
## The base of every measure. Times are in microseconds.

signal timed(microseconds: int)

const Model := preload("model.gd")
const DETAILED := "car_concept"
const SIMPLE := "muscle_car"
const NO_TARGET := 0.0
const HIT_SPEED := 15.0
## What is timed may defer a call that defers another. The clock waits for this many in a row.
const DEFERRALS := 4
## In microseconds, and a quarter of a frame at 60 frames a second.
const REST_OF_A_FRAME := 4000


## Takes the figures, and reports them.
func run() -> void:
	await frames(1)


## One row, whose target is that `ours` is at most `ratio` times the baseline.
func report(label: String, ours: float, baseline: float, unit: String, ratio: float) -> void:
	print("\t".join(["FIGURE", label, ours, baseline, unit, ratio]))


## One row with no baseline, whose target is that `ours` is at most `limit`.
func report_limit(label: String, ours: float, unit: String, limit: float) -> void:
	print("\t".join(["LIMIT", label, ours, unit, limit]))


func skip(reason: String) -> void:
	print("SKIPPED\t", reason)


## The two third-party cars, or else the sedan.
func models() -> Array[Model]:
	var both: Array[Model] = [Model.new(DETAILED), Model.new(SIMPLE)]
	return both.slice(0, 1) if both[0].name == both[1].name else both


func frames(count: int) -> void:
	for frame in count:
		await get_tree().process_frame


## How long `work` takes, with all that it defers to the end of the frame, such as an upload.
func time(work: Callable) -> int:
	await frames(1)
	_start.call_deferred(work)
	return await timed


## From now on a frame draws nothing, and does only the rest of its work: uploads, and changes of
## meshes and materials. [method time_frames] needs that.
func stop_drawing() -> void:
	RenderingServer.render_loop_enabled = false
	RenderingServer.viewport_set_active(get_viewport().get_viewport_rid(), false)


## The main thread's time for `work` and the next `count` whole frames. After each frame, worker
## threads get the time that drawing and waiting for the screen would give them.
func time_frames(count: int, work := Callable()) -> int:
	await frames(1)
	var start := Time.get_ticks_usec()
	var elapsed := 0
	if work.is_valid():
		work.call()
	for frame in count:
		await frames(1)
		RenderingServer.force_draw(false)
		var end := Time.get_ticks_usec()
		elapsed += end - start
		while start < end + REST_OF_A_FRAME:
			start = Time.get_ticks_usec()
	return elapsed


## Lets frames pass as fast as they can, while nothing is drawn.
func settle(count: int) -> void:
	for frame in count:
		await frames(1)
		RenderingServer.force_draw(false)


## Calls each contender with every index below `count`, taking turns, for several rounds. Returns
## the mean, for each, of its fastest time at each index: other programs can only add to a time.
func race(contenders: Array[Callable], count: int, rounds: int) -> PackedFloat64Array:
	var means := PackedFloat64Array()
	means.resize(contenders.size())
	for index in count:
		var fastest := means.duplicate()
		fastest.fill(INF)
		for turn in rounds:
			for slot in contenders.size():
				fastest[slot] = minf(fastest[slot], await contenders[slot].call(index))
		for slot in contenders.size():
			means[slot] += fastest[slot] / count
	return means


## Since the game began.
func uploaded_bytes() -> int:
	return Crushform.get_totals().uploaded_bytes


## The bytes of this process that are in memory, or 0 where there is no /proc.
func resident_bytes() -> int:
	var status := FileAccess.open("/proc/self/status", FileAccess.READ)
	while status and not status.eof_reached():
		var line := status.get_line()
		if line.begins_with("VmRSS:"):
			return line.to_int() * 1024
	return 0


func _start(work: Callable) -> void:
	var start := Time.get_ticks_usec()
	work.call()
	_stop.call_deferred(start, DEFERRALS)


func _stop(start: int, deferrals: int) -> void:
	if deferrals > 0:
		_stop.call_deferred(start, deferrals - 1)
	else:
		timed.emit(Time.get_ticks_usec() - start)
