extends Node3D
## A demolition derby: the player against a dozen computer drivers. Add it to a stage.

## `winner` is null if the last cars went out together.
signal finished(winner: Entrant)

enum Phase { COUNTDOWN, FIGHT, OVER }

const Arena := preload("arena.gd")
const Car := preload("../vehicles/car.gd")
const ChaseCamera := preload("../play/chase_camera.gd")
const Controls := preload("../play/controls.gd")
const Driver := preload("driver.gd")
const Entrant := preload("entrant.gd")
const Garage := preload("../vehicles/garage.gd")
const Hud := preload("hud.gd")
const Livery := preload("../vehicles/sedan/livery.gd")

const FIELD: Dictionary[String, Color] = {
	"You": Color(0.62, 0.07, 0.06),
	"Blue": Color(0.08, 0.25, 0.65),
	"Yellow": Color(0.9, 0.7, 0.05),
	"Green": Color(0.06, 0.38, 0.14),
	"White": Color(0.85, 0.85, 0.83),
	"Purple": Color(0.33, 0.1, 0.5),
	"Orange": Color(0.9, 0.33, 0.03),
	"Teal": Color(0.03, 0.45, 0.47),
	"Pink": Color(0.88, 0.35, 0.55),
	"Black": Color(0.06, 0.06, 0.07),
	"Lime": Color(0.5, 0.72, 0.08),
	"Sky": Color(0.35, 0.62, 0.85),
	"Bronze": Color(0.45, 0.27, 0.12),
}
const NUMBERS: Array[int] = [7, 21, 53, 4, 86, 12, 35, 9, 77, 13, 42, 60, 28]
const COUNTDOWN_SECONDS := 3.0
## Crushed cars are stiff, and could fight on for ever. After this long the best engine wins.
const ROUND_SECONDS := 150.0
const NEWS_SECONDS := 2.5
## Far enough from the barriers for the camera to fit behind the player, in metres.
const START_RADIUS := Arena.RADIUS - 7.0

var phase := Phase.COUNTDOWN
## The player is the first.
var entrants: Array[Entrant] = []
## Whether a computer drives the player's car too.
var autopilot := false
## The time left in the round.
var fight_seconds := ROUND_SECONDS
var random := RandomNumberGenerator.new()
var camera: ChaseCamera
var hud: Hud

var _drivers: Dictionary[Entrant, Driver] = {}
## Until the start, and then until the banner is cleared.
var _seconds_left := 0.0


func _init(garage: Garage, rival_garage: Garage) -> void:
	name = "Derby"
	Controls.register()
	add_child(Arena.new())
	var livery := Livery.new()
	for title in FIELD:
		var car := (rival_garage if entrants else garage).create(FIELD[title])
		car.name = title
		livery.paint(car, NUMBERS[entrants.size()], FIELD[title])
		var entrant := Entrant.new(car, title)
		entrant.retired.connect(_on_retired.bind(entrant))
		entrants.append(entrant)
		add_child(car)
	camera = ChaseCamera.new(entrants[0].car)
	camera.fence = Arena.RADIUS
	add_child(camera)
	hud = Hud.new(entrants, FIELD.values())
	add_child(hud)
	_line_up()


func _exit_tree() -> void:
	_clear_debris()


func _physics_process(delta: float) -> void:
	_seconds_left -= delta
	if phase == Phase.FIGHT:
		_fight(delta)
	elif phase == Phase.COUNTDOWN and _seconds_left > 0.0:
		hud.banner.text = str(ceili(_seconds_left))
	elif phase == Phase.COUNTDOWN:
		start()


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"reset"):
		restart()


## Mends every car, clears the floor and counts down again.
func restart() -> void:
	_clear_debris()
	_line_up()


## Ends the countdown.
func start() -> void:
	phase = Phase.FIGHT
	fight_seconds = ROUND_SECONDS
	_announce("Go!")


func running() -> Array[Entrant]:
	return entrants.filter(func(entrant: Entrant) -> bool: return entrant.fate.is_empty())


func _line_up() -> void:
	phase = Phase.COUNTDOWN
	_seconds_left = COUNTDOWN_SECONDS
	for i in entrants.size():
		entrants[i].line_up(Arena.facing_in(TAU * i / entrants.size(), START_RADIUS))
		_drivers[entrants[i]] = Driver.new(entrants[i].car, random)


func _fight(delta: float) -> void:
	if _seconds_left <= 0.0:
		hud.banner.text = "You are out. Backspace restarts" if entrants[0].fate else ""
	for entrant in running():
		entrant.check_progress(delta)
	var left := running()
	fight_seconds -= delta
	if left.size() <= 1 or fight_seconds <= 0.0:
		left.sort_custom(func(a: Entrant, b: Entrant) -> bool: return a.engine < b.engine)
		_finish(left.pop_back())
		return
	var cars: Array[Car] = []
	for entrant in left:
		cars.append(entrant.car)
	for entrant in left:
		entrant.car.handbrake = false
		if autopilot or entrant != entrants[0]:
			_drivers[entrant].drive(cars, delta)
		else:
			_obey_player(entrant.car)


func _obey_player(car: Car) -> void:
	if Controls.is_typing(self):
		car.park()
		return
	car.throttle = Input.get_axis(&"brake", &"accelerate")
	car.steer = Input.get_axis(&"steer_right", &"steer_left")
	car.handbrake = Input.is_action_pressed(&"handbrake")


func _finish(winner: Entrant) -> void:
	phase = Phase.OVER
	var result := "A draw"
	for entrant in running():
		entrant.park()
	if winner:
		result = "You win!" if winner == entrants[0] else "%s wins" % winner.title
	_announce("%s\nBackspace restarts" % result)
	finished.emit(winner)


func _on_retired(entrant: Entrant) -> void:
	var verb := "are" if entrant == entrants[0] else "is"
	_announce("%s %s out: %s" % [entrant.title, verb, entrant.fate])


func _announce(text: String) -> void:
	hud.banner.text = text
	_seconds_left = NEWS_SECONDS


func _clear_debris() -> void:
	get_tree().call_group(&"crushform_debris", &"queue_free")
