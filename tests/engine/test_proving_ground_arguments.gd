extends GutTest

const Garage := preload("res://vehicles/garage.gd")
const Options := preload("res://options.gd")

var _folder := DirAccess.create_temp("proving_ground")


func test_a_crash_prints_its_dent_and_succeeds():
	var run = _launch(["--only=wall"])
	assert_eq(run.code, 0, run.text)
	assert_string_contains(run.text, "wall: Car dented by Wall, 0.4")
	assert_false(run.text.contains("ERROR"), run.text)


func test_a_run_gives_the_same_result_whatever_ran_before_it():
	var names = Options.new([]).crashes
	var together = _launch([], 6000)
	assert_eq(together.code, 0, together.text)
	assert_false(together.text.contains("ERROR"), together.text)
	for run_name in [names[1], names[4], names[-1]]:
		var alone = _launch(["--only=" + run_name])
		var lines = _lines_of(run_name, alone)
		assert_gt(lines.size(), 0, alone.text)
		assert_eq(_lines_of(run_name, together), lines)


func test_a_bad_car_file_is_named_and_fails():
	var file = _folder.get_current_dir().path_join("not a car.glb")
	FileAccess.open(file, FileAccess.WRITE).store_string("plain text")
	var run = _launch(["--car=" + file])
	assert_eq(run.code, 1)
	assert_string_contains(run.text, file + " is not a glTF")


func test_pictures_are_refused_without_a_display():
	var run = _launch(["--shots=" + _folder.get_current_dir()])
	assert_eq(run.code, 1)
	assert_string_contains(run.text, "needs a display")


func test_bad_arguments_are_named():
	assert_string_contains(Options.new(["--fly"]).error, "Unknown argument --fly")
	assert_string_contains(Options.new(["--car"]).error, "--car needs a value")
	assert_string_contains(Options.new(["--only=moon"]).error, "No crash is called moon")
	assert_eq(Options.new(["--car=a=b.glb"]).car, "a=b.glb")


func test_the_lab_takes_a_test_and_a_speed_and_prints_its_figures():
	var run = _launch(["--test=side_pole", "--speed=32.1"], 2000)
	assert_eq(run.code, 0, run.text)
	assert_string_contains(run.text, "Side Pole at 32.1 km/h, 1566 kg, as in NHTSA test 7523")
	assert_not_null(
		RegEx.create_from_string("Lasting crush +0\\.\\d+ m +0\\.394 m").search(run.text)
	)
	assert_false(run.text.contains("ERROR"), run.text)
	assert_string_contains(Options.new(["--test=moon"]).error, "No test is called moon")
	for speed in ["fast", "0", "-20", "1e9", "nan"]:
		assert_string_contains(Options.new(["--speed=" + speed]).error, "--speed is " + speed)
	assert_string_contains(Options.new(["--derby", "--speed=50"]).error, "cannot be used together")


func test_the_scripted_derby_starts_with_no_error():
	var run = _launch(["--only=derby"], 30)
	assert_false(run.text.contains("SCRIPT ERROR"), run.text)


func test_a_missing_or_empty_model_is_refused():
	assert_string_contains(Garage.new("nowhere.glb").error, "nowhere.glb: no such file")
	var file = _folder.get_current_dir().path_join("empty.gltf")
	var empty = {"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}], "nodes": [{}]}
	FileAccess.open(file, FileAccess.WRITE).store_string(JSON.stringify(empty))
	assert_string_contains(Garage.new(file).error, "no solid mesh")


func test_a_model_of_any_size_and_facing_becomes_a_car_that_faces_forward():
	for pose in [[0.001, 90], [100.0, -90], [1.0, 215], [1.0, 0]]:
		var basis = Basis(Vector3.UP, deg_to_rad(pose[1])) * pose[0]
		var model = _toy_car(Transform3D(basis, Vector3(5, -3, 2) * pose[0]))
		var car = autofree(Garage.new(_save(model)).create())
		assert_almost_eq(car.bounds.end, Vector3(0.9, 1.5, 2.3), Vector3.ONE * 0.03, str(pose))
		assert_almost_eq(car.boxes[1].get_center().z, -0.5, 0.03, str(pose))
		assert_eq(car.get_node("WheelFrontLeft").get_child_count(), 1, str(pose))


func test_names_turn_round_a_model_that_faces_backward():
	var model = _toy_car(Transform3D(Basis(Vector3.UP, PI), Vector3.ZERO))
	_add_box(model.get_child(0), Vector3(0, 0.7, 2.2), Vector3.ONE * 0.1).name = "Headlight"
	var car = autofree(Garage.new(_save(model)).create())
	assert_almost_eq(car.boxes[1].get_center().z, -0.5, 0.03)


func test_a_models_cameras_and_lamps_are_left_out():
	var model = _toy_car(Transform3D.IDENTITY)
	model.add_child(Camera3D.new())
	var lamp = DirectionalLight3D.new()
	model.add_child(lamp)
	_add_box(lamp, Vector3(0, 0.7, 0), Vector3.ONE * 0.1).name = "UnderTheLamp"
	var car = autofree(Garage.new(_save(model)).create())
	assert_eq(car.find_children("*", "Camera3D", true, false), [])
	assert_eq(car.find_children("*", "Light3D", true, false), [])
	assert_not_null(car.find_child("UnderTheLamp", true, false))


func _toy_car(pose):
	var model = autofree(Node3D.new())
	var car = Node3D.new()
	car.transform = pose
	model.add_child(car)
	_add_box(car, Vector3(0, 0.6, 0), Vector3(1.8, 0.7, 4.6))
	_add_box(car, Vector3(0, 1.25, -0.5), Vector3(1.4, 0.5, 2.0))
	for corner in [Vector2(1, 1), Vector2(1, -1), Vector2(-1, 1), Vector2(-1, -1)]:
		_add_box(car, Vector3(0.8 * corner.x, 0.3, 1.4 * corner.y), Vector3(0.2, 0.6, 0.6))
	return model


func _add_box(parent, at, size):
	var instance = MeshInstance3D.new()
	instance.mesh = BoxMesh.new()
	instance.mesh.size = size
	instance.position = at
	parent.add_child(instance, true)
	return instance


func _save(model):
	model.name = "Toy"
	var file = _folder.get_current_dir().path_join("toy.glb")
	var document = GLTFDocument.new()
	var state = GLTFState.new()
	document.append_from_scene(model, state)
	document.write_to_filesystem(state, file)
	return file


func _lines_of(run_name, run):
	return Array(run.text.split("\n")).filter(func(line): return line.begins_with(run_name + ":"))


func _launch(arguments, most_frames := 600):
	var engine = ["--headless", "--fixed-fps", "60", "--quit-after", str(most_frames)]
	var scene = ["--path", ProjectSettings.globalize_path("res://"), "res://main.tscn", "--"]
	var output = []
	var code = OS.execute(OS.get_executable_path(), engine + scene + arguments, output, true)
	return {"code": code, "text": output[0]}
