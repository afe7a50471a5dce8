//! `cargo xtask pictures`: remakes the manual's pictures.

mod editor;

use anyhow::{Context, Result};

use crate::build;
use crate::godot::Godot;
use crate::godot::screen::{self, Screen};
use crate::workspace::Workspace;

pub fn run(workspace: &Workspace) -> Result<()> {
    let why_not = || format!("cannot take pictures: {}", screen::HOW_TO_GET_ONE);
    let screen = Screen::open()?.with_context(why_not)?;
    let godot = Godot::find(workspace)?;
    build::run(workspace, false)?;
    editor::take(workspace, &godot, &screen)
}
