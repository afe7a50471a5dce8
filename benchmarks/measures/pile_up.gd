extends "../fleet_measure.gd"
## Three seconds of a hundred cars crashing, against the same cars with no deformer.


func run() -> void:
	var ours := Replay.new(100, true)
	var plain := Replay.new(100, false)
	await play([ours, plain], &"pile_up", 180, 5)
	assert(ours.dents >= 100, "Only %d dents were made." % ours.dents)
	report("Tick in a pile-up : no deformer", mean(ours.ticks), mean(plain.ticks), "µs", 1.75)
	report("  the worst tick", Array(ours.ticks).max(), Array(plain.ticks).max(), "µs", 2.0)
	report("  the whole frame, undrawn", mean(ours.frames), mean(plain.frames), "µs", NO_TARGET)
	var cheap := Replay.new(100, true)
	plain = Replay.new(100, false)
	await play([cheap, plain], &"pile_up_without_the_pulse", 180, 3)
	var label := "  the tick with deform_collision off"
	report(label, mean(cheap.ticks), mean(plain.ticks), "µs", NO_TARGET)
