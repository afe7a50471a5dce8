extends GutTest

const Gallery := preload("res://gallery/gallery.gd")
const Garage := preload("res://vehicles/garage.gd")
const Stage := preload("res://stage/stage.gd")

const PICTURE := Vector2i(160, 90)


func test_the_sheet_shows_a_shorter_car_after_a_wall():
	var world = SubViewport.new()
	world.world_3d = World3D.new()
	var gallery = Gallery.new(Garage.new(), PICTURE.x)
	world.add_child(Stage.new())
	world.add_child(gallery)
	add_child_autofree(world)
	var sheet = await gallery.sheet(["undamaged", "wall_57"] as Array[String])
	get_tree().call_group(&"crushform_debris", &"free")
	assert_eq(gallery.faults, PackedStringArray())
	assert_eq(sheet.get_size(), PICTURE * Vector2i(3, 2) + Vector2i(2, 1) * Gallery.GUTTER)
	assert_between(_red_length(sheet, 0), PICTURE.x * 0.8, PICTURE.x * 0.95)
	assert_between(_red_length(sheet, 1) / _red_length(sheet, 0), 0.8, 0.95)


## How many columns of a row's view from above have red paint in them.
func _red_length(sheet, row):
	var corner = (PICTURE + Vector2i.ONE * Gallery.GUTTER) * Vector2i(2, row)
	var columns = {}
	for x in PICTURE.x:
		for y in PICTURE.y:
			var colour = sheet.get_pixelv(corner + Vector2i(x, y))
			if colour.r > 0.2 and colour.r > colour.g * 1.6:
				columns[x] = true
	return float(columns.size())
