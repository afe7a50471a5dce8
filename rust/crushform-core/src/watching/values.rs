//! The values that a copy was made from, and which of them have been edited since.

/// How much of a source to read again.
#[derive(Clone, Copy, PartialEq)]
pub enum Check {
    /// For a copy that is synced before it is drawn.
    Nothing,
    /// What is likely to change, and this share of the rest: once a frame, however many cars ask.
    Share {
        frame: u64,
        share: f32,
    },
    Everything,
}

pub struct WatchedValue<N, V> {
    pub name: N,
    pub value: V,
    /// It is of a kind that games animate, or it has changed before.
    pub is_lively: bool,
    /// The place of the copy's parameter that takes it, if nothing else depends on it.
    pub feeds: Option<usize>,
    /// The number of its last edit, or 0.
    edit: u64,
}

pub struct WatchedValues<N, V> {
    all: Vec<WatchedValue<N, V>>,
    /// How many edits have been found.
    pub edits: u64,
    /// Something has changed that a parameter cannot carry over.
    pub is_outdated: bool,
    /// The frame and the share of the last check, and the place where the next begins.
    checked: (u64, f32),
    next: usize,
}

impl<N, V> Default for WatchedValues<N, V> {
    fn default() -> Self {
        Self {
            all: Vec::new(),
            edits: 0,
            is_outdated: false,
            checked: (0, 0.0),
            next: 0,
        }
    }
}

impl<N: PartialEq, V> WatchedValues<N, V> {
    /// If the name is new, `read` gives its value, and whether games often animate that.
    pub fn get(&mut self, name: N, read: impl FnOnce(&N) -> (V, bool)) -> &mut WatchedValue<N, V> {
        let known = self.all.iter().position(|it| it.name == name);
        let index = known.unwrap_or_else(|| {
            let (value, is_lively) = read(&name);
            self.all.push(WatchedValue {
                name,
                value,
                is_lively,
                feeds: None,
                edit: 0,
            });
            self.all.len() - 1
        });
        &mut self.all[index]
    }

    /// Keeps a close watch on whatever was lively in the list that this one replaces.
    pub fn succeed(&mut self, earlier: &Self) {
        for old in earlier.all.iter().filter(|it| it.is_lively) {
            let same = self.all.iter_mut().filter(|it| it.name == old.name);
            same.for_each(|it| it.is_lively = true);
        }
    }

    /// `changed` reads a value again, and returns it unless it is the one given.
    pub fn check(&mut self, check: Check, mut changed: impl FnMut(&N, &V) -> Option<V>) {
        let share = match check {
            Check::Share { frame, share } if (frame, share) > self.checked => {
                self.checked = (frame, share);
                share
            }
            Check::Everything => 1.0,
            _ => return,
        };
        let (all, first) = (self.all.len(), self.next);
        let count = (all as f32 * share).ceil() as usize;
        self.next = (first + count) % all.max(1);
        for (turn, index) in (first..all).chain(0..first).enumerate() {
            let it = &mut self.all[index];
            if (turn < count || it.is_lively)
                && let Some(value) = changed(&it.name, &it.value)
            {
                self.edits += 1;
                self.is_outdated |= it.feeds.is_none();
                (it.value, it.is_lively, it.edit) = (value, true, self.edits);
            }
        }
    }

    /// The places and the values of the parameters that have changed after this many edits.
    pub fn edited_after(&self, edits: u64) -> impl Iterator<Item = (usize, &V)> {
        let all = if edits < self.edits {
            &self.all[..]
        } else {
            &[]
        };
        let edited = all.iter().filter(move |it| it.edit > edits);
        edited.filter_map(|it| Some((it.feeds?, &it.value)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Forty values of 0. The first is lively, and each but the last feeds a parameter.
    fn watched() -> WatchedValues<usize, i32> {
        let mut values = WatchedValues::default();
        for name in 0..40 {
            values.get(name, |_| (0, name == 0)).feeds = (name < 39).then_some(name);
        }
        values
    }

    /// Returns the names that were read. The source holds 1 under each of `edited`.
    fn check(values: &mut WatchedValues<usize, i32>, frame: u64, edited: &[usize]) -> Vec<usize> {
        let mut read = Vec::new();
        values.check(Check::Share { frame, share: 0.05 }, |name, old| {
            read.push(*name);
            Some(i32::from(edited.contains(name))).filter(|now| now != old)
        });
        read
    }

    #[test]
    fn a_source_is_read_once_a_frame_and_a_share_at_a_time() {
        let mut values = watched();
        assert_eq!(check(&mut values, 1, &[]), [0, 1]);
        assert_eq!(check(&mut values, 1, &[]), [0; 0]);
        assert_eq!(check(&mut values, 2, &[]), [2, 3, 0]);
    }

    #[test]
    fn an_edit_is_found_within_a_round_and_watched_closely_from_then_on() {
        let mut values = watched();
        (1..=20).for_each(|frame| drop(check(&mut values, frame, &[30])));
        assert_eq!(Vec::from_iter(values.edited_after(0)), [(30, &1)]);
        assert_eq!(values.edited_after(values.edits).count(), 0);
        assert!(!values.is_outdated);
        let mut later = watched();
        later.succeed(&values);
        assert_eq!(check(&mut later, 21, &[]), [0, 1, 30]);
    }

    #[test]
    fn an_edit_that_feeds_no_parameter_outdates_the_copy() {
        let mut values = watched();
        values.check(Check::Everything, |name, _| (*name == 39).then_some(1));
        assert!(values.is_outdated);
    }
}
