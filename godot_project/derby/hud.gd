extends CanvasLayer
## The player's damage and engine, who is left, and the announcements.

const Diagram := preload("diagram.gd")
const Entrant := preload("entrant.gd")

const HELP := "W A S D drive    Space handbrake    Q E look    Backspace restart    Tab yard"
const OUT := Color(1.0, 1.0, 1.0, 0.35)

var diagram: Diagram
var banner := Label.new()

var _entrants: Array[Entrant]
var _engines: Array[ProgressBar] = []
var _own_engine := _bar(Color(0.95, 0.8, 0.2), 84.0)
var _speed := _label("", 20)


## The player is the first of `entrants`.
func _init(entrants: Array[Entrant], colours: Array[Color]) -> void:
	_entrants = entrants
	diagram = Diagram.new(entrants[0].car)
	var dials := VBoxContainer.new()
	for row: Control in [diagram, _label("Engine", 13), _own_engine, _speed]:
		dials.add_child(row)
	_add_panel(dials, Control.PRESET_BOTTOM_RIGHT)
	var board := VBoxContainer.new()
	board.add_theme_constant_override("separation", 0)
	for i in entrants.size():
		_engines.append(_bar(colours[i].lightened(0.15), 48.0))
		var row := HBoxContainer.new()
		row.add_child(_engines[i])
		row.add_child(_label(entrants[i].title, 13))
		board.add_child(row)
	_add_panel(board, Control.PRESET_TOP_RIGHT)
	_add_panel(_label(HELP, 13), Control.PRESET_BOTTOM_LEFT)
	banner.horizontal_alignment = HORIZONTAL_ALIGNMENT_CENTER
	banner.add_theme_font_size_override("font_size", 38)
	banner.add_theme_constant_override("outline_size", 10)
	banner.add_theme_color_override("font_outline_color", Color.BLACK)
	banner.set_anchors_and_offsets_preset(Control.PRESET_TOP_WIDE, Control.PRESET_MODE_MINSIZE, 70)
	add_child(banner)


func _process(_delta: float) -> void:
	_speed.text = "%d km/h" % roundi(_entrants[0].car.linear_velocity.length() * 3.6)
	_own_engine.value = _entrants[0].engine
	for i in _entrants.size():
		_engines[i].value = _entrants[i].engine
		_engines[i].get_parent_control().modulate = OUT if _entrants[i].fate else Color.WHITE


func _add_panel(content: Control, corner: Control.LayoutPreset) -> void:
	var backing := StyleBoxFlat.new()
	backing.bg_color = Color(0.0, 0.0, 0.0, 0.55)
	backing.set_content_margin_all(10.0)
	backing.set_corner_radius_all(6)
	var panel := PanelContainer.new()
	panel.add_theme_stylebox_override("panel", backing)
	panel.set_anchors_and_offsets_preset(corner, Control.PRESET_MODE_MINSIZE, 12)
	if panel.anchor_left == 1.0:
		panel.grow_horizontal = Control.GROW_DIRECTION_BEGIN
	if panel.anchor_top == 1.0:
		panel.grow_vertical = Control.GROW_DIRECTION_BEGIN
	panel.add_child(content)
	add_child(panel)


static func _label(text: String, font_size: int) -> Label:
	var label := Label.new()
	label.text = text
	label.horizontal_alignment = HORIZONTAL_ALIGNMENT_CENTER
	label.add_theme_font_size_override("font_size", font_size)
	return label


static func _bar(colour: Color, width: float) -> ProgressBar:
	var bar := ProgressBar.new()
	bar.max_value = 1.0
	bar.show_percentage = false
	bar.custom_minimum_size = Vector2(width, 9.0)
	bar.size_flags_vertical = Control.SIZE_SHRINK_CENTER
	for part: String in ["fill", "background"]:
		var box := StyleBoxFlat.new()
		box.bg_color = colour if part == "fill" else Color(1.0, 1.0, 1.0, 0.15)
		bar.add_theme_stylebox_override(part, box)
	return bar
