extends RefCounted
## A looping WebP. Godot encodes each frame, and this puts them in the format's container.

const QUALITY := 0.6
## The bytes before the first chunk of a WebP file.
const HEADER := 12
const IS_ANIMATED := 2

var _size := Vector2i.ZERO
var _frames := PackedByteArray()


## Every frame must be opaque, and of one size.
func add(image: Image, milliseconds: int) -> void:
	_size = image.get_size()
	var header := _numbers([0, 0, _size.x - 1, _size.y - 1, milliseconds], 3) + _numbers([0], 1)
	_frames += _chunk("ANMF", header + image.save_webp_to_buffer(true, QUALITY).slice(HEADER))


func to_bytes() -> PackedByteArray:
	var canvas := _numbers([IS_ANIMATED], 4) + _numbers([_size.x - 1, _size.y - 1], 3)
	# No background colour, and no end to the loop.
	var playback := _numbers([0], 6)
	var chunks := _chunk("VP8X", canvas) + _chunk("ANIM", playback) + _frames
	return _chunk("RIFF", "WEBP".to_ascii_buffer() + chunks)


## `contents` has an even length.
static func _chunk(tag: String, contents: PackedByteArray) -> PackedByteArray:
	return tag.to_ascii_buffer() + _numbers([contents.size()], 4) + contents


static func _numbers(values: Array[int], width: int) -> PackedByteArray:
	var bytes := PackedByteArray()
	for value in values:
		for i in width:
			bytes.append(value >> (8 * i) & 0xFF)
	return bytes
