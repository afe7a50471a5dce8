//! Decides from Godot's log what passed. The rules are here, not in GDScript, so that they are the
//! same under GUT and under the stand-in. tests/runner/report.gd writes the records.

use std::mem;

use super::suite::Test;
use crate::godot::log;
use crate::process::Ending;

const MARK: &str = "@@crushform ";
/// Stands for the launch itself in a verdict.
const OUTSIDE_TESTS: &str = "outside any test";

#[derive(Debug, Default)]
pub struct Verdict {
    pub name: String,
    /// Empty if it passed.
    pub faults: Vec<String>,
    /// What it printed, less errors and warnings.
    pub output: String,
}

/// An error or warning that no test has claimed yet.
struct Complaint {
    message: String,
    with_trace: String,
}

/// The part of the log that belongs to one test, or to none.
#[derive(Default)]
struct Section {
    verdict: Verdict,
    complaints: Vec<Complaint>,
    in_trace: bool,
}

impl Section {
    fn named(name: &str) -> Self {
        Self {
            verdict: Verdict {
                name: name.into(),
                ..Verdict::default()
            },
            ..Self::default()
        }
    }

    fn read(&mut self, line: &str) {
        if let Some(message) = log::complaint(line) {
            self.complaints.push(Complaint {
                message: message.into(),
                with_trace: line.into(),
            });
            self.in_trace = true;
        } else if self.in_trace
            && log::is_trace(line)
            && let Some(last) = self.complaints.last_mut()
        {
            last.with_trace.extend(["\n", line]);
        } else if !line.is_empty() {
            self.in_trace = false;
            self.verdict.output.extend([line, "\n"]);
        }
    }

    fn claim(&mut self, message: &str) {
        if let Some(index) = self
            .complaints
            .iter()
            .position(|one| one.message == message.trim())
        {
            self.complaints.remove(index);
        }
    }

    fn close(mut self) -> Verdict {
        const SHOWN: usize = 10;
        let faults = &mut self.verdict.faults;
        faults.extend(
            self.complaints
                .iter()
                .take(SHOWN)
                .map(|one| format!("unclaimed {}", one.with_trace)),
        );
        if self.complaints.len() > SHOWN {
            faults.push(format!("and {} more", self.complaints.len() - SHOWN));
        }
        self.verdict
    }
}

pub struct Judge {
    /// Declared, and not yet begun.
    awaited: Vec<String>,
    /// What the `ready` record must name: the renderer or physics engine that was asked for.
    expected: &'static str,
    outside: Section,
    current: Option<Section>,
    pub any_began: bool,
    any_failed: bool,
    finished: bool,
}

impl Judge {
    pub fn new(tests: &[Test], expected: &'static str) -> Self {
        Self {
            awaited: tests.iter().map(Test::id).collect(),
            expected,
            outside: Section::named(OUTSIDE_TESTS),
            current: None,
            any_began: false,
            any_failed: false,
            finished: false,
        }
    }

    pub fn is_record(line: &str) -> bool {
        line.contains(MARK)
    }

    /// Takes the next line of the log, and gives a verdict if it ends a test.
    pub fn read(&mut self, line: &str) -> Option<Verdict> {
        let section = self.current.as_mut().unwrap_or(&mut self.outside);
        let Some((_, record)) = line.split_once(MARK) else {
            section.read(line);
            return None;
        };
        match record.split_once(' ').unwrap_or((record, "")) {
            ("ready", running) if running.split(' ').any(|word| word == self.expected) => {}
            ("ready", running) => {
                section.verdict.faults.push(format!(
                    "asked for {}, but Godot ran {running}",
                    self.expected
                ));
            }
            ("begin", id) => self.begin(id),
            ("claim", message) => section.claim(message),
            ("fail", why) => section
                .verdict
                .faults
                .push(format!("assertion failed: {}", why.replace("\\n", "\n"))),
            ("end", assertions) => return self.end(assertions != "0"),
            ("done", _) => self.finished = true,
            _ => section
                .verdict
                .faults
                .push(format!("unknown record: {record}")),
        }
        None
    }

