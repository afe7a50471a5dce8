extends RefCounted
## A sedan's crash test by NHTSA, the United States' road safety agency.

const Figures := preload("figures.gd")

## The test's number, its set-up, kg, km/h, and then its figures in the order of `Figures.TITLES`.
const ROWS: Array[Array] = [
	[10146, "wall", 1719.0, 57.1, 0.456, 0.746, 74.0, 41.0, 0.16],
	[8545, "wall", 1664.0, 56.7, 0.488, 0.663, 71.0, 40.0, 0.10],
	[9692, "wall", 1690.0, 39.6, 0.295, 0.475, 69.0, 34.0, 0.15],
	[7523, "side_pole", 1566.0, 32.1, 0.394, 0.511, 112.0, 16.0, 0.19],
]
## A crash within this many km/h of a real test's speed is a repeat of it.
const SAME_SPEED := 1.0

var number: int
var kind: String
var mass: float
var kmh: float
var figures := Figures.new()


func _init(index: int) -> void:
	var row := ROWS[index]
	number = row[0]
	kind = row[1]
	mass = row[2]
	kmh = row[3]
	figures.lasting_crush = row[4]
	figures.greatest_crush = row[5]
	figures.stop_msec = row[6]
	figures.peak_g = row[7]
	figures.rebound = row[8]


## The index of the test of this kind that is nearest in speed, or -1 if there is none.
static func nearest(of_kind: String, to_kmh: float) -> int:
	var best := -1
	var least := INF
	for index in ROWS.size():
		var its_kmh: float = ROWS[index][3]
		if ROWS[index][1] == of_kind and absf(its_kmh - to_kmh) < least:
			least = absf(its_kmh - to_kmh)
			best = index
	return best


func is_repeated_at(other_kmh: float) -> bool:
	return absf(other_kmh - kmh) <= SAME_SPEED
