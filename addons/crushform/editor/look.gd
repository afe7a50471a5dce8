@tool
extends RefCounted
## The editor's theme and scale, for controls and drawings that are made in code.


static func icon(name: StringName) -> Texture2D:
	return EditorInterface.get_editor_theme().get_icon(name, &"EditorIcons")


static func colour(name: StringName) -> Color:
	return EditorInterface.get_editor_theme().get_color(name, &"Editor")


static func font(name: StringName = &"main") -> Font:
	return EditorInterface.get_editor_theme().get_font(name, &"EditorFonts")


static func font_size() -> int:
	return EditorInterface.get_editor_theme().get_font_size(&"main_size", &"EditorFonts")


## Returns a length in pixels, multiplied by the editor's scale.
static func scaled(pixels: float) -> int:
	return roundi(pixels * EditorInterface.get_editor_scale())


static func panel(fill: Color, margin: float) -> StyleBoxFlat:
	var box := StyleBoxFlat.new()
	box.bg_color = fill
	box.set_content_margin_all(scaled(margin))
	var settings := EditorInterface.get_editor_settings()
	box.set_corner_radius_all(scaled(settings.get_setting("interface/theme/corner_radius")))
	return box


## Returns a button in the style of the Inspector's own, such as Add Metadata.
static func action(text: String, icon_name: StringName, tooltip: String) -> Button:
	var button := Button.new()
	button.text = text
	button.icon = icon(icon_name)
	button.tooltip_text = tooltip
	button.theme_type_variation = &"InspectorActionButton"
	button.size_flags_horizontal = Control.SIZE_SHRINK_CENTER
	return button


## Returns a label that wraps. It may show the user's own text, so it is never translated.
static func note(colour_name: StringName) -> Label:
	var label := Label.new()
	label.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	label.custom_minimum_size.x = scaled(100)
	label.auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED
	label.add_theme_color_override(&"font_color", colour(colour_name))
	return label
