//! When each of the bodies on one connection has something to do.

use std::collections::BTreeMap;

use crate::turns::{Few, Turns};

/// Its members go by their bodies' keys. Times are on the post's clock.
pub struct Schedule<M> {
    members: BTreeMap<u64, (M, f64)>,
    turns: Turns<u64>,
    /// No member is due before this.
    next_due: f64,
}

impl<M> Default for Schedule<M> {
    fn default() -> Self {
        Self {
            members: BTreeMap::new(),
            turns: Turns::default(),
            next_due: 0.0,
        }
    }
}

impl<M> Schedule<M> {
    pub fn is_empty(&self) -> bool {
        self.members.is_empty()
    }

    pub fn get(&self, key: u64) -> Option<&M> {
        self.members.get(&key).map(|(member, _)| member)
    }

    /// It has nothing to do until [`Self::set_due`] says so.
    pub fn insert(&mut self, key: u64, member: M) {
        self.members.insert(key, (member, f64::INFINITY));
    }

    /// Another member may have taken the key meanwhile.
    pub fn remove_if(&mut self, key: u64, is_it: impl FnOnce(&M) -> bool) {
        if self.get(key).is_some_and(is_it) {
            self.members.remove(&key);
        }
    }

    pub fn set_due(&mut self, key: u64, due: f64) {
        if let Some(member) = self.members.get_mut(&key) {
            (member.1, self.next_due) = (due, self.next_due.min(due));
        }
    }

    pub fn set_all_due(&mut self) {
        self.members.values_mut().for_each(|member| member.1 = 0.0);
        self.next_due = 0.0;
    }

    /// One member in turn, which may have changed unannounced, and then those that are due. Each
    /// of these must be given its next time.
    pub fn take_due(&mut self, now: f64) -> Few<u64> {
        let mut keys = self.turns.next(&self.members, 1);
        if self.next_due <= now {
            self.next_due = f64::INFINITY;
            for (&key, &(_, due)) in &self.members {
                match due <= now {
                    true => keys.push(key),
                    false => self.next_due = self.next_due.min(due),
                }
            }
        }
        keys
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_gives_one_member_in_turn_and_those_that_are_due() {
        let mut schedule = Schedule::default();
        (1..=3).for_each(|key| schedule.insert(key, ()));
        schedule.set_due(3, 1.0);
        schedule.set_due(1, 2.0);
        assert_eq!(*schedule.take_due(0.5), [1]);
        assert_eq!(*schedule.take_due(1.0), [2, 3]);
        schedule.set_due(3, f64::INFINITY);
        assert_eq!(*schedule.take_due(2.0), [3, 1]);
        schedule.set_all_due();
        assert_eq!(*schedule.take_due(2.0), [1, 1, 2, 3]);
    }

    #[test]
    fn a_member_that_leaves_does_not_remove_its_successor() {
        let mut schedule = Schedule::default();
        schedule.insert(7, "old");
        schedule.insert(7, "new");
        schedule.remove_if(7, |it| *it == "old");
        assert_eq!(schedule.get(7), Some(&"new"));
        schedule.remove_if(7, |it| *it == "new");
        assert!(schedule.is_empty());
    }
}
