//! The console's controls. Text reaches them as plain text only.

use crushform_core::debug::{LONGEST_LINE, help};
use godot::builtin::Side;
use godot::classes::control::{FocusMode, GrowDirection, LayoutPreset, MouseFilter, SizeFlags};
use godot::classes::node::AutoTranslateMode;
use godot::classes::text_server::AutowrapMode;
use godot::classes::{
    Control, Label, LineEdit, PanelContainer, RichTextLabel, StyleBoxFlat, VBoxContainer,
};
use godot::prelude::*;

/// The share of the screen's height that the console covers. The aim's cross stays in view.
const HEIGHT: f32 = 0.36;
const FONT_SIZE: i32 = 15;
const MOST_PARAGRAPHS: i32 = 300;

pub const TYPED: Color = Color::from_rgb(0.55, 0.78, 1.0);
pub const REPLY: Color = Color::from_rgb(0.92, 0.92, 0.92);
pub const FAULT: Color = Color::from_rgb(1.0, 0.52, 0.45);
const HINT: Color = Color::from_rgb(0.66, 0.68, 0.72);

#[derive(Clone)]
pub struct Panel {
    pub root: Gd<Control>,
    pub line: Gd<LineEdit>,
    log: Gd<RichTextLabel>,
    hint: Gd<Label>,
}

impl Panel {
    /// It is hidden, and its log lists the commands.
    pub fn new() -> Self {
        let mut log = RichTextLabel::new_alloc();
        log.set_v_size_flags(SizeFlags::EXPAND_FILL);
        log.set_scroll_follow(true);
        log.set_selection_enabled(true);
        log.add_theme_font_size_override("normal_font_size", FONT_SIZE);

        let mut line = LineEdit::new_alloc();
        // One more than is read, so that an overlong paste is refused and not run cut short.
        line.set_max_length(LONGEST_LINE as i32 + 1);
        line.set_keep_editing_on_text_submit(true);
        line.set_placeholder(
            "Tab completes a command. Up and Down recall earlier ones. Esc closes.",
        );
        line.add_theme_font_size_override("font_size", FONT_SIZE);

        let mut hint = Label::new_alloc();
        hint.set_autowrap_mode(AutowrapMode::OFF);
        hint.set_clip_text(true);
        hint.add_theme_color_override("font_color", HINT);
        hint.add_theme_font_size_override("font_size", FONT_SIZE);
        hint.hide();

        let mut column = VBoxContainer::new_alloc();
        column.add_child(&log);
        column.add_child(&hint);
        column.add_child(&line);

        let mut root = Control::new_alloc();
        root.set_anchors_preset(LayoutPreset::FULL_RECT);
        root.set_mouse_filter(MouseFilter::IGNORE);
        root.set_focus_mode(FocusMode::NONE);
        root.set_auto_translate_mode(AutoTranslateMode::DISABLED);
        root.add_child(&backing(&column));
        root.add_child(&cross());
        root.hide();
        let mut panel = Self {
            root,
            line,
            log,
            hint,
        };
        panel.write(&help("").join("\n"), REPLY);
        let (mut hinting, changed) = (panel.clone(), panel.line.signals().text_changed());
        changed.connect(move |text| hinting.hint_at(&text.to_string()));
        panel
    }

    pub fn write(&mut self, text: &str, colour: Color) {
        for paragraph in text.lines() {
            if self.log.get_paragraph_count() > MOST_PARAGRAPHS {
                self.log.remove_paragraph(0);
            }
            if self.log.get_total_character_count() > 0 {
                self.log.newline();
            }
            self.log.push_color(colour);
            self.log.add_text(paragraph);
            self.log.pop();
        }
    }

    pub fn set_line(&mut self, text: &str) {
        self.line.set_text(text);
        self.line.set_caret_column(text.chars().count() as i32);
        self.hint_at(text);
    }

    /// Lists the commands that `text` could become.
    fn hint_at(&mut self, text: &str) {
        let rows = help(text);
        self.hint.set_text(&rows.join("\n"));
        self.hint
            .set_visible(!text.trim().is_empty() && !rows.is_empty());
    }
}

fn backing(content: &Gd<VBoxContainer>) -> Gd<PanelContainer> {
    let mut style = StyleBoxFlat::new_gd();
    style.set_bg_color(Color::from_rgba(0.05, 0.06, 0.08, 0.88));
    style.set_content_margin_all(10.0);
    let mut backing = PanelContainer::new_alloc();
    backing.add_theme_stylebox_override("panel", &style);
    backing.set_anchor(Side::RIGHT, 1.0);
    backing.set_anchor(Side::BOTTOM, HEIGHT);
    backing.add_child(content);
    backing
}

/// Marks where `Crushform.DebugImpact` lands.
fn cross() -> Gd<Label> {
    let mut cross = Label::new_alloc();
    cross.set_text("+");
    cross.add_theme_font_size_override("font_size", 28);
    cross.add_theme_constant_override("outline_size", 5);
    cross.add_theme_color_override("font_outline_color", Color::BLACK);
    cross.set_anchors_preset(LayoutPreset::CENTER);
    cross.set_h_grow_direction(GrowDirection::BOTH);
    cross.set_v_grow_direction(GrowDirection::BOTH);
    cross
}
