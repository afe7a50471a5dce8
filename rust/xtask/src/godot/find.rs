//! Which Godot to use.

use std::env;
use std::env::consts::{ARCH, OS};
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use super::Godot;
use super::release::{self, Release};
use crate::process;
use crate::workspace::{Workspace, variable};

const OLDEST: (u32, u32) = (4, 5);
const NAMES: [&str; 3] = ["godot", "godot4", "Godot"];

impl Godot {
    pub fn find(workspace: &Workspace) -> Result<Self> {
        let program = match installed(variable("GODOT"), env::var_os("PATH"))? {
            Some(program) => program,
            None => fetched(workspace)
                .context("cannot fetch Godot: install it, and name it in $GODOT")?,
        };
        Ok(Self { program })
    }
}

/// The Godot that `$GODOT` names, which must be usable, or else the first usable one on the path.
fn installed(named: Option<OsString>, path: Option<OsString>) -> Result<Option<PathBuf>> {
    let here = env::current_dir()?;
    if let Some(name) = named {
        let context = || format!("$GODOT is {}", name.display());
        let program = which::which_in(&name, path, here).with_context(context)?;
        return usable(program).with_context(context).map(Some);
    }
    let candidates = NAMES
        .iter()
        .filter_map(|name| which::which_in_all(name, path.as_ref(), &here).ok());
    Ok(candidates
        .flatten()
        .find_map(|program| usable(program).ok()))
}

fn fetched(workspace: &Workspace) -> Result<PathBuf> {
    if is_debian(&fs::read_to_string("/etc/os-release").unwrap_or_default()) {
        return usable(from_debian(&workspace.root.join("tools/debian-godot"))?);
    }
    let cache = dirs::cache_dir()
        .context("this user has no cache folder")?
        .join("crushform");
    usable(Release::for_platform(OS, ARCH)?.fetch(&release::agent(), release::ADDRESS, &cache)?)
}

/// Debian itself: its derivatives have no Debian archive among their sources.
fn is_debian(os_release: &str) -> bool {
    os_release
        .lines()
        .any(|line| line.replace('"', "") == "ID=debian")
}

fn from_debian(script: &Path) -> Result<PathBuf> {
    let output = Command::new("bash")
        .arg(script)
        .stderr(Stdio::inherit())
        .output()?;
    ensure!(output.status.success(), "{} failed", script.display());
    Ok(String::from_utf8(output.stdout)?.trim_end().into())
}

fn usable(program: PathBuf) -> Result<PathBuf> {
    let mut command = Command::new(&program);
    command.args(["--headless", "--version"]);
    let (ending, output) = process::capture(command, Duration::from_secs(30))?;
    let version = output.lines().find_map(|line| {
        let mut parts = line.split('.').map(str::parse::<u32>);
        Some((parts.next()?.ok()?, parts.next()?.ok()?))
    });
    let Some(version @ (major, minor)) = version else {
        bail!(
            "`{} --version` {ending} and gave no version of Godot:\n{output}",
            program.display()
        );
    };
    ensure!(
        version >= OLDEST,
        "{} is Godot {major}.{minor}, and Crushform needs {}.{} or later",
        program.display(),
        OLDEST.0,
        OLDEST.1
    );
    Ok(program)
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    /// Makes a `godot` that prints this version. Another process writes it, because a file that
    /// any thread's fork still holds open cannot be run.
    fn fake(version: &str) -> tempfile::TempDir {
        let folder = tempfile::tempdir().unwrap();
        let write = r#"printf '#!/bin/sh\necho %s\n' "$0" >godot && chmod +x godot"#;
        process::run(
            Command::new("sh")
                .args(["-c", write, version])
                .current_dir(&folder),
        )
        .unwrap();
        folder
    }

    fn godot(folder: &tempfile::TempDir) -> PathBuf {
        folder.path().join("godot")
    }

    #[test]
    fn the_variable_comes_before_the_path() {
        let (named, on_path) = (fake("4.5.stable"), fake("4.6.3.stable"));
        let found = installed(Some(godot(&named).into()), Some(on_path.path().into()));
        assert_eq!(found.unwrap(), Some(godot(&named)));
    }

    #[test]
    fn a_bad_variable_is_an_error_even_with_a_godot_on_the_path() {
        let (old, other, on_path) = (fake("4.4.1.stable"), fake("hello"), fake("4.6.3.stable"));
        for (named, cause) in [
            (godot(&old), "is Godot 4.4, and Crushform needs 4.5"),
            (godot(&other), "gave no version"),
            (old.path().join("missing"), "$GODOT is"),
        ] {
            let error = installed(Some(named.into()), Some(on_path.path().into())).unwrap_err();
            assert!(format!("{error:#}").contains(cause), "{error:#}");
        }
    }

    #[test]
    fn old_versions_on_the_path_are_passed_over() {
        let (old, new) = (fake("3.6.stable"), fake("4.10.beta1"));
        let path = env::join_paths([old.path(), new.path()]).ok();
        assert_eq!(installed(None, path).unwrap(), Some(godot(&new)));
        assert_eq!(installed(None, Some(old.path().into())).unwrap(), None);
    }

    #[test]
    fn ubuntu_is_not_debian() {
        assert!(is_debian("VERSION_ID=\"12\"\nID=debian\n"));
        assert!(!is_debian("ID=ubuntu\nID_LIKE=debian\n"));
    }
}
