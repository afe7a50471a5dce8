//! The debug commands as typed text. It is only ever matched against this table.

use crate::spelling::{excerpt, nearest};

/// The longest line that is read, in characters.
pub const LONGEST_LINE: usize = 256;
const PREFIX: &str = "Crushform.";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    /// With no argument, this and the next say how things stand.
    Debug(Option<Level>),
    ShowZones(Option<bool>),
    DebugImpact(f64),
    RepairAll,
    WashAll,
    Help,
}

/// How much of each body's lattice is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    #[default]
    Off,
    Bounds,
    Nodes,
}

impl Level {
    pub fn new(number: i64) -> Option<Self> {
        let all = [Self::Off, Self::Bounds, Self::Nodes];
        all.into_iter().find(|&level| level as i64 == number)
    }
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum CommandError {
    #[error("The line is longer than {LONGEST_LINE} characters.")]
    TooLong,
    #[error(
        "There is no command \"{typed}\". {}",
        meant.map_or("Crushform.Help lists the commands.".into(), |name| format!("Did you mean {PREFIX}{name}?"))
    )]
    Unknown {
        typed: String,
        meant: Option<&'static str>,
    },
    #[error("{PREFIX}{name} takes {takes}{}.", match typed.as_str() {
        "" => String::new(),
        _ => format!(", not \"{typed}\""),
    })]
    BadArgument {
        name: &'static str,
        takes: &'static str,
        typed: String,
    },
}

struct Entry {
    name: &'static str,
    argument: &'static str,
    /// The argument in words, for an error.
    takes: &'static str,
    effect: &'static str,
    read: fn(&str) -> Option<Command>,
}

const ENTRIES: [Entry; 6] = [
    Entry {
        name: "Debug",
        argument: " 0|1|2",
        takes: "0, 1 or 2",
        effect: "1 draws the lattice bounds and recent hits, and 2 adds the points",
        read: |argument| match argument {
            "" => Some(Command::Debug(None)),
            _ => Some(Command::Debug(Some(Level::new(argument.parse().ok()?)?))),
        },
    },
    Entry {
        name: "DebugImpact",
        argument: " SPEED",
        takes: "a speed above 0 in m/s, such as 15 or 7.5",
        effect: "Hits the body that the camera aims at, at SPEED m/s",
        read: |argument| {
            let speed = argument.parse().ok();
            speed
                .filter(|&speed| is_speed(speed))
                .map(Command::DebugImpact)
        },
    },
    Entry {
        name: "ShowZones",
        argument: " 0|1",
        takes: "0 or 1",
        effect: "Hides or draws the stiffness zones",
        read: |argument| match argument.to_ascii_lowercase().as_str() {
            "" => Some(Command::ShowZones(None)),
            "0" | "false" | "off" => Some(Command::ShowZones(Some(false))),
            "1" | "true" | "on" => Some(Command::ShowZones(Some(true))),
            _ => None,
        },
    },
    Entry {
        name: "RepairAll",
        argument: "",
        takes: "no argument",
        effect: "Repairs every body",
        read: |argument| argument.is_empty().then_some(Command::RepairAll),
    },
    Entry {
        name: "WashAll",
        argument: "",
        takes: "no argument",
        effect: "Washes every body",
        read: |argument| argument.is_empty().then_some(Command::WashAll),
    },
    Entry {
        name: "Help",
        argument: "",
        takes: "no argument",
        effect: "Lists the commands",
        read: |argument| argument.is_empty().then_some(Command::Help),
    },
];

pub fn is_speed(speed: f64) -> bool {
    speed.is_finite() && speed > 0.0
}

impl Command {
    /// Names are read in any case, with or without their prefix. A blank line asks for help.
    pub fn parse(line: &str) -> Result<Self, CommandError> {
        if line.chars().nth(LONGEST_LINE).is_some() {
            return Err(CommandError::TooLong);
        }
        let (word, argument) = split(line);
        if word.is_empty() {
            return Ok(Self::Help);
        }
        let entry = entry_for(word).ok_or_else(|| CommandError::Unknown {
            typed: excerpt(word),
            meant: nearest(bare(word), ENTRIES.iter().map(|entry| entry.name)),
        })?;
        (entry.read)(argument).ok_or_else(|| CommandError::BadArgument {
            name: entry.name,
            takes: entry.takes,
            typed: excerpt(argument),
        })
    }
}

/// A line of help for each command that `line` could become.
pub fn help(line: &str) -> Vec<String> {
    let row = |entry: &Entry| format!("{PREFIX}{}{}: {}", entry.name, entry.argument, entry.effect);
    matching(line).map(row).collect()
}

/// The names that `line` could become, each with a space after it if it takes an argument.
pub fn completions(line: &str) -> Vec<String> {
    let name = |entry: &Entry| {
        let space = if entry.argument.is_empty() { "" } else { " " };
        format!("{PREFIX}{}{space}", entry.name)
    };
    let is_at_name = split(line).1.is_empty();
    matching(line).filter(|_| is_at_name).map(name).collect()
}

fn matching(line: &str) -> impl Iterator<Item = &'static Entry> {
    let word = split(line).0;
    let is_whole = line.trim_start().len() > word.len();
    ENTRIES.iter().filter(move |entry| match is_whole {
        true => entry.name.eq_ignore_ascii_case(bare(word)),
        false => after(entry.name, bare(word))
            .or(after(PREFIX, word))
            .is_some(),
    })
}

fn entry_for(word: &str) -> Option<&'static Entry> {
    let name = bare(word);
    ENTRIES
        .iter()
        .find(|entry| entry.name.eq_ignore_ascii_case(name))
}

fn split(line: &str) -> (&str, &str) {
    let line = line.trim();
    let (word, argument) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (word, argument.trim_start())
}

fn bare(word: &str) -> &str {
    after(word, PREFIX).unwrap_or(word)
}

/// What follows `start` in `text`, if that begins with it in any case.
fn after<'a>(text: &'a str, start: &str) -> Option<&'a str> {
    let (head, tail) = text.split_at_checked(start.len())?;
    head.eq_ignore_ascii_case(start).then_some(tail)
}
