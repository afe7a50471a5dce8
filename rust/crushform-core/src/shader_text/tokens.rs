//! Splits shader text into words and signs, and joins them again.

/// A word, a quoted text or one sign. An operator or a number may be several, with no space between.
#[derive(Clone, Debug)]
pub(super) struct Token {
    pub text: String,
    pub follows_space: bool,
}

impl Token {
    pub fn is(&self, text: &str) -> bool {
        self.text == text
    }

    pub fn is_name(&self) -> bool {
        self.text
            .starts_with(|first: char| first.is_alphabetic() || first == '_')
    }
}

pub(super) fn split(line: &str) -> Vec<Token> {
    let is_in_word = |c: char| c.is_alphanumeric() || c == '_';
    let (mut tokens, mut rest, mut follows_space) = (Vec::new(), line, true);
    while let Some(first) = rest.chars().next() {
        let length = if is_in_word(first) {
            rest.find(|c| !is_in_word(c)).unwrap_or(rest.len())
        } else if first == '"' {
            rest[1..].find('"').map_or(rest.len(), |end| end + 2)
        } else {
            first.len_utf8()
        };
        let is_space = first.is_whitespace() || first == '\u{feff}';
        if !is_space {
            let text = rest[..length].to_owned();
            tokens.push(Token {
                text,
                follows_space,
            });
        }
        (rest, follows_space) = (&rest[length..], is_space);
    }
    tokens
}

/// Gives each statement a line.
pub(super) fn join(tokens: &[Token]) -> String {
    let mut text = String::new();
    for token in tokens {
        if token.follows_space && !text.is_empty() && !text.ends_with('\n') {
            text.push(' ');
        }
        text += &token.text;
        if ends_statement(token) {
            text.push('\n');
        }
    }
    text
}

pub(super) fn ends_statement(token: &Token) -> bool {
    matches!(&*token.text, ";" | "{" | "}")
}

pub(super) fn has_any(tokens: &[Token], words: &[&str]) -> bool {
    tokens.iter().any(|token| words.contains(&&*token.text))
}

/// Also joins continued lines. The `//` of a quoted `res://` path starts no comment.
pub(super) fn without_comments(code: &str) -> String {
    let code = code.replace("\r\n", "\n");
    let mut kept = String::new();
    let mut rest = code.as_str();
    while let Some(start) = rest.find(['/', '"']) {
        kept += &rest[..start];
        rest = &rest[start..];
        let end = if rest.starts_with("//") {
            rest.find('\n').unwrap_or(rest.len())
        } else if let Some(comment) = rest.strip_prefix("/*") {
            let end = comment.find("*/").map_or(rest.len(), |end| end + 4);
            kept.extend(rest[..end].matches('\n'));
            end
        } else {
            let quoted = rest
                .strip_prefix('"')
                .and_then(|text| text.find(['"', '\n']));
            let end = quoted.map_or(1, |end| end + 2);
            kept += &rest[..end];
            end
        };
        rest = &rest[end..];
    }
    (kept + rest).replace("\\\n", "")
}
