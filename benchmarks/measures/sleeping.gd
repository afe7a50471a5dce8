extends "../fleet_measure.gd"
## What a hundred sleeping, dry wrecks upload and allocate.
##
## Allocations, the engine's and the extension's alike, are counted by heaptrack in
## further Godots: with deformers and without, for a long sleep and for none.

const CARS := 100
const TICKS := 1000


func run() -> void:
	var arguments := OS.get_cmdline_user_args()
	if arguments.size() > 1:
		await _sleep(arguments[1] == "true", arguments[2].to_int())
		return
	report_limit("Asleep: bytes uploaded", await _sleep(true, TICKS), "B", 0.0)
	var counts := PackedFloat64Array()
	for is_deforming: bool in [true, false]:
		var whole := _allocations(is_deforming, TICKS)
		if whole == 0:
			skip("allocations are counted by heaptrack, which did not run")
			return
		counts.append(whole - _allocations(is_deforming, 0))
	# Starting Godot takes a few hundred more or fewer each time, which is below this step.
	var each := snappedf((counts[0] - counts[1]) / CARS / TICKS, 0.01)
	report_limit("Asleep: allocations a body and frame", absf(each), "", 0.0)


## Returns the bytes uploaded meanwhile.
func _sleep(is_deforming: bool, ticks: int) -> int:
	var fleet := Fleet.new(model, CARS, is_deforming)
	fleet.park_wrecks()
	add_child(fleet)
	await frames(3 * Fleet.PARKING)
	var before := uploaded_bytes()
	assert(before > 0 or not is_deforming, "The uploads are not being counted.")
	await frames(ticks)
	assert(fleet.cars.all(func(car: RigidBody3D) -> bool: return car.sleeping), "A car woke.")
	return uploaded_bytes() - before


## 0 if they cannot be counted.
func _allocations(is_deforming: bool, ticks: int) -> int:
	var output: Array[String] = []
	var trace := ProjectSettings.globalize_path("res://.godot/allocations")
	# With no display, heaptrack does not open its window when it ends.
	var command := PackedStringArray(["DISPLAY=", "WAYLAND_DISPLAY=", "heaptrack", "-o", trace])
	command.append(OS.get_executable_path())
	command.append_array(["--path", ProjectSettings.globalize_path("res://"), "--headless"])
	command.append_array(["--fixed-fps", "60", "--script", "res://benchmarks/run.gd"])
	command.append_array(["--", "sleeping", str(is_deforming), str(ticks)])
	if OS.get_name() != "Linux":
		return 0
	OS.execute("env", command, output, true)
	assert("SCRIPT ERROR" not in output[0], output[0])
	var count := RegEx.create_from_string("\\tallocations:\\s+(\\d+)").search(output[0])
	return count.get_string(1).to_int() if count else 0
