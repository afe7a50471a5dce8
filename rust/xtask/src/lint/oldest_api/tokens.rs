//! Splits GDScript into words, strings and signs, and drops its comments.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token<'a> {
    /// A name, a keyword or a number.
    Word(&'a str),
    /// What lies between the quotes.
    Text(&'a str),
    /// Any other character. The end of a line is one, but for inside brackets.
    Sign(char),
}

/// Each token, with the number of its line.
pub fn of(script: &str) -> Vec<(usize, Token<'_>)> {
    let is_in_word = |c: char| c.is_alphanumeric() || c == '_';
    let (mut tokens, mut rest, mut line, mut depth) = (Vec::new(), script, 1, 0);
    while let Some(first) = rest.chars().next() {
        let (length, token) = match first {
            '#' => (rest.find('\n').unwrap_or(rest.len()), None),
            '"' | '\'' => quoted(rest),
            _ if is_in_word(first) => {
                let length = rest.find(|c| !is_in_word(c)).unwrap_or(rest.len());
                (length, Some(Token::Word(&rest[..length])))
            }
            _ => {
                depth += i32::from("([{".contains(first)) - i32::from(")]}".contains(first));
                let counts = !first.is_whitespace() || (first == '\n' && depth == 0);
                (first.len_utf8(), counts.then_some(Token::Sign(first)))
            }
        };
        tokens.extend(token.map(|token| (line, token)));
        line += rest[..length].matches('\n').count();
        rest = &rest[length..];
    }
    tokens
}

/// The string that `script` begins with, and its length with its quotes.
fn quoted(script: &str) -> (usize, Option<Token<'_>>) {
    let triple = script[..1].repeat(3);
    let quote = &script[..if script.starts_with(&triple) { 3 } else { 1 }];
    let (inside, mut is_escaped) = (&script[quote.len()..], false);
    for (at, c) in inside.char_indices() {
        if !is_escaped && inside[at..].starts_with(quote) {
            return (at + 2 * quote.len(), Some(Token::Text(&inside[..at])));
        }
        is_escaped = !is_escaped && c == '\\';
    }
    (script.len(), None)
}