    fn begin(&mut self, id: &str) {
        self.any_began = true;
        if let Some(index) = self.awaited.iter().position(|awaited| awaited == id) {
            self.awaited.remove(index);
        }
        if let Some(unended) = self.current.replace(Section::named(id)) {
            self.outside
                .verdict
                .faults
                .push(format!("{} never ended", unended.verdict.name));
        }
    }

    fn end(&mut self, asserted: bool) -> Option<Verdict> {
        let mut verdict = self.current.take()?.close();
        if !asserted && verdict.faults.is_empty() {
            verdict.faults.push("made no assertion".into());
        }
        self.any_failed |= !verdict.faults.is_empty();
        Some(verdict)
    }

    /// The failures that show only once Godot has gone.
    pub fn finish(mut self, ending: Ending) -> Vec<Verdict> {
        let mut failures = Vec::new();
        if let Some(section) = self.current.take() {
            let mut verdict = section.close();
            verdict
                .faults
                .push(format!("did not finish: Godot {ending}"));
            failures.push(verdict);
        }
        let mut outside = mem::take(&mut self.outside).close();
        // GUT exits with 1 after a failed test, which has been counted already.
        let explained =
            self.any_failed && matches!(ending, Ending::Exited(status) if status.code() == Some(1));
        if failures.is_empty() && !(self.finished && (ending.success() || explained)) {
            let when = if self.finished {
                "after the tests"
            } else {
                "before the tests were over"
            };
            outside.faults.push(format!("Godot {ending} {when}"));
        }
        if !outside.faults.is_empty() {
            failures.push(outside);
        }
        failures.extend(self.awaited.into_iter().map(|name| Verdict {
            name,
            faults: vec!["declared, but did not run".into()],
            output: String::new(),
        }));
        failures
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::process::ExitStatusExt;
    use std::process::ExitStatus;
    use std::time::Duration;

    use super::*;

    const BEGUN: &str = "@@crushform ready X11 mobile\n@@crushform begin a.gd::test_a\n";
    const ENDED: &str = "@@crushform end 1\n@@crushform done\n";

    fn faults(log: &str, expected: &'static str, ending: Ending) -> Vec<String> {
        let mut judge = Judge::new(
            &[Test {
                file: "a.gd".into(),
                name: "test_a".into(),
            }],
            expected,
        );
        let mut verdicts: Vec<_> = log.lines().filter_map(|line| judge.read(line)).collect();
        verdicts.extend(judge.finish(ending));
        verdicts
            .into_iter()
            .flat_map(|verdict| verdict.faults)
            .collect()
    }

    #[test]
    fn falling_back_to_another_renderer_fails() {
        let (log, clean) = (
            format!("{BEGUN}{ENDED}"),
            Ending::Exited(ExitStatus::default()),
        );
        assert_eq!(faults(&log, "mobile", clean), [""; 0]);
        assert_eq!(
            faults(&log, "forward_plus", clean),
            ["asked for forward_plus, but Godot ran X11 mobile"]
        );
    }

    #[test]
    fn a_crash_after_the_last_test_fails() {
        let faults = faults(
            &format!("{BEGUN}{ENDED}"),
            "mobile",
            Ending::Exited(ExitStatus::from_raw(11)),
        );
        assert_eq!(
            faults,
            ["Godot ended with signal: 11 (SIGSEGV) after the tests"]
        );
    }

    #[test]
    fn a_hang_fails_the_test_that_was_running() {
        let faults = faults(BEGUN, "mobile", Ending::TimedOut(Duration::from_secs(9)));
        assert_eq!(
            faults,
            ["did not finish: Godot hung, and was killed after 9 s"]
        );
    }
}
