//! `cargo xtask pictures`: remakes docs/images.

mod editor;

use std::fs;
use std::path::Path;
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};

use crate::godot::Godot;
use crate::godot::screen::{self, Screen};
use crate::project::Project;
use crate::workspace::Workspace;
use crate::{build, demo, files};

/// Each script here makes some of the pictures, on the proving ground's stage.
const SHOOTS: &str = "tools/pictures/shoots";
/// The shoot that runs inside the editor.
const EDITOR: &str = "editor";

/// Runs the shoots that are named, or else all of them.
pub fn run(workspace: &Workspace, asked: &[String]) -> Result<()> {
    let all = shoots(workspace)?;
    for name in asked {
        ensure!(
            all.contains(name),
            "no shoot is called {name}. Choose from: {}",
            all.join(", ")
        );
    }
    let why_not = || format!("cannot take pictures: {}", screen::HOW_TO_GET_ONE);
    let screen = Screen::open()?.with_context(why_not)?;
    let godot = Godot::find(workspace)?;
    build::run(workspace, false)?;
    let mut project = Project::of_demo(workspace, "pictures")?;
    project.add(&workspace.root.join("tools/pictures"), "tools/pictures")?;
    project.leave_out("tools/pictures/editor");
    let complaints = project.prepare(&godot)?;
    ensure!(complaints.is_empty(), "{complaints}");

    let (images, start) = (workspace.root.join("docs/images"), SystemTime::now());
    for name in if asked.is_empty() { &all } else { asked } {
        println!("== {name}");
        if name == EDITOR {
            editor::take(workspace, &godot, &screen)?;
            continue;
        }
        let mut command = godot.command(&project.folder);
        screen.attach(&mut command);
        command.args(demo::renderer_for(name));
        command
            .env("GALLIVM_PERF", "nopt")
            .env("CRUSHFORM_IMAGES", &images)
            .args([
                "--fixed-fps",
                "60",
                "--script",
                "res://tools/pictures/run.gd",
            ])
            .args(["--", name]);
        demo::watch(command).with_context(|| format!("the shoot {name} failed"))?;
    }
    if asked.is_empty() {
        ensure_remade(&images, start)?;
    }
    Ok(())
}

fn shoots(workspace: &Workspace) -> Result<Vec<String>> {
    let mut scripts = files::list(&workspace.root.join(SHOOTS))?;
    scripts.retain(|file| files::is_script(file));
    let names = scripts.iter().map(|file| file.with_extension(""));
    let names = names.map(|name| name.display().to_string());
    Ok(names.chain([EDITOR.into()]).collect())
}

fn ensure_remade(images: &Path, since: SystemTime) -> Result<()> {
    let mut stale = Vec::new();
    for file in files::list(images)? {
        if fs::metadata(images.join(&file))?.modified()? < since {
            stale.push(file.display().to_string());
        }
    }
    ensure!(
        stale.is_empty(),
        "no shoot makes {}. Add one to {SHOOTS}, or delete the picture",
        stale.join(", ")
    );
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn a_picture_that_no_shoot_made_is_named() {
        let folder = tempfile::tempdir().unwrap();
        let start = SystemTime::now() - Duration::from_secs(60);
        let [_, old] =
            ["new.jpg", "old.jpg"].map(|name| fs::File::create(folder.path().join(name)).unwrap());
        ensure_remade(folder.path(), start).unwrap();
        old.set_modified(start - Duration::from_secs(60)).unwrap();
        let error = ensure_remade(folder.path(), start).unwrap_err();
        assert!(error.to_string().starts_with("no shoot makes old.jpg."));
    }
}
