extends GutTest

const CrashSetup := preload("res://crashes/crash_setup.gd")
const Gallery := preload("res://gallery/gallery.gd")
const Garage := preload("res://vehicles/garage.gd")
const Stage := preload("res://stage/stage.gd")

## For each test, a point of the sedan that it dents, and one that it wears less.
const PLACES = [
	["wall", Vector3(0, 0.5, 2.3), Vector3(0, 0.5, -2.3)],
	["overlap", Vector3(0.7, 0.5, 2.3), Vector3(-0.7, 0.5, 2.3)],
	["side_pole", Vector3(0.9, 0.5, 0), Vector3(-0.9, 0.5, 0)],
	["t_bone", Vector3(0.9, 0.5, 0), Vector3(-0.9, 0.5, 0)],
	["rear", Vector3(0, 0.5, -2.3), Vector3(0, 0.5, 2.3)],
	["rollover", Vector3(0.65, 1.4, -0.4), Vector3(0, 0.25, 0)],
	["rail", Vector3(0.9, 0.55, 0), Vector3(-0.9, 0.55, 0)],
]


func test_each_test_damages_its_own_place(row = use_parameters(PLACES)):
	var garage = Garage.new()
	var stage = Stage.new()
	var setup = CrashSetup.new(row[0], CrashSetup.USUAL_SPEEDS[row[0]], garage, garage)
	stage.add_child(setup)
	add_child(stage)
	await setup.run()
	var deformer = setup.cars[0].deformer
	assert_gt(deformer.get_wear_at(row[1]), deformer.get_wear_at(row[2]) + 0.005, row[0])
	stage.free()
	get_tree().call_group(&"crushform_debris", &"free")


func test_the_gallery_takes_a_test_at_any_speed_and_names_any_other_wreck():
	for wreck in Gallery.NAMES + ["side_pole_45"]:
		assert_eq(Gallery.fault_of(wreck), "")
	for wreck in ["wall", "wall_fast", "wall_0", "moon_50", ""]:
		assert_string_contains(Gallery.fault_of(wreck), "No wreck is called %s." % wreck)
