//! The one entry for people and CI: `cargo xtask --help`.

mod build;
mod demo;
mod files;
mod godot;
mod lint;
mod pictures;
mod process;
mod project;
mod test;
mod workspace;

use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

use workspace::Workspace;

/// Builds, shows and tests Crushform.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Build the addon into addons/crushform and link it into godot_project
    Build {
        /// Build an optimised library
        #[arg(long)]
        release: bool,
    },
    /// Open the proving ground; with no display, run a scripted crash
    Demo(demo::Options),
    /// Check the format, lints and types of all Rust and GDScript
    Lint,
    /// Remake the pictures of the editor in docs/images
    Pictures,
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
        Task::Build { release } => build::run(&workspace, release)?,
        Task::Demo(options) => demo::run(&workspace, &options)?,
        Task::Lint => lint::run(&workspace)?,
        Task::Pictures => pictures::run(&workspace)?,
        Task::Test(options) => return test::run(&workspace, &options),
    }
    Ok(ExitCode::SUCCESS)
}
