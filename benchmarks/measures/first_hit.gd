extends "../studio_measure.gd"
## The frame of a game's first hit against its neighbours, with no shader cached by an earlier run.
##
## There is one such frame in a run, so this is the measure that a busy machine disturbs most.


func run() -> void:
	var car := add_car(true)
	for frame in 8:
		await time_frame()
	var before := await _slowest_of_three()
	var during := await _slowest_of_three(hit_nose.bind(car))
	await frames(30)
	await time_frame()
	var after := await _slowest_of_three()
	report("Frame of the first hit : its neighbours", during, (before + after) / 2.0, "µs", 1.2)
	report("  against those after it alone", during, after, "µs", NO_TARGET)


## Work that the hit puts off for a frame or two still counts.
func _slowest_of_three(work := Callable()) -> int:
	return maxi(await time_frame(work), maxi(await time_frame(), await time_frame()))
