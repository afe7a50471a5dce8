//! The debug commands: their text, their aim, and what they draw.

mod command;
mod prompt;
mod view;

pub use command::{Command, CommandError, LONGEST_LINE, Level, completions, help, is_speed};
pub use prompt::Prompt;
pub use view::{Hit, Hits, aim, nodes};
