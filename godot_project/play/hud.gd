extends CanvasLayer
## Shows the controls, the speed and the last dent.

const Car := preload("../vehicles/car.gd")
const Controls := preload("controls.gd")

var _car: Car
var _speed := Label.new()
var _dent := Label.new()


func _init(car: Car) -> void:
	_car = car
	car.deformer.dented.connect(_on_dented)
	car.deformer.repaired.connect(_dent.set_text.bind(""))
	var help := GridContainer.new()
	help.columns = 3
	help.add_theme_constant_override("h_separation", 18)
	help.add_theme_constant_override("v_separation", 0)
	for line in Controls.HELP:
		for text: String in line:
			var label := Label.new()
			label.text = text
			label.add_theme_font_size_override("font_size", 14)
			help.add_child(label)
	_speed.add_theme_font_size_override("font_size", 26)
	var column := VBoxContainer.new()
	for row: Control in [_speed, _dent, help]:
		column.add_child(row)
	var backing := StyleBoxFlat.new()
	backing.bg_color = Color(0.0, 0.0, 0.0, 0.55)
	backing.set_content_margin_all(10.0)
	backing.set_corner_radius_all(6)
	var panel := PanelContainer.new()
	# The yard is ahead, in the upper half of the picture.
	panel.set_anchors_and_offsets_preset(
		Control.PRESET_BOTTOM_LEFT, Control.PRESET_MODE_MINSIZE, 12
	)
	panel.grow_vertical = Control.GROW_DIRECTION_BEGIN
	panel.add_theme_stylebox_override("panel", backing)
	panel.add_child(column)
	add_child(panel)


func _process(_delta: float) -> void:
	_speed.text = "%d km/h" % roundi(_car.linear_velocity.length() * 3.6)


func _on_dented(_point: Vector3, _direction: Vector3, depth: float, _other: Node) -> void:
	_dent.text = "Last dent: %.1f cm" % (depth * 100.0)
