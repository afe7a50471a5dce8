//! The Rust tier.

use std::time::Duration;

use anyhow::Result;

use super::tally::Tally;
use crate::process;
use crate::workspace::Workspace;

/// Each is tested alone: together they would share features, and gdext would be built a second time.
/// The last run checks the pinned hash without vector instructions.
const RUNS: [&str; 4] = [
    "crushform-core",
    "crushform-godot",
    "xtask",
    "crushform-core --features no-vectors --test determinism --test dirt",
];
/// For building and testing one package.
const LIMIT: Duration = Duration::from_secs(1800);

pub fn run(workspace: &Workspace, filter: &str, tally: &mut Tally) -> Result<()> {
    // No Rust test is named like a file, so there is no need to build them to find that out.
    if filter.contains(".gd") {
        return Ok(());
    }
    for package in RUNS {
        println!("\n== rust: {package}");
        let mut cargo = workspace.cargo();
        cargo.args(["test", "--no-fail-fast", "--package"]);
        cargo.args(package.split(' ')).args(["--", filter]);
        let mut any_failed = false;
        let ending = process::watch(cargo, LIMIT, |line| {
            match line
                .strip_prefix("test ")
                .and_then(|rest| rest.split_once(" ... "))
            {
                Some((name, "ok")) => tally.pass(name),
                Some((name, "FAILED")) => {
                    any_failed = true;
                    tally.fail(name, "");
                }
                Some((name, verdict)) if verdict.starts_with("ignored") => {
                    tally.skip(1, &format!("{name} is {verdict}"));
                }
                _ if line.is_empty()
                    || line.starts_with("running ")
                    || line.starts_with("test result") => {}
                _ => println!("{line}"),
            }
            None
        })?;
        if !ending.success() && !any_failed {
            tally.fail(package, &format!("cargo test {ending}"));
        }
    }
    Ok(())
}
