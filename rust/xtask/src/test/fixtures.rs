//! The runner tier: each broken fixture must fail a run for its own reason, and the control must pass.

use anyhow::Result;

use super::judge::Verdict;
use super::launch::{Launcher, Setting};
use super::suite;
use super::tally::Tally;
use crate::workspace::Workspace;

#[derive(Clone, Copy, Debug)]
pub enum Outcome {
    AllPass,
    /// Each test fails, and says this.
    AllFail(&'static str),
    /// The run fails, and says this.
    RunFails(&'static str),
}

pub type Fixture = (&'static str, Outcome);

const FIXTURES: [Fixture; 10] = [
    ("control", Outcome::AllPass),
    ("false_assertions", Outcome::AllFail("assertion failed")),
    ("no_assertion", Outcome::AllFail("made no assertion")),
    ("unclaimed_errors", Outcome::AllFail("unclaimed ")),
    ("parse_error", Outcome::RunFails("Parse Error")),
    (
        "error_in_hook",
        Outcome::RunFails("unclaimed ERROR: between tests"),
    ),
    ("assertion_in_hook", Outcome::RunFails("assertion failed")),
    ("leak", Outcome::RunFails("leaked at exit")),
    (
        "test_never_run",
        Outcome::RunFails("declared, but did not run"),
    ),
    ("early_exit", Outcome::RunFails("declared, but did not run")),
];

fn file(name: &str) -> String {
    format!("tests/runner/fixtures/{name}.gd")
}

pub fn matching(filter: &str) -> Vec<Fixture> {
    FIXTURES
        .into_iter()
        .filter(|(name, _)| file(name).contains(filter))
        .collect()
}

pub fn run(
    workspace: &Workspace,
    launcher: &Launcher,
    fixtures: &[Fixture],
    tally: &mut Tally,
) -> Result<()> {
    if !fixtures.is_empty() {
        println!("\n== runner, under {}", launcher.framework());
    }
    for &(name, outcome) in fixtures {
        let tests = suite::declared_in(&workspace.root, &file(name))?;
        let mut verdicts = Vec::new();
        launcher.judge(&tests, Setting::Headless, |verdict| verdicts.push(verdict))?;
        let says =
            |verdict: &Verdict, reason| verdict.faults.iter().any(|fault| fault.contains(reason));
        let surprises: Vec<_> = match outcome {
            Outcome::AllPass => verdicts
                .iter()
                .filter(|one| !one.faults.is_empty())
                .collect(),
            Outcome::AllFail(reason) => verdicts.iter().filter(|one| !says(one, reason)).collect(),
            Outcome::RunFails(reason) if verdicts.iter().any(|one| says(one, reason)) => Vec::new(),
            Outcome::RunFails(_) => verdicts.iter().collect(),
        };
        if surprises.is_empty() && verdicts.len() >= tests.len() {
            tally.pass(&file(name));
        } else {
            tally.fail(
                &file(name),
                &format!("expected {outcome:?}, but got {surprises:#?}"),
            );
        }
    }
    Ok(())
}
