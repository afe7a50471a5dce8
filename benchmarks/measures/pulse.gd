extends "../fleet_measure.gd"
## What the crash pulse adds to a tick, for each car.

const CARS := 100
## In microseconds.
const LOOKING_TARGET := 2.0
const CRASH_TARGET := 100.0
## The ticks of a crash into a wall, from the first touch until the metal has sprung back.
const CRASH_TICKS := 14


func run() -> void:
	var looking := Replay.new(CARS, true)
	var blind := Replay.new(CARS, true)
	for turn in 9:
		await play([looking], &"drive", 90, 1)
		await play([blind], &"drive_without_the_pulse", 90, 1)
	var added := (mean(looking.ticks) - mean(blind.ticks)) / CARS
	report_limit("Looking ahead adds to a car's tick", added, "µs", LOOKING_TARGET)

	var crashing := Replay.new(CARS, true)
	await play([crashing], &"hit_walls", 1 + CRASH_TICKS, 7)
	assert(crashing.dents == CARS, "%d dents were made." % crashing.dents)
	# A few ticks make the dent, carve the shapes or break the glass. The median is none of those.
	var ticks := crashing.ticks.slice(1)
	ticks.sort()
	added = (ticks[CRASH_TICKS >> 1] - mean(blind.ticks)) / CARS
	report_limit("A tick of a crash adds to it, the dent apart", added, "µs", CRASH_TARGET)
	report(
		"  its mean tick with the dent : driving", mean(ticks), mean(blind.ticks), "µs", NO_TARGET
	)
