extends CanvasLayer
## The lab's display: the choice of a test, the plot, and our figures beside the real ones.

signal asked(kind: String, kmh: float)

const CrashSetup := preload("../crashes/crash_setup.gd")
const Figures := preload("figures.gd")
const Plot := preload("plot.gd")
const RealTest := preload("real_test.gd")
const Recorder := preload("recorder.gd")

## In km/h.
const SLOWEST := 5.0
const FASTEST := 200.0
const HELP := "Q E look round    L yard"

var controls := VBoxContainer.new()
var test := OptionButton.new()
var speed := HSlider.new()
var slow_motion := CheckBox.new()
var start := Button.new()
var real_tests := GridContainer.new()
var plot := Plot.new()
var table := GridContainer.new()

var _heading := _label("", 24)
var _speed_text := _label("", 16)
var _real: RealTest
## The slider has whole numbers, and a real test's speed does not.
var _kmh := SLOWEST


func _init() -> void:
	_add_controls()
	plot.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	plot.custom_minimum_size.y = 190.0
	table.columns = 3
	table.add_theme_constant_override("h_separation", 20)
	table.add_theme_constant_override("v_separation", 2)
	for cell in 3 * (Figures.TITLES.size() + 1):
		var label := _label("", 20)
		label.modulate = [Color.WHITE, Plot.OURS, Plot.REAL][cell % 3]
		label.custom_minimum_size.x = [0.0, 100.0, 140.0][cell % 3]
		table.add_child(label)
	var row := HBoxContainer.new()
	row.add_theme_constant_override("separation", 18)
	for part: Control in [controls, plot, table]:
		row.add_child(part)
	var bottom := _add_panel(row)
	bottom.set_anchors_and_offsets_preset(Control.PRESET_BOTTOM_WIDE)
	bottom.grow_vertical = Control.GROW_DIRECTION_BEGIN
	_add_panel(_heading).position = Vector2(12.0, 12.0)


func _ready() -> void:
	start.grab_focus()


func _process(_delta: float) -> void:
	plot.queue_redraw()
	var cells := rows()
	for cell in table.get_child_count():
		var label: Label = table.get_child(cell)
		label.text = cells[floori(cell / 3.0)][cell % 3]


## `real` is the real test that is most like it, or null.
func show_test(kind: String, kmh: float, mass: float, real: RealTest) -> void:
	test.select(CrashSetup.USUAL_SPEEDS.keys().find(kind))
	speed.value = kmh
	_choose_speed(kmh)
	_real = real
	plot.recorder = null
	plot.real = real.figures if real and real.is_repeated_at(kmh) else null
	_heading.text = "%s at %.1f km/h, %.0f kg" % [kind.capitalize(), kmh, mass]
	if plot.real:
		_heading.text += ", as in NHTSA test %d" % real.number
	_heading.get_parent_control().reset_size()


func heading() -> String:
	return _heading.text


## The table's text: a title, our figure, and the real one.
func rows() -> Array[PackedStringArray]:
	var ours := (plot.recorder.figures if plot.recorder else Figures.new()).texts()
	var real := (_real.figures if _real else Figures.new()).texts()
	var real_title := "Real, %.1f km/h" % _real.kmh if _real else "No real test"
	var all: Array[PackedStringArray] = [PackedStringArray(["", "Crushform", real_title])]
	for i in Figures.TITLES.size():
		all.append(PackedStringArray([Figures.TITLES[i], ours[i], real[i]]))
	return all


func _add_controls() -> void:
	for kind in CrashSetup.USUAL_SPEEDS:
		test.add_item(kind.capitalize())
	test.item_selected.connect(_on_test_selected)
	speed.min_value = SLOWEST
	speed.max_value = FASTEST
	speed.custom_minimum_size.x = 190.0
	speed.size_flags_vertical = Control.SIZE_SHRINK_CENTER
	speed.value_changed.connect(_choose_speed)
	_speed_text.custom_minimum_size.x = 88.0
	slow_motion.text = "Slow motion"
	slow_motion.button_pressed = true
	start.text = "Crash"
	start.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	start.pressed.connect(_on_start_pressed)
	real_tests.columns = 2
	for index in RealTest.ROWS.size():
		var real := RealTest.new(index)
		var button := Button.new()
		button.text = "%s, %.1f" % [real.kind.capitalize(), real.kmh]
		button.tooltip_text = "Repeat NHTSA test %d" % real.number
		button.size_flags_horizontal = Control.SIZE_EXPAND_FILL
		button.pressed.connect(asked.emit.bind(real.kind, real.kmh))
		real_tests.add_child(button)
	for line: Array in [[test], [speed, _speed_text], [slow_motion, start], [real_tests]]:
		var row := HBoxContainer.new()
		for part: Control in line:
			row.add_child(part)
		controls.add_child(row)
	test.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	real_tests.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	controls.add_child(_label(HELP, 14))


func _choose_speed(kmh: float) -> void:
	_kmh = kmh
	_speed_text.text = "%.1f km/h" % kmh


func _on_test_selected(index: int) -> void:
	var kind: String = CrashSetup.USUAL_SPEEDS.keys()[index]
	asked.emit(kind, CrashSetup.USUAL_SPEEDS[kind])


func _on_start_pressed() -> void:
	asked.emit(CrashSetup.USUAL_SPEEDS.keys()[test.selected], _kmh)


func _add_panel(contents: Control) -> Control:
	var backing := StyleBoxFlat.new()
	backing.bg_color = Color(0.19, 0.21, 0.25)
	backing.set_content_margin_all(10.0)
	var panel := PanelContainer.new()
	panel.add_theme_stylebox_override("panel", backing)
	panel.add_child(contents)
	add_child(panel)
	return panel


static func _label(text: String, font_size: int) -> Label:
	var label := Label.new()
	label.text = text
	label.add_theme_font_size_override("font_size", font_size)
	return label
