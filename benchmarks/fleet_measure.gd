extends "measure.gd"
## The base of the measures of many cars.

const Fleet := preload("fleet.gd")

var model := Model.new(SIMPLE)


## One scene, played several times. Of runs that went the same way each tick has its fastest time.
## A run that went another way has other ticks, and counts as a whole or not at all.
class Replay:
	var count: int
	var is_deforming: bool
	var ticks := PackedFloat64Array()
	var frames := PackedFloat64Array()
	var dents := 0
	var outcome := 0

	func _init(cars: int, with_deformers: bool) -> void:
		count = cars
		is_deforming = with_deformers


static func mean(times: PackedFloat64Array) -> float:
	var sum := 0.0
	for each in times:
		sum += each
	return sum / times.size()


## Plays the replays in turn. `start` names the method of the fleet that sets its cars going.
func play(replays: Array[Replay], start: StringName, ticks: int, rounds: int) -> void:
	for turn in rounds:
		for replay in replays:
			var fleet := Fleet.new(model, replay.count, replay.is_deforming)
			fleet.call(start)
			add_child(fleet)
			var times := await fleet.time(ticks)
			if fleet.outcome() == replay.outcome:
				replay.ticks = _fastest(times[0], replay.ticks)
				replay.frames = _fastest(times[1], replay.frames)
			elif turn == 0 or mean(times[0]) < mean(replay.ticks):
				replay.ticks = times[0]
				replay.frames = times[1]
				replay.dents = fleet.dents
				replay.outcome = fleet.outcome()
			fleet.queue_free()
			await frames(2)


func _fastest(times: PackedFloat64Array, earlier: PackedFloat64Array) -> PackedFloat64Array:
	for tick in earlier.size():
		times[tick] = minf(times[tick], earlier[tick])
	return times
