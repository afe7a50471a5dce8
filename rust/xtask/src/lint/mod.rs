//! `cargo xtask lint`: every check runs, whichever fail.

mod imports;
mod oldest_api;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::Args;

use crate::godot::{Godot, log};
use crate::project::Project;
use crate::workspace::Workspace;
use crate::{build, files, process};

/// Godot spares addons its warnings unless told not to: by `exclude_addons` in 4.5, and by
/// `directory_rules` since.
const STRICT_TYPES: &str = "[debug]
gdscript/warnings/untyped_declaration=2
gdscript/warnings/exclude_addons=false
gdscript/warnings/directory_rules={}
";
/// Holds the checker, and scripts that it must reject. It lies under `addons`, where a check is
/// the likeliest to be off.
const TYPE_CHECK: &str = "addons/type_check";
const MUST_REJECT: [(&str, &str); 3] = [
    ("unused.gd", "is declared but never used"),
    ("untyped.gd", "has no static type"),
    ("mistyped.gd", "Cannot assign a value of type"),
];

type Check = fn(&Workspace) -> Result<()>;

const CHECKS: [(&str, Check); 7] = [
    ("rustfmt", |workspace| {
        process::run(workspace.cargo().args(["fmt", "--all", "--check"]))
    }),
    ("imports", imports::check),
    ("clippy", clippy),
    ("gdlint", |workspace| gdtoolkit(workspace, "gdlint", &[])),
    ("gdformat", |workspace| {
        gdtoolkit(workspace, "gdformat", &["--check"])
    }),
    ("gdscript-types", check_types),
    ("oldest-godot", oldest_api::check),
];

#[derive(Args)]
pub struct Options {
    /// Run only these checks
    #[arg(long, value_name = "CHECK", value_delimiter = ',', value_parser = CHECKS.map(|check| check.0))]
    only: Vec<String>,
}

pub fn run(workspace: &Workspace, options: &Options) -> Result<()> {
    let mut failed = Vec::new();
    for (name, check) in CHECKS {
        if !options.only.is_empty() && !options.only.iter().any(|only| only == name) {
            continue;
        }
        println!("== {name}");
        if let Err(error) = check(workspace) {
            println!("{error:#}");
            failed.push(name);
        }
    }
    ensure!(failed.is_empty(), "failed: {}", failed.join(", "));
    println!("All checks passed");
    Ok(())
}

fn clippy(workspace: &Workspace) -> Result<()> {
    process::run(workspace.cargo().args([
        "clippy",
        "--workspace",
        "--all-targets",
        "--",
        "--deny",
        "warnings",
    ]))
}

fn gdtoolkit(workspace: &Workspace, tool: &str, options: &[&str]) -> Result<()> {
    let program = which::which(tool)
        .with_context(|| format!("{tool} is missing: `pip install -r tools/requirements.txt`"))?;
    let mut command = Command::new(program);
    command.current_dir(&workspace.root).args(options);
    for folder in ["addons", "benchmarks", "godot_project", "tests", "tools"] {
        let found = files::list(&workspace.root.join(folder))?;
        // The proving ground's `addons` holds only a link to ours.
        let own = found
            .iter()
            .filter(|file| files::is_script(file) && !file.starts_with("addons"));
        command.args(own.map(|file| Path::new(folder).join(file)));
    }
    process::run(&mut command)
}

fn check_types(workspace: &Workspace) -> Result<()> {
    let godot = Godot::find(workspace)?;
    build::run(workspace, false)?;
    let mut project = Project::of_demo(workspace, "lint")?;
    project.add(&workspace.root.join("benchmarks"), "benchmarks")?;
    let scripts: Vec<_> = project
        .paths()
        .filter(|path| files::is_script(path))
        .cloned()
        .collect();
    project.add(&workspace.root.join("tools/type_check"), TYPE_CHECK)?;
    let import_complaints = project.prepare(&godot)?;
    project.override_settings(STRICT_TYPES)?;

    let complaints_about = |scripts: &[PathBuf]| -> Result<String> {
        let mut command = godot.command(&project.folder);
        command
            .args([
                "--headless",
                // Only the debugger hears of a script's warnings.
                "--debug",
                "--ignore-error-breaks",
                "--script",
                &format!("res://{TYPE_CHECK}/check.gd"),
                "--",
            ])
            .args(scripts);
        let (ending, output) = process::capture(command, Duration::from_secs(120))?;
        ensure!(ending.success(), "Godot {ending}:\n{output}");
        Ok(log::complaints(&output))
    };
    let canaries =
        complaints_about(&MUST_REJECT.map(|(script, _)| Path::new(TYPE_CHECK).join(script)))?;
    for (script, reason) in MUST_REJECT {
        ensure!(
            canaries.contains(reason),
            "the check is not working: it let {script} through\n{canaries}"
        );
    }
    let complaints = import_complaints + &complaints_about(&scripts)?;
    ensure!(complaints.is_empty(), "{complaints}");
    println!(
        "{} scripts are fully typed, and give no warning",
        scripts.len()
    );
    Ok(())
}
