extends GutTest
## The proving ground's host and guest, each in a world of its own, over ENet on loopback.

const FreeDrive := preload("res://play/free_drive.gd")
const Garage := preload("res://vehicles/garage.gd")
const Stage := preload("res://stage/stage.gd")

const LOOPBACK := "127.0.0.1"
const NOSE := Vector3(0, 0.5, 2.3)
const PATIENCE_TICKS := 1800

var _branches: Array[NodePath] = []


func after_each():
	for branch in _branches:
		get_node(branch).free()
		get_tree().set_multiplayer(null, branch)
	_branches.clear()


func test_a_guest_sees_old_and_new_damage_drives_a_car_and_outlasts_the_host():
	var host = _yard(0)
	var guest = _yard(0)
	await wait_physics_frames(2)
	host.player.deformer.apply_impact(NOSE, Vector3.FORWARD, 12.0)
	guest.fleet.plain.deformer.add_dirt(CrushformDeformer.DIRT_MUD, 1.0)
	host.act("host")
	guest.online.port = host.online.port
	guest.act("join")
	await _until(func(): return _hashes(guest) == _hashes(host), "the same damage on joining")
	assert_eq(guest.player.name, &"Guest1")
	assert_gt(guest.fleet.first.deformer.get_displacement_at(NOSE).length(), 0.2)
	assert_string_contains(host.hud.news.text, "Guests: 1")

	# Both players have the one keyboard, so the host lets go of it.
	host.set_physics_process(false)
	Input.action_press("accelerate")
	await _until(func(): return guest.player.position.z > 2.0, "the guest's car moves")
	assert_gt(guest.player.linear_velocity.length(), 1.0, "for the speedometer")
	Input.action_release("accelerate")
	assert_gt(host.fleet.get_node("Guest1").position.z, 2.0)
	assert_almost_eq(host.player.position.z, 0.0, 0.1)

	guest.act("crash_pair")
	var zoned = guest.fleet.zoned.deformer
	await _until(func(): return zoned.get_displacement_at(NOSE).length() > 0.4, "the pair crashes")
	await _until(func(): return _hashes(guest) == _hashes(host), "the same damage after it")
	guest.act("load")
	assert_string_contains(guest.hud.news.text, "Only the host")

	host.act("host")
	await _until(func(): return not guest.online.is_active(), "the guest hears the host go")
	assert_same(guest.player, guest.fleet.first)
	assert_eq(_hashes(guest), _hashes(host))
	guest.act("repair")
	assert_eq(zoned.get_displacement_at(NOSE), Vector3.ZERO)


func test_a_port_that_is_taken_or_silent_is_reported_and_the_player_drives_on():
	var silent := PacketPeerUDP.new()
	assert_eq(silent.bind(0, LOOPBACK), OK)
	var drive = _yard(silent.get_local_port())
	drive.act("host")
	assert_engine_error("ENet")
	assert_string_contains(drive.hud.news.text, "Cannot host")
	drive.act("join")
	await _until(func(): return not drive.online.is_active(), "it gives up")
	assert_string_contains(drive.hud.news.text, "Nobody is hosting")
	assert_true(drive.player.deformer.is_damage_authority())


func _yard(port):
	var world := SubViewport.new()
	world.own_world_3d = true
	add_child(world, true)
	_branches.append(world.get_path())
	get_tree().set_multiplayer(SceneMultiplayer.new(), world.get_path())
	var drive = FreeDrive.new(Garage.new(), Garage.new())
	drive.online.address = LOOPBACK
	drive.online.port = port
	world.add_child(Stage.new())
	world.add_child(drive)
	return drive


func _hashes(drive):
	var hashes = {}
	for car in drive.fleet.cars():
		hashes[car.name] = car.deformer.get_state_hash()
	return hashes


func _until(holds: Callable, what: String):
	for tick in PATIENCE_TICKS:
		if holds.call():
			break
		await get_tree().physics_frame
	assert_true(holds.call(), what)
