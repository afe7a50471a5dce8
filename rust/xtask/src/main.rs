//! The one entry for people and CI: `cargo xtask --help`.

mod bench;
mod build;
mod demo;
mod files;
mod gallery;
mod godot;
mod lint;
mod package;
mod pictures;
mod process;
mod project;
mod test;
mod workspace;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

use workspace::Workspace;

/// Builds, shows and tests Crushform.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Measure a release build beside its baselines, and print the ratios
    Bench(bench::Options),
    /// Build the addon into addons/crushform and link it into godot_project
    Build {
        /// Build an optimised library
        #[arg(long)]
        release: bool,
    },
    /// Open the proving ground; with no display, run a scripted crash
    Demo(demo::Options),
    /// Write target/dist/crushform-VERSION.zip, the addon as users get it
    Dist(package::Options),
    /// Crash a model in the standard tests, and write a sheet of pictures of the wrecks
    Gallery(gallery::Options),
    /// Build the addon and copy it into a Godot project
    Install {
        /// The folder that holds project.godot
        project: PathBuf,
        /// Build an unoptimised library, which is sooner done and slower to run
        #[arg(long)]
        debug: bool,
    },
    /// Check the format, imports, lints and types of all Rust and GDScript
    Lint(lint::Options),
    /// Remake the pictures in docs/images
    Pictures {
        /// Run only these scripts of tools/pictures/shoots, such as `dents`, or `editor`
        shoots: Vec<String>,
    },
    /// Run the Rust tests and the tests in Godot
    Test(test::Options),
}

fn main() -> ExitCode {
    run(Task::parse()).unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
}

fn run(task: Task) -> Result<ExitCode> {
    let workspace = Workspace::locate()?;
    match task {
        Task::Bench(options) => bench::run(&workspace, &options)?,
        Task::Build { release } => build::run(&workspace, release)?,
        Task::Demo(options) => demo::run(&workspace, &options)?,
        Task::Dist(options) => package::dist(&workspace, &options)?,
        Task::Gallery(options) => gallery::run(&workspace, &options)?,
        Task::Install { project, debug } => package::install(&workspace, &project, !debug)?,
        Task::Lint(options) => lint::run(&workspace, &options)?,
        Task::Pictures { shoots } => pictures::run(&workspace, &shoots)?,
        Task::Test(options) => return test::run(&workspace, &options),
    }
    Ok(ExitCode::SUCCESS)
}
