//! The debug commands: their text, their aim, and what they draw.

mod command;
mod drawing;
mod prompt;
mod view;

pub use command::{Command, CommandError, LONGEST_LINE, Level, completions, help, is_speed};
pub use drawing::{Drawing, Label, Layers, Vertices, Watch};
pub use prompt::Prompt;
pub use view::{Hit, Hits, aim, nodes};
