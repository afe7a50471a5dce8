//! The tier with no threads. The library is built with the features of the web's, so it gives no work
//! to another thread, and gdext panics if another calls it. Godot keeps its own workers, because on
//! Linux it crashes without them.

use anyhow::{Result, ensure};

use super::launch::{Launcher, Physics, Setting};
use super::suite::Test;
use super::tally::Tally;
use crate::build;
use crate::package::WITHOUT_THREADS;
use crate::workspace::{Workspace, variable};

/// Prints the hashes of its crashes, which must be the same with threads and without.
const HASHES: &str = "tests/engine/test_physics_hashes.gd";
const SAME_HASHES: &str = "no_threads::crashes_have_the_same_hashes_as_with_threads";
/// One file for each feature. Under `$CRUSHFORM_THOROUGH` the others run too.
const USUAL: [&str; 12] = [
    "test_deformer.gd",
    "test_dirt.gd",
    "test_effects.gd",
    "test_found_parts.gd",
    "test_glass.gd",
    "test_parts.gd",
    "test_physics_bending.gd",
    "test_physics_hashes.gd",
    "test_physics_threads.gd",
    "test_saves.gd",
    "test_wiring.gd",
    "test_world.gd",
];
/// Tests that start threads of their own.
const THREADED: [&str; 2] = ["test_physics_user_threads.gd", "loads_on_a_thread"];

/// Whether this tier runs a test of the engine tier.
pub fn runs(test: &Test) -> bool {
    let is_usual = USUAL.iter().any(|file| test.file.ends_with(file));
    let needs_threads =
        test.needs_threaded_physics() || THREADED.iter().any(|part| test.id().contains(part));
    !needs_threads && (is_usual || variable("CRUSHFORM_THOROUGH").is_some())
}

/// Leaves the launcher's project with the library that has no threads.
pub fn run(
    workspace: &Workspace,
    launcher: &Launcher,
    mut tests: Vec<Test>,
    tally: &mut Tally,
) -> Result<()> {
    if tests.is_empty() {
        return Ok(());
    }
    // They run alone, because the physics engine's results depend on the bodies that it had before.
    let crashes: Vec<_> = tests.extract_if(.., |test| test.file == HASHES).collect();
    let with_threads = hashes(launcher, &crashes, Setting::Physics(Physics::Godot));
    let (built, place) = build::library_with(workspace, false, &WITHOUT_THREADS)?;
    launcher.replace_in_addon(&place, &built)?;
    launcher.run(&tests, Setting::NoThreads, tally)?;
    if !crashes.is_empty() {
        let without = hashes(launcher, &crashes, Setting::NoThreads);
        tally.count(SAME_HASHES, compare(with_threads, without));
    }
    Ok(())
}

/// What the tests print, if they pass.
fn hashes(launcher: &Launcher, tests: &[Test], setting: Setting) -> Result<String> {
    let (mut printed, mut faults) = (String::new(), Vec::new());
    if !tests.is_empty() {
        launcher.judge(tests, setting, |verdict| {
            printed += &verdict.output;
            faults.extend(verdict.faults);
        })?;
    }
    ensure!(
        faults.is_empty(),
        "{}:\n{}",
        setting.name(),
        faults.join("\n")
    );
    Ok(printed)
}

fn compare(with_threads: Result<String>, without: Result<String>) -> Result<()> {
    let (with_threads, without) = (with_threads?, without?);
    ensure!(with_threads.contains("Hash"), "{HASHES} printed no hash");
    ensure!(
        with_threads == without,
        "with threads:\n{with_threads}without:\n{without}"
    );
    Ok(())
}
