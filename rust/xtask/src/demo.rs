//! `cargo xtask demo`: the proving ground, to drive in or as a scripted crash.

use std::ffi::OsString;
use std::fs;
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::Args;

use crate::godot::Godot;
use crate::godot::screen::{self, Screen};
use crate::workspace::Workspace;
use crate::{build, process};

/// Pictures of a detailed car take minutes in software rendering.
const CRASH_LIMIT: Duration = Duration::from_secs(900);
/// A script that has failed may never get as far as quitting.
const LIMIT_AFTER_SCRIPT_ERROR: Duration = Duration::from_secs(5);

#[derive(Args)]
pub struct Options {
    /// Run the scripted crash and save pictures of it in this folder
    #[arg(long, value_name = "DIR")]
    shots: Option<PathBuf>,
    /// Use this .gltf or .glb in place of the sedan
    #[arg(long, value_name = "FILE")]
    car: Option<PathBuf>,
    /// Run one scripted crash or trial, such as wall, scrape or mud, even if there is a display
    #[arg(long, value_name = "NAME")]
    only: Option<String>,
    /// Start in the demolition derby
    #[arg(long, conflicts_with_all = ["shots", "only"])]
    derby: bool,
    /// Start in the crash lab, with a test such as wall, overlap or side_pole. With no display, print its figures
    #[arg(long, value_name = "TEST", num_args = 0..=1, default_missing_value = "wall")]
    #[arg(conflicts_with_all = ["shots", "only", "derby", "host", "join"])]
    lab: Option<String>,
    /// The speed of the lab's test [default: that of the standard test]
    #[arg(long, value_name = "KMH", requires = "lab")]
    speed: Option<f64>,
    /// Let others join the yard. With no display, this is a dedicated server
    #[arg(long, conflicts_with_all = ["shots", "only", "derby"])]
    host: bool,
    /// Join another's yard
    #[arg(long, conflicts_with_all = ["shots", "only", "derby", "host"])]
    join: bool,
    /// The address to host on or to join [default: 127.0.0.1]
    #[arg(long)]
    address: Option<String>,
    /// The UDP port to host on or to join [default: 24680]
    #[arg(long)]
    port: Option<u16>,
}

pub fn run(workspace: &Workspace, options: &Options) -> Result<()> {
    let mut for_scene = Vec::new();
    if let Some(car) = &options.car {
        ensure!(car.is_file(), "--car: {} is not a file", car.display());
        for_scene.push(path_argument("--car=", car)?);
    }
    if let Some(name) = &options.only {
        for_scene.push(format!("--only={name}").into());
    }
    for_scene.extend(
        options
            .address
            .iter()
            .map(|address| format!("--address={address}").into()),
    );
    for_scene.extend(options.port.map(|port| format!("--port={port}").into()));
    for_scene.extend(options.lab.iter().map(|it| format!("--test={it}").into()));
    for_scene.extend(options.speed.map(|kmh| format!("--speed={kmh}").into()));
    let modes = [
        (options.derby, "--derby"),
        (options.host, "--host"),
        (options.join, "--join"),
    ];
    for_scene.extend(modes.iter().filter(|mode| mode.0).map(|mode| mode.1.into()));
    ensure!(
        screen::has_display() || !(options.derby || options.join),
        "--derby and --join need a display"
    );
    let mut screen = None;
    if let Some(shots) = &options.shots {
        let why_not = || format!("cannot take pictures: {}", screen::HOW_TO_GET_ONE);
        screen = Some(Screen::open()?.with_context(why_not)?);
        fs::create_dir_all(shots)
            .with_context(|| format!("--shots: cannot make the folder {}", shots.display()))?;
        for_scene.push(path_argument("--shots=", shots)?);
    }

    let godot = Godot::find(workspace)?;
    build::run(workspace, false)?;
    eprint!("{}", godot.import(&workspace.demo())?);
    let mut command = godot.command(&workspace.demo());
    match &screen {
        Some(screen) => {
            screen.attach(&mut command);
            command.args(options.only.as_deref().map_or(&[][..], renderer_for));
        }
        None if options.only.is_some() => {
            command.arg("--headless");
        }
        None if screen::has_display() => return process::run(command.arg("--").args(for_scene)),
        None if options.host => {
            return process::run(command.args(["--headless", "--"]).args(for_scene));
        }
        None if options.lab.is_some() => {
            let headless = ["--headless", "--fixed-fps", "60", "--"];
            command.args(headless).args(for_scene);
            return watch(command).context("the crash lab failed");
        }
        None => {
            println!(
                "There is no display, so this is the scripted crash. `--shots DIR` saves pictures of it."
            );
            command.arg("--headless");
        }
    }
    command
        .args(["--fixed-fps", "60", "--", "--crash"])
        .args(for_scene);
    watch(command).context("the scripted crash failed")
}

/// Godot's arguments for pictures of a scene. The derby has so many wrecks that one frame of
/// Forward+ in software takes over five minutes, and the README's crash has thirty frames.
pub fn renderer_for(scene: &str) -> &'static [&'static str] {
    match scene {
        "derby" | "crash" => &["--rendering-method", "gl_compatibility"],
        _ => &[],
    }
}

/// The path is made absolute because Godot runs in the project's folder. Godot reads `%20` in an
/// argument as a space, and has no escape for it.
pub fn path_argument(option: &str, path: &Path) -> Result<OsString> {
    let mut argument = OsString::from(option);
    argument.push(path::absolute(path)?);
    ensure!(
        !argument.to_string_lossy().contains("%20"),
        "Godot cannot be given a path with %20 in it: {}",
        argument.display()
    );
    Ok(argument)
}

/// Shows the output of a Godot that runs a script to its end, and fails if either does.
pub fn watch(command: Command) -> Result<()> {
    let mut script_failed = false;
    let ending = process::watch(command, CRASH_LIMIT, |line| {
        println!("{line}");
        let first_failure = !script_failed && line.starts_with("SCRIPT ERROR:");
        script_failed |= first_failure;
        first_failure.then_some(LIMIT_AFTER_SCRIPT_ERROR)
    })?;
    ensure!(!script_failed, "a script failed");
    ensure!(ending.success(), "Godot {ending}");
    Ok(())
}
