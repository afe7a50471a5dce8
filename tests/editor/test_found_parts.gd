extends "res://tests/editor/editor_test.gd"

const LAMP := Vector3(0.5, 0.0, 1.2)


func before_each():
	await super()
	_add_box("Headlamp", Vector3(0.3, 0.15, 0.04), LAMP)
	await settle()


func _add_box(title: String, size: Vector3, at: Vector3) -> MeshInstance3D:
	var mesh := MeshInstance3D.new()
	mesh.name = title
	mesh.mesh = BoxMesh.new()
	mesh.mesh.size = size
	mesh.position = at
	deformer.get_parent().add_child(mesh)
	return mesh


func _stages(preview: CrushformEditorPreview) -> Array:
	preview.refresh(deformer)
	return preview.get_parts().map(func(part): return part.stage)


func test_the_inspector_lists_each_part_with_its_guess_also_once_it_is_overridden():
	for choice in [0, 1]:
		deformer.set("parts/Headlamp", choice)
		var rows := deformer.get_property_list().filter(
			func(row): return row.name.begins_with("parts/")
		)
		assert_eq(rows.map(func(row): return row.name), ["parts/Headlamp"])
		assert_string_contains(rows[0].hint_string, "Auto (Lamp),None,Bumper")
		assert_eq(deformer.get("parts/Headlamp"), choice)


func test_a_test_hit_breaks_lamps_and_crushform_parts_and_moves_no_node():
	var panel := _add_box("Panel", Vector3(0.3, 0.3, 0.04), LAMP + Vector3.DOWN * 0.25)
	panel.add_child(CrushformPart.new())
	var pose := panel.transform
	var preview := CrushformEditorPreview.new()
	assert_eq(_stages(preview).slice(0, 2), [0, 0])
	preview.add_hit(LAMP, Vector3.FORWARD, 13.0)
	assert_eq(_stages(preview).slice(0, 2), [2, 1])
	assert_eq(panel.transform, pose)
	deformer.breakable_lamps = false
	assert_eq(_stages(preview)[0], 1)
	preview.clear_hits()
	assert_eq(_stages(preview).max(), 0)
