//! Profiles as text, in Rusty Object Notation.

mod outline;
mod values;

use ron::error::{Position, SpannedError};
use ron::extensions::Extensions;
use ron::ser::PrettyConfig;
use ron::{Error, Options};

use crate::Profile;
use crate::spelling::{excerpt, nearest};

pub const MAX_BYTES: usize = 1 << 20;
const HEADING: &str =
    "// A Crushform profile, in metres and seconds. An omitted field takes its default.";

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum RonError {
    #[error("The text is longer than the limit of 1 MiB for a profile.")]
    TooLong,
    #[error("Line {0} is not UTF-8 text.")]
    NotText(usize),
    /// Both count from 1, and the column counts characters.
    #[error("At line {line}, column {column}: {fault}")]
    At {
        line: usize,
        column: usize,
        fault: String,
    },
}

impl RonError {
    fn at(text: &str, byte: usize, fault: String) -> Self {
        let before = &text[..byte];
        Self::At {
            line: 1 + before.matches('\n').count(),
            column: 1 + before.chars().rev().take_while(|&c| c != '\n').count(),
            fault,
        }
    }
}

/// A zone is written as itself, and an empty entry as `None`.
fn options() -> Options {
    Options::default().with_default_extension(Extensions::IMPLICIT_SOME)
}

/// Every field, in text that [`read`] turns back into the same bits.
pub fn write(profile: &Profile) -> String {
    let style = PrettyConfig::new().new_line("\n").depth_limit(3);
    let fields = options()
        .to_string_pretty(profile, style)
        .expect("a profile is only numbers, strings and lists");
    format!("{HEADING}\n{fields}\n")
}

/// The text of a file.
pub fn decode(bytes: &[u8]) -> Result<&str, RonError> {
    if bytes.len() > MAX_BYTES {
        return Err(RonError::TooLong);
    }
    str::from_utf8(bytes).map_err(|error| {
        let lines = bytes[..error.valid_up_to()].split(|&byte| byte == b'\n');
        RonError::NotText(lines.count())
    })
}

pub fn read(text: &str) -> Result<Profile, RonError> {
    if text.len() > MAX_BYTES {
        return Err(RonError::TooLong);
    }
    // The parser ends a comment only at a line feed, so one would swallow the lines after a lone CR.
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    let text = &text.replace('\r', "\n");
    let profile = options()
        .from_str(text)
        .map_err(|error| explain(text, error))?;
    match values::first_bad(&profile) {
        None => Ok(profile),
        Some((path, fault)) => {
            let byte = outline::value_of(text, &path).unwrap_or(0);
            Err(RonError::at(text, byte, format!("{path} {fault}.")))
        }
    }
}

/// Names the field that the parser stopped in.
fn explain(text: &str, error: SpannedError) -> RonError {
    let stop = byte_at(text, error.span.end);
    if outline::next_token(text, 0) == text.len() {
        let fault = "the text is empty, or only comments. The shortest profile is ().";
        return RonError::at(text, stop, fault.into());
    }
    let item = outline::item_before(text, stop);
    if let Some(item) = &item
        && let Some(number) = number_with_separators(&text[item.value..])
        && !matches!(error.code, Error::NoSuchStructField { .. })
    {
        let (path, number) = (&item.path, excerpt(number));
        let fault = format!(
            "{path} is {number}. Write a number with a decimal point and no other separator, such \
             as 0.03 or 1200.5."
        );
        return RonError::at(text, item.value, fault);
    }
    if let Some(stray) = text[stop..].chars().next().filter(|&next| is_stray(next)) {
        let fault = format!(
            "the character U+{:04X} is only allowed in a zone's name or a comment. Delete it, or \
             replace it with a plain ASCII character.",
            u32::from(stray)
        );
        return RonError::at(text, stop, fault);
    }
    let Some(item) = item else {
        let fault = format!(
            "this is not a profile, which looks like (dent_radius: 0.3). {}.",
            short(&error.code)
        );
        return RonError::at(text, stop, fault);
    };
    let path = item.path;
    let is_in_vector = [".position", ".size"].iter().any(|end| path.ends_with(end))
        && text
            .get(item.value..stop)
            .is_some_and(|read| !read.contains(')'));
    let (byte, fault) = match error.code {
        Error::NoSuchStructField {
            expected, found, ..
        } => {
            let hint = match nearest(&found, expected.iter().copied()) {
                Some(name) => format!("Did you mean {name}?"),
                None => format!("The fields here are {}.", expected.join(", ")),
            };
            (item.start, format!("{path} is not a field. {hint}"))
        }
        Error::DuplicateStructField { .. } => (item.start, format!("{path} is given twice.")),
        _ if is_in_vector => {
            let fault = format!(
                "{path} must be three numbers, such as (0.5, 1, -2.25). Write decimals with a \
                 point, and not with a comma."
            );
            (item.value, fault)
        }
        Error::ExpectedFloat => (item.value, format!("{path} must be a number, such as 0.5.")),
        Error::ExpectedBoolean => (item.value, format!("{path} must be true or false.")),
        Error::ExpectedString => (item.value, format!("{path} must be text in double quotes.")),
        Error::ExpectedComma => {
            let fault = format!(
                "a comma or a closing bracket must follow the value of {path}. Write numbers \
                 without units."
            );
            (stop, fault)
        }
        code => (stop, format!("in or after {path}: {}.", short(&code))),
    };
    RonError::at(text, byte, fault)
}

/// The number that `text` begins with, if it has a decimal comma or its digits are in groups.
/// RON does not allow either, and 1,200 could mean both, so neither is guessed at.
fn number_with_separators(text: &str) -> Option<&str> {
    const SEPARATORS: [char; 7] = [',', ' ', '\'', '’', '\u{a0}', '\u{202f}', '\u{2009}'];
    let is_digit = |letter: char| letter.is_ascii_digit();
    let unsigned = text.trim_start_matches(['+', '-']);
    let rest =
        unsigned.trim_start_matches(|it| is_digit(it) || it == '.' || SEPARATORS.contains(&it));
    let number = text[..text.len() - rest.len()].trim_end_matches(|it| !is_digit(it));
    let has_separators = number.contains(SEPARATORS) || number.matches('.').count() > 1;
    (unsigned.starts_with(is_digit) && has_separators).then_some(number)
}

/// What web pages and word processors put in place of a space, a quote or a minus, or what cannot
/// be seen at all.
fn is_stray(letter: char) -> bool {
    !(letter.is_ascii_graphic() || letter.is_ascii_whitespace() || letter.is_alphanumeric())
}

/// The parser's own words, which may quote any length of the text.
fn short(code: &Error) -> String {
    // The parser's advice here is Rust's syntax for odd names, and no field has one.
    if let Error::SuggestRawIdentifier(_) | Error::ExpectedIdentifier = code {
        return "Expected the name of a field, such as dent_radius, without quotes or hyphens"
            .into();
    }
    let words: Vec<_> = code.to_string().split(' ').take(30).map(excerpt).collect();
    words.join(" ")
}

fn byte_at(text: &str, place: Position) -> usize {
    let lines = text.split_inclusive('\n').take(place.line - 1);
    let start: usize = lines.map(str::len).sum();
    let column = text[start..].char_indices().nth(place.col - 1);
    column.map_or(text.len(), |(byte, _)| start + byte)
}
