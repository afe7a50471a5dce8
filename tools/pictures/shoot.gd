@abstract
extends Node3D
## What the scripts in `shoots/` extend. Each stands on the stage, and makes some of docs/images.

const CrashRun := preload("res://crashes/crash_run.gd")
const Garage := preload("res://vehicles/garage.gd")

const QUALITY := 0.85
## Pixels between the pictures of a sheet.
const GUTTER := 8

## A line for each thing that went wrong.
var faults := PackedStringArray()
var garage := Garage.new()
## A folder that goes when the shoot does.
var scratch: String

var _scratch := DirAccess.create_temp("pictures")


func _init() -> void:
	scratch = _scratch.get_current_dir()


@abstract func take() -> void


## Runs scripted crashes and trials, whose pictures `scratch_image` then loads.
func crash(names: Array[String]) -> void:
	var crashes := CrashRun.new(garage, garage, scratch)
	add_child(crashes)
	faults.append_array(await crashes.run(names))
	crashes.free()


func scratch_image(title: String) -> Image:
	return Image.load_from_file(scratch.path_join(title + ".png"))


## What the window shows now, at `size`.
func screen(size: Vector2i) -> Image:
	# The sky's reflections arrive a frame after the sky.
	for frame in 2:
		await get_tree().process_frame
		RenderingServer.force_draw(false)
	return fitted(get_viewport().get_texture().get_image(), size)


func wait(seconds: float) -> void:
	await get_tree().create_timer(seconds, true, true).timeout


## Saves `image` in docs/images as a JPEG.
func keep(file: String, image: Image) -> void:
	keep_bytes(file, image.save_jpg_to_buffer(QUALITY))


func keep_bytes(file: String, bytes: PackedByteArray) -> void:
	var path := OS.get_environment("CRUSHFORM_IMAGES").path_join(file)
	# A picture of a crash that went wrong must not replace a good one.
	var stream := null if faults or bytes.is_empty() else FileAccess.open(path, FileAccess.WRITE)
	if stream and stream.store_buffer(bytes):
		print("Saved %s, %s" % [path, String.humanize_size(bytes.size())])
	else:
		faults.append("%s was not written." % path)


## The middle of `image`, scaled to fill `size`.
static func fitted(image: Image, size: Vector2i) -> Image:
	var scales := Vector2(image.get_size()) / Vector2(size)
	var kept := Vector2i(size * minf(scales.x, scales.y))
	var middle := image.get_region(Rect2i((image.get_size() - kept) / 2, kept))
	middle.resize(size.x, size.y, Image.INTERPOLATE_LANCZOS)
	middle.convert(Image.FORMAT_RGB8)
	return middle


## The pictures in rows, each fitted to `cell`.
static func sheet(images: Array, columns: int, cell: Vector2i) -> Image:
	var step := cell + Vector2i.ONE * GUTTER
	var size := step * Vector2i(columns, ceili(images.size() / float(columns)))
	var all := Image.create_empty(size.x - GUTTER, size.y - GUTTER, false, Image.FORMAT_RGB8)
	all.fill(Color.WHITE)
	for i in images.size():
		var place := Vector2i(i % columns, floori(i / float(columns))) * step
		all.blit_rect(fitted(images[i], cell), Rect2i(Vector2i.ZERO, cell), place)
	return all
