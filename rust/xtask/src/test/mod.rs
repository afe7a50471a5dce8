//! `cargo xtask test`.

mod fixtures;
mod judge;
mod launch;
mod no_threads;
mod package;
mod render;
mod rust;
mod suite;
mod tally;

use std::panic::resume_unwind;
use std::path::PathBuf;
use std::process::ExitCode;
use std::thread;

use anyhow::{Result, bail};
use clap::{Args, ValueEnum};

use crate::build;
use crate::godot::Godot;
use crate::workspace::{Workspace, folder_from_variable, variable};
use launch::Launcher;
pub use launch::{Physics, Renderer, Setting};
use render::RenderTier;
use suite::Test;
use tally::Tally;

#[derive(Args)]
pub struct Options {
    /// Run only the tests whose name contains this, such as `test_wiring.gd` or `stays_round`
    filter: Option<String>,
    /// Run only these tiers
    #[arg(long, short, value_delimiter = ',')]
    tier: Vec<Tier>,
    /// Run the render tests on these renderers only
    #[arg(long, short, value_delimiter = ',')]
    renderer: Vec<Renderer>,
    /// Run the physics tests on these engines only
    #[arg(long, short, value_delimiter = ',')]
    physics: Vec<Physics>,
    /// Run the package tests on this zip, and not on one made of the debug library
    #[arg(long, value_name = "FILE")]
    zip: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Tier {
    /// `cargo test`
    Rust,
    /// tests/engine, headless
    Engine,
    /// Part of tests/engine, with no threads, as on the web
    NoThreads,
    /// tests/render, on the three renderers
    Render,
    /// tests/network, headless; the tests start their own peers
    Network,
    /// tests/editor, in the editor
    Editor,
    /// tests/package: a game made with the zip, and its exports
    Package,
    /// tests/runner: broken tests that must fail a run
    Runner,
}

/// What was asked for, or everything if nothing was.
pub fn chosen<T: ValueEnum + PartialEq>(asked: &[T]) -> Vec<T> {
    let all = T::value_variants().iter();
    all.filter(|one| asked.is_empty() || asked.contains(one))
        .cloned()
        .collect()
}

pub fn run(workspace: &Workspace, options: &Options) -> Result<ExitCode> {
    let filter = options.filter.as_deref().unwrap_or("");
    let mut tally = Tally::new(variable("CI").is_some());
    if let Err(error) = run_tiers(workspace, options, filter, &mut tally) {
        tally.fail("some tests could not run", &format!("{error:#}"));
    }
    if tally.is_empty() {
        bail!("no test matches {filter:?} in the chosen tiers");
    }
    println!("\n{tally}");
    Ok(if tally.is_success() {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    })
}

fn run_tiers(
    workspace: &Workspace,
    options: &Options,
    filter: &str,
    tally: &mut Tally,
) -> Result<()> {
    let tiers = chosen(&options.tier);
    let cars = folder_from_variable("CRUSHFORM_CARS")?;
    let select = |tier, folder| -> Result<Vec<Test>> {
        if !tiers.contains(&tier) {
            return Ok(Vec::new());
        }
        let mut tests = suite::declared(&workspace.root, folder)?;
        tests.retain(|test| test.id().contains(filter));
        let left_out = tests
            .extract_if(.., |test| test.needs_cars() && cars.is_none())
            .count();
        if left_out > 0 {
            println!("{left_out} tests in {folder} run only when $CRUSHFORM_CARS is set");
        }
        Ok(tests)
    };
    let engine = select(Tier::Engine, "tests/engine")?;
    let mut unthreaded = select(Tier::NoThreads, "tests/engine")?;
    unthreaded.retain(no_threads::runs);
    let render = select(Tier::Render, "tests/render")?;
    let network = select(Tier::Network, "tests/network")?;
    let editor = select(Tier::Editor, "tests/editor")?;
    let mut fixtures = fixtures::matching(filter);
    fixtures.retain(|_| tiers.contains(&Tier::Runner));
    let needs_headless = engine.len() + unthreaded.len() + network.len() + fixtures.len() > 0;
    if needs_headless || !render.is_empty() || !editor.is_empty() {
        build::run(workspace, false)?;
        // Once, before two lanes ask for it.
        Godot::find(workspace)?;
    }

    let headless = |tally: &mut Tally| -> Result<()> {
        if tiers.contains(&Tier::Rust) {
            rust::run(workspace, filter, tally)?;
        }
        if !editor.is_empty() {
            Launcher::prepare_editor(workspace)?.run(&editor, Setting::Editor, tally)?;
        }
        if needs_headless {
            let launcher = Launcher::prepare(workspace, "tests", cars.as_deref(), tally)?;
            let (physics, others): (Vec<_>, Vec<_>) =
                engine.into_iter().partition(Test::is_physics);
            launcher.run(&others, Setting::Headless, tally)?;
            let (threaded, physics): (Vec<_>, Vec<_>) =
                physics.into_iter().partition(Test::needs_threaded_physics);
            for engine in chosen(&options.physics) {
                launcher.run(&physics, Setting::Physics(engine), tally)?;
                launcher.run(&threaded, Setting::Threaded(engine), tally)?;
            }
            launcher.run(&network, Setting::Network, tally)?;
            fixtures::run(workspace, &launcher, &fixtures, tally)?;
            no_threads::run(workspace, &launcher, unthreaded, tally)?;
        }
        if tiers.contains(&Tier::Package) {
            package::run(workspace, options.zip.as_deref(), filter, tally)?;
        }
        Ok(())
    };
    // The render tier takes as long as all the others. It runs beside them, and their lane then
    // takes a renderer that is left.
    let render = RenderTier::new(workspace, cars.as_deref(), render, &options.renderer);
    let mut drawn = tally.fork();
    let outcome = thread::scope(|scope| {
        let lane = scope.spawn(|| render.run("render", &mut drawn));
        let outcome = headless(tally).and_then(|()| render.run("render_2", tally));
        outcome.and(lane.join().unwrap_or_else(|panic| resume_unwind(panic)))
    });
    tally.join(drawn);
    outcome
}
