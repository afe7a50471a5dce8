//! The count that a run ends with.

use std::fmt;

#[derive(Default)]
pub struct Tally {
    in_ci: bool,
    passed: usize,
    failed: usize,
    skipped: usize,
    /// Said again at the end, where it cannot scroll away.
    recap: Vec<String>,
}

impl Tally {
    pub fn new(in_ci: bool) -> Self {
        Self {
            in_ci,
            ..Self::default()
        }
    }

    /// An empty count for another thread, to [`Self::join`] afterwards.
    pub fn fork(&self) -> Self {
        Self::new(self.in_ci)
    }

    pub fn join(&mut self, other: Self) {
        self.passed += other.passed;
        self.failed += other.failed;
        self.skipped += other.skipped;
        self.recap.extend(other.recap);
    }

    pub fn pass(&mut self, name: &str) {
        println!("ok      {name}");
        self.passed += 1;
    }

    pub fn fail(&mut self, name: &str, why: &str) {
        println!("FAILED  {name}");
        print_indented(why);
        self.failed += 1;
        self.recap.push(format!("FAILED  {name}"));
    }

    pub fn count(&mut self, name: &str, outcome: anyhow::Result<()>) {
        match outcome {
            Ok(()) => self.pass(name),
            Err(error) => self.fail(name, &format!("{error:#}")),
        }
    }

    pub fn skip(&mut self, count: usize, why: &str) {
        if count == 0 {
            return;
        }
        let rule = "!".repeat(80);
        let verdict = if self.in_ci {
            "FAILED, as $CI allows no skip"
        } else {
            "SKIPPED"
        };
        self.recap
            .push(format!("{rule}\n{count} tests {verdict}\n{why}\n{rule}"));
        *if self.in_ci {
            &mut self.failed
        } else {
            &mut self.skipped
        } += count;
    }

    pub fn is_empty(&self) -> bool {
        self.passed + self.failed + self.skipped == 0
    }

    pub fn is_success(&self) -> bool {
        self.failed == 0
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for line in &self.recap {
            writeln!(f, "{line}")?;
        }
        write!(f, "{} passed, {} failed", self.passed, self.failed)?;
        if self.skipped > 0 {
            write!(f, ", {} skipped", self.skipped)?;
        }
        Ok(())
    }
}

pub fn print_indented(text: &str) {
    for line in text.lines() {
        println!("        {line}");
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_skip_is_counted_apart_and_fails_in_ci() {
        for (in_ci, last_line) in [
            (false, "1 passed, 0 failed, 3 skipped"),
            (true, "1 passed, 3 failed"),
        ] {
            let mut tally = Tally::new(in_ci);
            tally.pass("one");
            assert_eq!(tally.to_string(), "1 passed, 0 failed");
            tally.skip(3, "install Xvfb");
            assert!(tally.to_string().contains("install Xvfb"));
            assert_eq!(tally.to_string().lines().last(), Some(last_line));
            assert_eq!(tally.is_success(), !in_ci);
        }
    }
}
