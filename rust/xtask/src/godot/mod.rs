//! Finding Godot and starting it.

mod find;
pub mod log;
mod release;
pub mod screen;

use std::env::consts::ARCH;
use std::fs;
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Result, ensure};

use crate::process;
use crate::workspace::variable;

const IMPORT_LIMIT: Duration = Duration::from_secs(300);
/// The variable that says where the editor keeps its settings.
const SETTINGS_HOME: &str = if cfg!(windows) {
    "APPDATA"
} else if cfg!(target_os = "macos") {
    "HOME"
} else {
    "XDG_CONFIG_HOME"
};

pub struct Godot {
    program: PathBuf,
}

impl Godot {
    pub fn command(&self, project: &Path) -> Command {
        let mut command = Command::new(&self.program);
        command
            .env("GODOT_SILENCE_ROOT_WARNING", "1")
            // Under RUST_BACKTRACE a debug library would take a backtrace at every borrow of a node.
            // Panics still get theirs.
            .env("RUST_LIB_BACKTRACE", "0")
            // For tests that start more Godots. The program may be a script that sets up the real one.
            .env("GODOT", &self.program)
            .arg("--path")
            .arg(project);
        command
    }

    /// The editor, with settings of its own: the user's neither sway it nor are changed by it.
    pub fn editor(&self, project: &Path) -> Result<Command> {
        let home = project.join(".godot/home");
        fs::create_dir_all(&home)?;
        let mut command = self.command(project);
        command.env(SETTINGS_HOME, home).arg("--editor");
        Ok(command)
    }

    /// Its debug and release export templates for Linux: those in the folder `$GODOT_TEMPLATES`, or
    /// else Debian's, whether installed or unpacked by tools/debian-godot.
    pub fn templates(&self) -> Option<[PathBuf; 2]> {
        let kinds = ["debug", "release"];
        if let Some(folder) = variable("GODOT_TEMPLATES") {
            let (folder, cpu) = (
                path::absolute(folder).ok()?,
                ARCH.replace("aarch64", "arm64"),
            );
            return Some(kinds.map(|kind| folder.join(format!("linux_{kind}.{cpu}"))));
        }
        let in_folder = |at| kinds.map(|kind| format!("{at}godot-template-{kind}"));
        // Beside the program, or where tools/debian-godot unpacks packages, seen from its launcher.
        let each = ["", "../root/usr/bin/"].map(in_folder).into_iter();
        each.map(|names| names.map(|name| self.program.with_file_name(name)))
            .find(|templates| templates.iter().all(|template| template.is_file()))
    }

    /// The editor shows no extension's help in the run that first caches its own, so this makes
    /// sure that there has been such a run.
    pub fn cache_help(&self) -> Result<()> {
        let project = tempfile::tempdir()?;
        fs::write(project.path().join("project.godot"), "")?;
        self.import(project.path()).map(drop)
    }

    /// Imports a project as the editor does on opening it. Returns its errors and warnings.
    pub fn import(&self, project: &Path) -> Result<String> {
        let mut command = self.command(project);
        command.args(["--headless", "--import"]);
        let (ending, output) = process::capture(command, IMPORT_LIMIT)?;
        ensure!(
            ending.success(),
            "while importing {}, Godot {ending}:\n{output}",
            project.display()
        );
        Ok(log::complaints(&output))
    }
}
