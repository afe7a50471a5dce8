//! Reading Godot's output.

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
