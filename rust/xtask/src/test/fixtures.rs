//! The runner tier: each broken fixture must fail a run for its own reason, and the control must pass.

use anyhow::Result;

use super::launch::{Launcher, Setting};
use super::suite;
use super::tally::Tally;
use crate::workspace::Workspace;

#[derive(Clone, Copy)]
pub struct Fixture {
    name: &'static str,
    /// How many verdicts pass.
    passes: usize,
    /// How many fail.
    failures: usize,
    /// What one of the failures must say.
    reason: &'static str,
}

const fn fixture(
    name: &'static str,
    passes: usize,
    failures: usize,
    reason: &'static str,
) -> Fixture {
    Fixture {
        name,
        passes,
        failures,
        reason,
    }
}

const FIXTURES: [Fixture; 1] = [fixture("control", 1, 0, "")];

impl Fixture {
    fn file(&self) -> String {
        format!("tests/runner/fixtures/{}.gd", self.name)
    }
}

pub fn matching(filter: &str) -> Vec<Fixture> {
    FIXTURES
        .into_iter()
        .filter(|fixture| fixture.file().contains(filter))
        .collect()
}

pub fn run(
    workspace: &Workspace,
    launcher: &Launcher,
    fixtures: &[Fixture],
    tally: &mut Tally,
) -> Result<()> {
    if !fixtures.is_empty() {
        println!("\n== runner");
    }
    for fixture in fixtures {
        let tests = suite::declared_in(&workspace.root, &fixture.file())?;
        let (mut passes, mut failures) = (0, Vec::new());
        launcher.judge(&tests, Setting::Headless, |verdict| {
            if verdict.faults.is_empty() {
                passes += 1;
            } else {
                failures.push(format!("{}: {}", verdict.name, verdict.faults.join("\n")));
            }
        })?;
        let said = failures.join("\n");
        if (passes, failures.len()) == (fixture.passes, fixture.failures)
            && said.contains(fixture.reason)
        {
            tally.pass(&fixture.file());
        } else {
            let Fixture {
                passes: to_pass,
                failures: to_fail,
                reason,
                ..
            } = fixture;
            let expected =
                format!("expected {to_pass} to pass and {to_fail} to fail with {reason:?}");
            tally.fail(
                &fixture.file(),
                &format!("{expected}, but {passes} passed and these failed:\n{said}"),
            );
        }
    }
    Ok(())
}
