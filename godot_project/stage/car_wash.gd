extends RefCounted
## Two gantries that spray whatever drives through them along Z.

const Obstacles := preload("obstacles.gd")
const Patches := preload("patches.gd")
const Weather := preload("weather.gd")

## The space between the posts.
const BAY := Vector3(4.6, 3.0, 7.0)
const POST := 0.35
const BLUE := Color(0.08, 0.36, 0.7)
const WHITE := Color(0.85, 0.87, 0.88)


static func create() -> CrushformVolume:
	var wash := Weather.volume("CarWash", CrushformVolume.KIND_CAR_WASH, BAY)
	wash.add_child(Patches.surface("wet", Vector2(BAY.x, BAY.z + 1.0)))
	var across := (BAY.x + POST) / 2.0
	for end: float in [-1.0, 1.0]:
		var along := end * BAY.z / 2.0
		var beam := Vector3(BAY.x + POST * 2.0, 0.9, POST)
		_add(wash, Obstacles.block(beam, BLUE), Vector3(0.0, BAY.y, along))
		var title := Obstacles.title("CAR WASH")
		title.rotation.y = 0.0 if end > 0.0 else PI
		_add(wash, title, Vector3(0.0, BAY.y + 0.45, along + end * POST * 0.55))
		_add(wash, _spray(Vector3.DOWN, Vector3(BAY.x * 0.4, 0.0, 0.0)), Vector3(0.0, BAY.y, along))
		for side: float in [-1.0, 1.0]:
			var foot := Vector3(side * across, 0.0, along)
			_add(wash, Obstacles.block(Vector3(POST, BAY.y, POST), WHITE), foot)
			_add(
				wash,
				_spray(Vector3(-side, 0.2, -end * 0.4), Vector3.UP * 0.7),
				foot + Vector3.UP * 1.2
			)
	for side: float in [-1.0, 1.0]:
		var rail := Obstacles.block(Vector3(POST, 0.3, BAY.z - POST), WHITE)
		_add(wash, rail, Vector3(side * across, BAY.y, 0.0))
	return wash


static func _spray(direction: Vector3, extents: Vector3) -> CPUParticles3D:
	var spray := Weather.specks(Vector2(0.025, 0.22), Weather.WATER)
	spray.emission_box_extents = extents
	spray.amount = 300
	spray.lifetime = 0.55
	spray.direction = direction
	spray.spread = 12.0
	spray.initial_velocity_min = 3.0
	spray.initial_velocity_max = 5.0
	return spray


static func _add(wash: Node3D, part: Node3D, at: Vector3) -> void:
	part.position = at
	wash.add_child(part)
