extends "../fleet_measure.gd"
## A thousand cars that drive, against a hundred, and against a thousand with no deformer.


func run() -> void:
	if resident_bytes() > 0:
		await _weigh()
	else:
		skip("memory is read from /proc")
	var replays: Array[Replay] = [Replay.new(1000, true), Replay.new(100, true)]
	replays.append(Replay.new(1000, false))
	await play(replays, &"drive", 20, 3)
	report("Tick, 1,000 cars : 100", mean(replays[0].ticks), mean(replays[1].ticks), "µs", 11.0)
	report("  against no deformer", mean(replays[0].ticks), mean(replays[2].ticks), "µs", 1.15)


## The first fleet takes up what the cars share, and the memory that loading has left free.
func _weigh() -> void:
	var growth := PackedFloat64Array()
	for count: int in [200, 100, 1000]:
		var before := resident_bytes()
		add_child(Fleet.new(model, count, true))
		await frames(3)
		growth.append((resident_bytes() - before) / 1024.0)
	report("Memory, 1,000 cars : 100", growth[2], growth[1], "KiB", 11.0)
	for fleet in get_children():
		fleet.queue_free()
