@tool
extends RefCounted
## Finds the saved scenes that refer to a file. A scene is read again only after it has changed.

var _dependencies: Dictionary[String, PackedStringArray] = {}
var _read_at: Dictionary[String, int] = {}


func of(path: String) -> PackedStringArray:
	var users := PackedStringArray()
	var folders: Array[EditorFileSystemDirectory] = [
		EditorInterface.get_resource_filesystem().get_filesystem()
	]
	while folders:
		var folder: EditorFileSystemDirectory = folders.pop_back()
		for index in folder.get_subdir_count():
			folders.append(folder.get_subdir(index))
		for index in folder.get_file_count():
			var file := folder.get_file_path(index)
			if file.get_extension() in ["tscn", "scn"] and path in _dependencies_of(file):
				users.append(file)
	users.sort()
	return users


func _dependencies_of(scene: String) -> PackedStringArray:
	if not FileAccess.file_exists(scene):
		return PackedStringArray()
	var time := FileAccess.get_modified_time(scene)
	# File times are whole seconds, so one of this very second may yet change unseen.
	if _read_at.get(scene, 0) <= time:
		_read_at[scene] = int(Time.get_unix_time_from_system())
		var paths := PackedStringArray()
		for entry in ResourceLoader.get_dependencies(scene):
			# An entry is a path, or "uid::type::path". The path is stale after a move.
			var id := ResourceUID.text_to_id(entry.get_slice("::", 0))
			var is_known := ResourceUID.has_id(id)
			paths.append(ResourceUID.get_id_path(id) if is_known else entry.split("::")[-1])
		_dependencies[scene] = paths
	return _dependencies[scene]
