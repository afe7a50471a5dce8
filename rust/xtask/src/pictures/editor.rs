//! The pictures of the zone editor, which tools/pictures/editor takes from inside it.

use std::time::Duration;

use anyhow::Result;

use crate::godot::screen::Screen;
use crate::godot::{Godot, log};
use crate::project::Project;
use crate::workspace::Workspace;

const FOLDER: &str = "tools/pictures/editor";
const LIMIT: Duration = Duration::from_secs(600);

pub fn take(workspace: &Workspace, godot: &Godot, screen: &Screen) -> Result<()> {
    let mut project = Project::of_addon(workspace, "editor_pictures")?;
    project.add(&workspace.demo(), "")?;
    project.add(&workspace.root.join(FOLDER), FOLDER)?;
    project.prepare_for_editor(FOLDER)?;

    let mut scene = godot.command(&project.folder);
    let script = format!("res://{FOLDER}/make_scene.gd");
    scene.args(["--headless", "--script", &script]);
    log::run_cleanly(scene, LIMIT)?;

    let mut editor = godot.editor(&project.folder)?;
    screen.attach(&mut editor);
    editor
        .env("GALLIVM_PERF", "nopt")
        .args(["--rendering-method", "gl_compatibility", "--single-window"])
        .arg("--")
        .arg(workspace.root.join("docs/images"));
    log::run_cleanly(editor, LIMIT)?;
    project.return_uids()
}
