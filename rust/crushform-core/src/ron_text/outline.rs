//! Which field a place in RON text belongs to. The parser knows places and the profile's check
//! knows fields, and a message needs both. The text need not be well formed.

/// Deeper brackets are not followed. A profile has five levels.
const DEEPEST: usize = 8;

/// A field, or an entry of a list.
pub(super) struct Item {
    /// Such as `zones[2].box.size`.
    pub path: String,
    /// The bytes at which it and its value begin.
    pub start: usize,
    pub value: usize,
}

/// The last field whose name begins before the byte `end`, or entry that begins by then.
pub(super) fn item_before(text: &str, end: usize) -> Option<Item> {
    let items = Items::new(text).take_while(|item| item.start < end || item.value <= end);
    items.last()
}

/// The byte at which the value of `path` begins.
pub(super) fn value_of(text: &str, path: &str) -> Option<usize> {
    let item = Items::new(text).find(|item| item.path == path);
    item.map(|item| item.value)
}

/// The byte at which the first thing that is not blank or a comment begins, from `at` on.
pub(super) fn next_token(text: &str, mut at: usize) -> usize {
    loop {
        let rest = text[at..].trim_start();
        at = text.len() - rest.len();
        if rest.starts_with("//") {
            at += rest.find('\n').unwrap_or(rest.len());
        } else if rest.starts_with("/*") {
            at += comment_length(rest.as_bytes());
        } else {
            return at;
        }
    }
}

/// An open bracket.
struct Level {
    path: String,
    /// In a list, the entries so far, and whether the next token begins another.
    list: Option<(usize, bool)>,
}

struct Items<'a> {
    text: &'a str,
    at: usize,
    levels: Vec<Level>,
    /// The path of the value that is being read.
    path: String,
}

impl<'a> Items<'a> {
    fn new(text: &'a str) -> Self {
        Self {
            text,
            at: 0,
            levels: Vec::new(),
            path: String::new(),
        }
    }

    fn begin(&mut self, path: String, start: usize, value: usize) -> Option<Item> {
        self.path.clone_from(&path);
        self.at = value;
        Some(Item { path, start, value })
    }
}

impl Iterator for Items<'_> {
    type Item = Item;

    fn next(&mut self) -> Option<Item> {
        let mut is_after_mark = false;
        while self.levels.len() <= DEEPEST {
            let start = next_token(self.text, self.at);
            let token = token_at(&self.text[start..])?;
            self.at = next_token(self.text, start + token.len());
            let rest = &self.text[self.at..];
            let may_be_name = std::mem::replace(&mut is_after_mark, matches!(token, "(" | ","));
            // A name still counts if its colon is missing.
            let is_named = rest.starts_with(':')
                || may_be_name
                    && token.starts_with(char::is_alphabetic)
                    && !rest.starts_with([',', '(', ')']);
            let value = self.at + usize::from(rest.starts_with(':'));
            match (token, self.levels.last_mut()) {
                (")" | "]", _) => self.path = self.levels.pop()?.path,
                (",", Some(level)) => level.list.iter_mut().for_each(|list| list.1 = true),
                (_, Some(Level { path, list })) if list.is_some_and(|list| list.1) => {
                    let index = list.map_or(0, |list| list.0);
                    *list = Some((index + 1, false));
                    let path = format!("{path}[{index}]");
                    return self.begin(path, start, start);
                }
                ("(" | "[", _) => self.levels.push(Level {
                    path: self.path.clone(),
                    list: (token == "[").then_some((0, true)),
                }),
                (_, Some(Level { path, .. })) if is_named => {
                    let dot = if path.is_empty() { "" } else { "." };
                    let path = format!("{path}{dot}{}", crate::spelling::excerpt(token));
                    return self.begin(path, start, next_token(self.text, value));
                }
                _ => {}
            }
        }
        None
    }
}

/// The word, string or sign that `text` begins with. An unclosed string runs to the end.
fn token_at(text: &str) -> Option<&str> {
    let first = text.chars().next()?;
    let is_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    let after_hashes = text
        .strip_prefix('r')
        .map(|raw| raw.trim_start_matches('#'));
    let length = if let Some(inside) = after_hashes.and_then(|raw| raw.strip_prefix('"')) {
        let opening = text.len() - inside.len();
        let closing = format!("\"{}", &text[1..opening - 1]);
        inside.find(&closing).map(|at| opening + at + closing.len())
    } else if first == '"' {
        let mut is_escaped = true;
        let end = text.bytes().position(|byte| {
            let is_end = byte == b'"' && !is_escaped;
            is_escaped = byte == b'\\' && !is_escaped;
            is_end
        });
        end.map(|at| at + 1)
    } else if is_word(first) {
        text.find(|letter| !is_word(letter))
    } else {
        Some(first.len_utf8())
    };
    Some(&text[..length.unwrap_or(text.len())])
}

/// The length of the block comment that `text` begins with. They nest.
fn comment_length(text: &[u8]) -> usize {
    let (mut at, mut depth) = (2, 1);
    while depth > 0 && at < text.len() {
        (at, depth) = match &text[at..] {
            [b'/', b'*', ..] => (at + 2, depth + 1),
            [b'*', b'/', ..] => (at + 2, depth - 1),
            _ => (at + 1, depth),
        };
    }
    at
}
