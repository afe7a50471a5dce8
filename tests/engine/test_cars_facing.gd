extends GutTest

const Garage := preload("res://vehicles/garage.gd")
const Rig := preload("res://tests/support/mesh_rig.gd")


## The garage turns a model to face +Z. Its wheels, which would give that away, are left behind.
func test_the_usual_nose_is_at_each_cars_front_however_it_is_turned():
	for folder in DirAccess.get_directories_at("res://cars"):
		for file in DirAccess.get_files_at("res://cars/" + folder):
			if file.get_extension() in ["gltf", "glb"] and "tank" not in folder:
				var car: Node = autofree(Garage.new("res://cars/%s/%s" % [folder, file]).create())
				var turned := Node3D.new()
				car.get_node("Body").reparent(turned, false)
				var body = add_child_autofree(Rig.body([turned]))
				for quarter in 4:
					turned.rotation.y = quarter * PI / 2.0
					var preview := CrushformEditorPreview.new()
					preview.refresh(Rig.deformer(body))
					var nose: Vector3 = preview.get_usual_zones()[0].box.get_center()
					assert_gt(nose.dot(turned.basis.z), 1.0, "%s, %d" % [folder, quarter])
