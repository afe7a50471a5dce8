extends "../fleet_measure.gd"
## What 500 sleeping cars add to a frame, over the same cars with no deformer.

const CARS := 500
## In microseconds.
const TARGET := 50.0
const SCENES: Dictionary[StringName, String] = {
	&"park": "500 sleeping cars add to a frame",
	&"park_wrecks": "  as wrecks, out of view",
	&"park_wrecks_in_view": "  as wrecks, in view",
}


func run() -> void:
	for scene in SCENES:
		var ours := Replay.new(CARS, true)
		var plain := Replay.new(CARS, false)
		await play([ours, plain], scene, 250, 4)
		report_limit(SCENES[scene], mean(ours.frames) - mean(plain.frames), "µs", TARGET)
