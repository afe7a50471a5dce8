extends SceneTree
## Prints the microseconds of the `apply_impact` call alone, on the glTF file that the first user
## argument names. It uses only what every release has, so that any release's library can run it.

const SPOTS := 12
const ROUNDS := 15


func _initialize() -> void:
	var document := GLTFDocument.new()
	var state := GLTFState.new()
	var error := document.append_from_file(OS.get_cmdline_user_args()[0], state)
	assert(error == OK, "The model cannot be read.")
	var body := StaticBody3D.new()
	var deformer := CrushformDeformer.new()
	body.add_child(document.generate_scene(state))
	body.add_child(deformer)
	root.add_child(body)
	await process_frame
	var box := deformer.get_lattice_bounds()
	deformer.apply_impact(box.get_center() - Vector3.UP * box.size.y / 2.0, Vector3.UP, 3.0)
	var dented := deformer.save_state()
	var total := 0.0
	for spot in SPOTS:
		var way := Vector3.BACK.rotated(Vector3.UP, TAU * spot / SPOTS)
		var fastest := INF
		for turn in ROUNDS:
			deformer.load_state(dented)
			await process_frame
			await process_frame
			var start := Time.get_ticks_usec()
			var depth := deformer.apply_impact(box.get_center() + way * box.size / 2.0, -way, 15.0)
			fastest = minf(fastest, Time.get_ticks_usec() - start)
			assert(depth > 0.0, "The hit missed.")
		total += fastest
	print("TIME\t", total / SPOTS)
	quit()
