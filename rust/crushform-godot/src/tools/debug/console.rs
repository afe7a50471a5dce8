//! The node that takes debug commands as typed text.

use crushform_core::debug::{LONGEST_LINE, Prompt};
use godot::classes::node::{InternalMode, ProcessMode};
use godot::classes::{CanvasLayer, Engine, ICanvasLayer, InputEvent, InputEventKey};
use godot::global::Key;
use godot::prelude::*;

use super::commands;
use super::panel::{self, Panel};
use super::scene::is_available;

/// Above any layer of a game's own.
const TOP_LAYER: i32 = 128;

/// An in-game console for the debug commands of [Crushform].
///
/// Add it to any scene, and press the key to the left of 1. It works while the game is paused, and
/// it never opens in a release export.
#[derive(GodotClass)]
#[class(base = CanvasLayer)]
pub struct CrushformConsole {
    /// The physical key that opens and closes the console. Set it to `KEY_NONE` to open the console
    /// only from a script.
    #[export]
    toggle_key: Key,
    /// If `true`, the console is visible and receives the keyboard input. [Input] still reports the
    /// keys that are typed, so check this property before you poll them.
    #[var(set)]
    open: bool,
    /// Made when it is first needed.
    panel: Option<Panel>,
    prompt: Prompt,
    base: Base<CanvasLayer>,
}

#[godot_api]
impl ICanvasLayer for CrushformConsole {
    fn init(base: Base<CanvasLayer>) -> Self {
        let mut node = base.to_init_gd();
        node.set_layer(TOP_LAYER);
        node.set_process_mode(ProcessMode::ALWAYS);
        Self {
            toggle_key: Key::QUOTELEFT,
            open: false,
            panel: None,
            prompt: Prompt::default(),
            base,
        }
    }

    fn input(&mut self, event: Gd<InputEvent>) {
        let key = event.try_cast::<InputEventKey>().ok();
        if key.is_some_and(|key| key.is_pressed() && is_available() && self.take_key(&key))
            && let Some(mut viewport) = self.base().get_viewport()
        {
            viewport.set_input_as_handled();
        }
    }
}

#[godot_api]
impl CrushformConsole {
    /// Runs [param text] as if it had been typed, and shows the reply.
    #[func(gd_self)]
    fn submit(mut this: Gd<Self>, text: GString) {
        let text = text.to_string();
        let Some(mut panel) = this.bind_mut().panel() else {
            return;
        };
        panel.set_line("");
        if text.trim().is_empty() {
            return;
        }
        let shown: String = text.chars().take(LONGEST_LINE).collect();
        this.bind_mut().prompt.remember(shown.trim());
        panel.write(&format!("> {}", shown.trim()), panel::TYPED);
        // Unborrowed, because a command raises signals whose handlers may use or free the console.
        let reply = commands::run(&text);
        match reply {
            _ if !this.is_instance_valid() => {}
            Ok(reply) => panel.write(&reply, panel::REPLY),
            Err(fault) => panel.write(&fault, panel::FAULT),
        }
    }

    #[func]
    fn set_open(&mut self, open: bool) {
        let is_needed = open || self.panel.is_some();
        let Some(mut panel) = is_needed.then(|| self.panel()).flatten() else {
            return;
        };
        self.open = open;
        // A change of focus reaches the game's own handlers.
        let _unborrowed = self.base_mut();
        panel.root.set_visible(open);
        if open && panel.line.is_inside_tree() {
            panel.line.grab_focus();
            panel.line.edit();
        }
    }
}

impl CrushformConsole {
    fn panel(&mut self) -> Option<Panel> {
        if self.panel.is_none() && is_available() && !Engine::singleton().is_editor_hint() {
            let panel = Panel::new();
            let this = self.to_gd();
            let submitted = panel.line.signals().text_submitted();
            submitted.connect(move |text| Self::submit(this.clone(), text));
            self.base_mut()
                .add_child_ex(&panel.root)
                .internal(InternalMode::BACK)
                .done();
            self.panel = Some(panel);
        }
        self.panel.clone()
    }

    /// Returns whether the key was the console's.
    fn take_key(&mut self, key: &Gd<InputEventKey>) -> bool {
        if self.toggle_key != Key::NONE && key.get_physical_keycode() == self.toggle_key {
            if !key.is_echo() {
                self.set_open(!self.open);
            }
            return true;
        }
        let Some(mut panel) = self.panel.clone().filter(|_| self.open) else {
            return false;
        };
        let line = panel.line.get_text().to_string();
        match key.get_keycode() {
            Key::ESCAPE => self.set_open(false),
            Key::UP => panel.set_line(&self.prompt.older(&line)),
            Key::DOWN => panel.set_line(&self.prompt.newer(&line)),
            Key::TAB => panel.set_line(&self.prompt.complete(&line)),
            _ => {
                // Typing goes to the line again after a click elsewhere. Copying from the log does not.
                if key.get_unicode() != 0 && !key.is_command_or_control_pressed() {
                    self.set_open(true);
                }
                return false;
            }
        }
        true
    }
}
