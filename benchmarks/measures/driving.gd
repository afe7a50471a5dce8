extends "../fleet_measure.gd"
## A hundred cars that drive, against the same cars with contacts reported and no deformer.


func run() -> void:
	var ours := Replay.new(100, true)
	var plain := Replay.new(100, false)
	await play([ours, plain], &"drive", 90, 7)
	assert(ours.dents == 0, "The cars crashed.")
	report("Tick, 100 cars driving : no deformer", mean(ours.ticks), mean(plain.ticks), "µs", 1.1)
	report("  the whole frame, undrawn", mean(ours.frames), mean(plain.frames), "µs", NO_TARGET)
	var dusty := Replay.new(100, true)
	plain = Replay.new(100, false)
	await play([dusty, plain], &"drive_on_dust", 180, 3)
	report("  the tick, all throwing dust", mean(dusty.ticks), mean(plain.ticks), "µs", NO_TARGET)
