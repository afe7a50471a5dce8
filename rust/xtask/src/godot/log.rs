//! Reading Godot's output.

use std::process::Command;
use std::time::Duration;

use anyhow::{Result, ensure};

use crate::process;

const LEVELS: [&str; 4] = ["ERROR:", "WARNING:", "SCRIPT ERROR:", "SHADER ERROR:"];

/// Warnings that describe the screen, and that no project can avoid under Xvfb.
const ABOUT_THE_SCREEN: [&str; 1] = ["Could not set V-Sync mode"];

/// The message, if this line opens an error or a warning. Leaks are reported as these too.
pub fn complaint(line: &str) -> Option<&str> {
    let message = LEVELS
        .iter()
        .find_map(|level| line.strip_prefix(level))?
        .trim();
    (!ABOUT_THE_SCREEN
        .iter()
        .any(|known| message.starts_with(known)))
    .then_some(message)
}

/// Whether this line says where the complaint before it arose.
pub fn is_trace(line: &str) -> bool {
    line.starts_with([' ', '\t'])
}

/// Every error and warning in a log, with their traces.
pub fn complaints(log: &str) -> String {
    let mut inside = false;
    let lines = log.split_inclusive('\n').filter(|line| {
        inside = complaint(line).is_some() || (inside && is_trace(line));
        inside
    });
    lines.collect()
}

/// Runs Godot, which must succeed and complain of nothing. Returns all that it printed.
pub fn run_cleanly(command: Command, limit: Duration) -> Result<String> {
    let (ending, output) = process::capture(command, limit)?;
    ensure!(ending.success(), "Godot {ending}:\n{output}");
    let complaints = complaints(&output);
    ensure!(complaints.is_empty(), "Godot logged:\n{complaints}");
    Ok(output)
}
