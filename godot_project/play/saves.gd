extends RefCounted
## Keeps where cars stand and their damage in a file. Each function returns a fault, or nothing.

const Car := preload("../vehicles/car.gd")

const FILE := "user://yard.save"


static func write(cars: Array[Car], path: String) -> String:
	var saved := {}
	for car in cars:
		saved[car.name] = [car.transform, car.deformer.save_state()]
	# The last save is replaced only by a whole one.
	var draft := path + ".new"
	var file := FileAccess.open(draft, FileAccess.WRITE)
	var result := FileAccess.get_open_error()
	if file:
		var is_stored := file.store_var(saved)
		file.close()
		result = DirAccess.rename_absolute(draft, path) if is_stored else ERR_FILE_CANT_WRITE
	return "" if result == OK else "Cannot write %s: %s." % [path, error_string(result)]


## A car that the file lacks is left as it is, and so are all of them after a fault.
static func read(cars: Array[Car], path: String) -> String:
	var bytes := FileAccess.get_file_as_bytes(path)
	if bytes.is_empty():
		return "Nothing has been saved in %s." % path
	var damaged := "%s is damaged, or is not a save of the yard." % path
	var is_whole := bytes.size() > 4 and bytes.decode_u32(0) == bytes.size() - 4
	var saved: Variant = bytes.decode_var(4) if is_whole else null
	if saved is not Dictionary:
		return damaged
	var entries: Dictionary = saved
	var before: Dictionary[Car, PackedByteArray] = {}
	for car in cars:
		if not entries.has(car.name):
			continue
		before[car] = car.deformer.save_state()
		if not _load_damage(car, entries[car.name]):
			for loaded in before:
				loaded.deformer.load_state(before[loaded])
			return damaged
	for car in before:
		var pose: Transform3D = entries[car.name][0]
		car.place(pose)
	return ""


static func _load_damage(car: Car, entry: Variant) -> bool:
	match entry:
		[var where, var state] when where is Transform3D and state is PackedByteArray:
			var pose: Transform3D = where
			var bytes: PackedByteArray = state
			return pose.is_finite() and car.deformer.load_state(bytes) == OK
	return false
