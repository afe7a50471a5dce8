//! Shares a fixed amount of work among many things, by taking them in turn.

use std::collections::BTreeMap;
use std::ops::Bound::{self, Excluded, Unbounded};

use smallvec::SmallVec;

/// A list that takes no memory of its own while it holds only what has its turn.
pub type Few<T> = SmallVec<[T; 4]>;

/// More keys than this are a crowd. Each has left the processor's caches by its next turn, so a turn
/// costs several times as much.
const CROWD: usize = 25;
/// Calls between two turns in a crowd. Lowering it finds edits sooner, and costs every frame.
const CROWD_INTERVAL: usize = 3;

/// Goes round the keys of a map, a few at a time.
pub struct Turns<K> {
    last: Option<K>,
    pause: usize,
}

impl<K> Default for Turns<K> {
    fn default() -> Self {
        Self {
            last: None,
            pause: 0,
        }
    }
}

impl<K: Copy + Ord> Turns<K> {
    /// The next `count` keys, or all of them if there are fewer.
    pub fn next<V>(&mut self, map: &BTreeMap<K, V>, count: usize) -> Few<K> {
        let keys = round_after(map, self.last).take(count);
        let keys: Few<K> = keys.map(|(key, _)| *key).collect();
        self.last = keys.last().copied().or(self.last);
        keys
    }

    /// As [`Self::next`] for a few keys. Of a crowd, it gives one key in every third call.
    pub fn next_sparingly<V>(&mut self, map: &BTreeMap<K, V>, count: usize) -> Few<K> {
        if map.len() <= CROWD {
            return self.next(map, count);
        }
        self.pause = (self.pause + 1) % CROWD_INTERVAL;
        self.next(map, usize::from(self.pause == 0))
    }
}

/// The range of the keys that come after `last`. With no `last`, it holds them all.
pub(crate) fn after<K>(last: Option<K>) -> (Bound<K>, Bound<K>) {
    (last.map_or(Unbounded, Excluded), Unbounded)
}

/// Every entry once, beginning after `last` and going round.
pub(crate) fn round_after<K: Ord, V>(
    map: &BTreeMap<K, V>,
    last: Option<K>,
) -> impl Iterator<Item = (&K, &V)> {
    map.range(after(last)).chain(map).take(map.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn turns_go_round_and_repeat_no_key() {
        let (mut turns, map) = (
            Turns::default(),
            BTreeMap::from([(1, ()), (4, ()), (9, ())]),
        );
        assert_eq!(*turns.next(&map, 2), [1, 4]);
        assert_eq!(*turns.next(&map, 2), [9, 1]);
        assert_eq!(*turns.next(&map, 7), [4, 9, 1]);
    }

    #[test]
    fn a_crowd_gets_fewer_turns_and_none_is_left_out() {
        let map = |count: u32| BTreeMap::from_iter((0..count).map(|key| (key, ())));
        assert_eq!(*Turns::default().next_sparingly(&map(25), 2), [0, 1]);
        let (mut turns, crowd) = (Turns::default(), map(30));
        let given = (0..90).flat_map(|_| turns.next_sparingly(&crowd, 2));
        assert!(given.eq(0..30));
    }
}
