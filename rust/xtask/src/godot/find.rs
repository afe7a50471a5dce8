//! Which Godot to use.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::Godot;
use crate::process;
use crate::workspace::{Workspace, variable};

const OLDEST: (u32, u32) = (4, 5);

impl Godot {
    pub fn find(workspace: &Workspace) -> Result<Self> {
        let program = match variable("GODOT") {
            Some(name) => which::which(&name).with_context(|| format!("$GODOT is {name:?}"))?,
            None => from_debian(workspace)?,
        };
        check_version(&program)?;
        Ok(Self { program })
    }
}

fn from_debian(workspace: &Workspace) -> Result<PathBuf> {
    let output = Command::new(workspace.root.join("tools/debian-godot"))
        .stderr(Stdio::inherit())
        .output()?;
    ensure!(output.status.success(), "cannot unpack Debian's Godot");
    Ok(String::from_utf8(output.stdout)?.trim_end().into())
}

fn check_version(program: &Path) -> Result<()> {
    let mut command = Command::new(program);
    command.args(["--headless", "--version"]);
    let (_, output) = process::capture(command, Duration::from_secs(30))?;
    let version = output.lines().find_map(|line| {
        let mut parts = line.split('.').map(str::parse::<u32>);
        Some((parts.next()?.ok()?, parts.next()?.ok()?))
    });
    ensure!(
        version >= Some(OLDEST),
        "{} is not Godot 4.5 or later",
        program.display()
    );
    Ok(())
}
