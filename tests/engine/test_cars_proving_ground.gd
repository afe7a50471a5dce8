extends GutTest

const Crash := preload("res://crashes/crash.gd")
const Garage := preload("res://vehicles/garage.gd")
const Stage := preload("res://stage/stage.gd")


func test_the_concept_car_drives_on_its_own_wheels_and_dents():
	await _check("car_concept/car_concept.gltf", 4.3, "WheelFrontL")


func test_the_truck_drives_on_its_own_wheels_and_dents():
	await _check("kenney_truck/vehicle-truck-red.glb", 2.8, "wheel-front-left")


func test_the_muscle_car_borrows_the_sedans_wheels_and_dents():
	await _check("muscle_car/muscle_car.glb", 4.7, "Tyre")


func test_the_tank_shrinks_to_a_cars_size_and_dents():
	await _check("quaternius_tank/Tank.glb", 4.0, "")


func _check(file, length, front_left_wheel):
	var garage = Garage.new("res://cars/" + file)
	add_child_autofree(Stage.new())
	var crash = add_child_autofree(Crash.new("wall", garage, garage))
	var car = crash.cars[0]
	assert_almost_eq(car.bounds.size.z, length, 0.15)
	var drawn = car.get_node("WheelFrontLeft").get_children()
	assert_eq(String(drawn[0].name) if drawn else "", front_left_wheel)
	await crash.run()
	assert_gt(crash.worst_spots.get(car, Vector3.ZERO).z, length * 0.35)
	car.place(Transform3D(Basis.IDENTITY, Vector3(50, 0, 0)))
	car.throttle = 1.0
	car.steer = 1.0
	await wait_physics_frames(90)
	assert_gt(car.forward_speed(), 4.0)
	assert_gt(car.rotation.y, 0.5)
	assert_almost_eq(car.position.y, 0.0, 0.05)
