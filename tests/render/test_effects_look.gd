extends GutTest

const Effects := preload("res://tests/support/effects_test.gd")
const Rig := preload("res://tests/support/rig.gd")
const Studio := preload("res://tests/support/material_studio.gd")


func test_each_effect_is_drawn(kind = use_parameters(["Sparks", "Flakes", "Smoke"])):
	var studio = add_child_autofree(Studio.new(Vector2i(192, 192)))
	studio.camera.look_at_from_position(Vector3(5.0, 1.0, 1.0), Vector3(0.0, 1.0, 1.0))
	var car := Rig.make_car(Rig.floating(1200.0))
	var effects := Effects.add_effects(car)
	studio.add_child(car)
	await wait_physics_frames(2)
	match kind:
		"Sparks":
			Effects.scrape_door(car)
		"Flakes":
			Rig.deformer_of(car).apply_impact(Rig.DOOR, Vector3.LEFT, 15.0)
		"Smoke":
			Effects.crush_nose(car, 0.9)
	await wait_physics_frames(70 if kind == "Smoke" else 10)
	var with: Image = await studio.shoot()
	effects.hide()
	assert_gt(Studio.count_changed(with, await studio.shoot()), 40)
