extends "../fleet_measure.gd"
## A hundred cars that drive, against the same cars with contacts reported and no deformer.


func run() -> void:
	var ours := Replay.new(100, true)
	var plain := Replay.new(100, false)
	await play([ours, plain], &"drive", 90, 7)
	assert(ours.dents == 0, "The cars crashed.")
	var label := "Frame, 100 cars driving, undrawn : no deformer"
	report(label, mean(ours.frames), mean(plain.frames), "µs", 1.3)
	var dusty := Replay.new(100, true)
	plain = Replay.new(100, false)
	await play([dusty, plain], &"drive_on_dust", 180, 5)
	report("  the tick, all throwing dust", mean(dusty.ticks), mean(plain.ticks), "µs", 1.5)
	report(
		"  the frame, all throwing dust", mean(dusty.frames), mean(plain.frames), "µs", NO_TARGET
	)
