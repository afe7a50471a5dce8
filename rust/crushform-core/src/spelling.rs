//! What a misspelt name was meant to be.

/// The name that is closest to `typed`, in any case, if one is close.
pub(crate) fn nearest<'a>(
    typed: &str,
    names: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let typed: Vec<char> = typed.to_lowercase().chars().take(LONGEST).collect();
    names
        .into_iter()
        .map(|name| (edits(&typed, &name.to_lowercase()), name))
        .filter(|(edits, name)| *edits <= name.len().div_ceil(3))
        .min_by_key(|(edits, _)| *edits)
        .map(|(_, name)| name)
}

/// The characters compared. No name is half as long.
const LONGEST: usize = 64;

/// Levenshtein's distance.
fn edits(from: &[char], to: &str) -> usize {
    let mut row: Vec<usize> = (0..=from.len()).collect();
    for wanted in to.chars() {
        let mut diagonal = row[0];
        row[0] += 1;
        for (i, &had) in from.iter().enumerate() {
            let swapped = diagonal + usize::from(had != wanted);
            diagonal = row[i + 1];
            row[i + 1] = swapped.min(row[i] + 1).min(diagonal + 1);
        }
    }
    row[from.len()]
}

/// Someone's text as a message may quote it: short, and on one line.
pub(crate) fn excerpt(text: &str) -> String {
    let mut short: String = text
        .chars()
        .take(LONGEST)
        .map(|letter| if letter.is_control() { ' ' } else { letter })
        .collect();
    if text.chars().nth(LONGEST).is_some() {
        short.push('…');
    }
    short
}
