extends RefCounted
## What a crash test measures. A figure that is not known is NAN.

const TITLES: Array[String] = ["Lasting crush", "Greatest crush", "Stops in", "Peak", "Rebound"]
const FORMATS: Array[String] = ["%.3f m", "%.3f m", "%.0f ms", "%.0f g", "%.2f"]

## In metres: what is left afterwards, and how far the bodies closed after they touched.
var lasting_crush := NAN
var greatest_crush := NAN
## From the first touch until the bodies stop closing.
var stop_msec := NAN
var peak_g := NAN
## The speed at which the bodies part, as a share of that at which they met.
var rebound := NAN


## One for each of TITLES.
func texts() -> PackedStringArray:
	var values: Array[float] = [lasting_crush, greatest_crush, stop_msec, peak_g, rebound]
	var all := PackedStringArray()
	for i in values.size():
		all.append("-" if is_nan(values[i]) else FORMATS[i] % values[i])
	return all
