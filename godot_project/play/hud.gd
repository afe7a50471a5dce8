extends CanvasLayer
## Shows the controls, the speed, the last dent and the latest news.

const Car := preload("../vehicles/car.gd")
const Controls := preload("controls.gd")

## The lines of help that go in the left corner. The rest go in the right.
const DRIVING_LINES := 8

var news := Label.new()

var _car: Car
var _speed := Label.new()
var _dent := Label.new()


func _init() -> void:
	_speed.add_theme_font_size_override("font_size", 26)
	news.visible = false
	news.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	news.add_theme_color_override("font_color", Color(1.0, 0.85, 0.4))
	var driving := _help(Controls.HELP.slice(0, DRIVING_LINES))
	_add_panel([_speed, _dent, driving], Control.PRESET_BOTTOM_LEFT)
	var others := _help(Controls.HELP.slice(DRIVING_LINES))
	var right := _add_panel([news, others], Control.PRESET_BOTTOM_RIGHT)
	right.grow_horizontal = Control.GROW_DIRECTION_BEGIN


func _process(_delta: float) -> void:
	_speed.text = "%d km/h" % roundi(_car.linear_velocity.length() * 3.6)


func follow(car: Car) -> void:
	if _car:
		_car.deformer.dented.disconnect(_on_dented)
		_car.deformer.repaired.disconnect(_forget_dent)
	_car = car
	_forget_dent()
	car.deformer.dented.connect(_on_dented)
	car.deformer.repaired.connect(_forget_dent)


func say(text: String) -> void:
	news.text = text
	news.visible = true


func _help(lines: Array[Array]) -> Control:
	var help := GridContainer.new()
	help.columns = 3
	help.add_theme_constant_override("h_separation", 18)
	help.add_theme_constant_override("v_separation", 0)
	for line in lines:
		for text: String in line:
			var label := Label.new()
			label.text = text
			label.add_theme_font_size_override("font_size", 14)
			help.add_child(label)
	return help


## The yard is ahead, in the upper half of the picture, so `corner` is a lower one.
func _add_panel(rows: Array[Control], corner: Control.LayoutPreset) -> Control:
	var column := VBoxContainer.new()
	for row in rows:
		column.add_child(row)
	var backing := StyleBoxFlat.new()
	backing.bg_color = Color(0.0, 0.0, 0.0, 0.55)
	backing.set_content_margin_all(10.0)
	backing.set_corner_radius_all(6)
	var panel := PanelContainer.new()
	panel.set_anchors_and_offsets_preset(corner, Control.PRESET_MODE_MINSIZE, 12)
	panel.grow_vertical = Control.GROW_DIRECTION_BEGIN
	panel.add_theme_stylebox_override("panel", backing)
	panel.add_child(column)
	add_child(panel)
	return panel


func _on_dented(_point: Vector3, _direction: Vector3, depth: float, _other: Node) -> void:
	_dent.text = "Last dent: %.1f cm" % (depth * 100.0)


func _forget_dent() -> void:
	_dent.text = ""
