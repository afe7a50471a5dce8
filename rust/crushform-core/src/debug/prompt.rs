//! What the arrow keys and Tab do to a console's line.

use std::collections::VecDeque;

use super::command::completions;

const REMEMBERED: usize = 100;

#[derive(Debug, Default)]
pub struct Prompt {
    /// Newest first.
    history: VecDeque<String>,
    /// How many steps back the line was taken from.
    steps_back: usize,
    /// What was typed before the first step back.
    draft: String,
    /// The names that Tab goes round, with the one on show first.
    choices: VecDeque<String>,
}

impl Prompt {
    pub fn remember(&mut self, line: &str) {
        self.history.retain(|old| old != line);
        self.history.push_front(line.into());
        self.history.truncate(REMEMBERED);
        self.steps_back = 0;
    }

    pub fn older(&mut self, line: &str) -> String {
        self.step_to(self.history.len().min(self.steps_back + 1), line)
    }

    pub fn newer(&mut self, line: &str) -> String {
        self.step_to(self.steps_back.saturating_sub(1), line)
    }

    /// The first name that `line` could become, and on each further call the next.
    pub fn complete(&mut self, line: &str) -> String {
        if self.choices.front().is_some_and(|shown| shown == line) {
            self.choices.rotate_left(1);
        } else {
            self.choices = completions(line).into();
        }
        self.choices.front().map_or(line, String::as_str).into()
    }

    fn step_to(&mut self, steps_back: usize, line: &str) -> String {
        if std::mem::replace(&mut self.steps_back, steps_back) == 0 {
            self.draft = line.into();
        }
        let remembered = steps_back.checked_sub(1).map(|index| &self.history[index]);
        remembered.unwrap_or(&self.draft).clone()
    }
}
