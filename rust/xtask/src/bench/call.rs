//! The `apply_impact` call alone, with this library and with an earlier release's in turn.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};

use super::row::Row;
use crate::godot::Godot;
use crate::package::Library;
use crate::project::Project;
use crate::{files, process};

const LIMIT: Duration = Duration::from_secs(120);
const ROUNDS: usize = 3;
/// How many times as fast as the first release the call is to be.
const SPEED_UP: f64 = 2.5;

/// `libraries` are ours and the earlier one.
pub fn race(godot: &Godot, project: &Project, model: &Path, libraries: [&Path; 2]) -> Result<Row> {
    let place = project.folder.join("addons/crushform/bin");
    let place = place.join(Library::host()?.name());
    let mut fastest = [f64::INFINITY; 2];
    // Ours comes last, and so stays in the project.
    for side in [1, 0].repeat(ROUNDS) {
        files::copy(libraries[side], &place)?;
        let mut command = godot.command(&project.folder);
        command.args(["--headless", "--fixed-fps", "60", "--script"]);
        command.args(["res://benchmarks/call.gd", "--"]).arg(model);
        let mut output = String::new();
        process::watch(command, LIMIT, |line| {
            output.extend([line, "\n"]);
            None
        })?;
        let time = (output.lines()).find_map(|line| line.strip_prefix("TIME\t")?.parse().ok());
        let failure = || format!("{} was not timed:\n{output}", libraries[side].display());
        fastest[side] = fastest[side].min(time.with_context(failure)?);
    }
    let label = "The apply_impact call alone : the earlier library";
    Ok(Row::of_times(label, fastest, 1.0 / SPEED_UP))
}
