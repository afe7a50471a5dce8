@tool
extends HFlowContainer
## Shows the Import RON and Export RON buttons at the top of a profile's Inspector.

const Edits := preload("../edits.gd")
const Look := preload("../look.gd")

var _profile: CrushformProfile
var _edits: Edits


func _init(profile: CrushformProfile, edits: Edits) -> void:
	_profile = profile
	_edits = edits
	name = "RonButtons"
	alignment = ALIGNMENT_CENTER
	var import := Look.action(
		"Import RON", &"Load", "Replace every value with those of a RON file."
	)
	import.pressed.connect(_choose_file.bind(EditorFileDialog.FILE_MODE_OPEN_FILE, import_file))
	add_child(import)
	var export := Look.action("Export RON", &"Save", "Write every value to a RON file.")
	export.pressed.connect(_choose_file.bind(EditorFileDialog.FILE_MODE_SAVE_FILE, export_file))
	add_child(export)


func import_file(path: String) -> void:
	var file := FileAccess.open(path, FileAccess.READ)
	if file == null:
		_refuse("import", path, error_string(FileAccess.get_open_error()))
		return
	# One byte past the limit is enough for the library to refuse the file.
	var bytes := file.get_buffer(
		mini(file.get_length(), CrushformEditorPreview.get_max_ron_bytes() + 1)
	)
	var imported := CrushformProfile.new()
	var why := CrushformEditorPreview.read_ron(imported, bytes)
	if why:
		_refuse("import", path, why + "\nThe profile is unchanged.")
	else:
		_edits.replace_values("Import RON", _profile, imported)


func export_file(path: String) -> void:
	var file := FileAccess.open(path, FileAccess.WRITE)
	if file == null:
		_refuse("export", path, error_string(FileAccess.get_open_error()))
	elif not file.store_string(_profile.to_ron()):
		_refuse("export", path, error_string(ERR_FILE_CANT_WRITE))


func _choose_file(mode: EditorFileDialog.FileMode, then: Callable) -> void:
	var dialog := EditorFileDialog.new()
	dialog.file_mode = mode
	dialog.access = EditorFileDialog.ACCESS_FILESYSTEM
	dialog.add_filter("*.ron", "Crushform profile")
	var path := _profile.resource_path.get_slice("::", 0)
	dialog.current_dir = ProjectSettings.globalize_path(path.get_base_dir() if path else "res://")
	dialog.title = "Import RON"
	if mode == EditorFileDialog.FILE_MODE_SAVE_FILE:
		dialog.title = "Export RON"
		dialog.current_file = (path.get_file().get_basename() if path else "profile") + ".ron"
	# Deferred, so that this dialog has closed before any other opens.
	dialog.file_selected.connect(then, CONNECT_DEFERRED)
	dialog.file_selected.connect(dialog.queue_free.unbind(1))
	dialog.canceled.connect(dialog.queue_free)
	add_child(dialog)
	dialog.popup_file_dialog()


func _refuse(verb: String, path: String, why: String) -> void:
	var dialog := AcceptDialog.new()
	dialog.auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	dialog.title = "Cannot %s %s" % [verb, path.get_file()]
	dialog.dialog_text = why
	dialog.dialog_autowrap = true
	dialog.confirmed.connect(dialog.queue_free)
	dialog.canceled.connect(dialog.queue_free)
	add_child(dialog)
	dialog.popup_centered(Vector2i(Look.scaled(480), 0))
