//! What has happened to a body's panes and parts.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::Point;

/// A pane or a part has reached a stage of its ruin.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mark {
    /// The same on every machine, and in every run.
    pub id: u32,
    /// From 1. It only grows, until a repair.
    pub stage: u8,
    /// Where the damage came from, on the undamaged body.
    pub point: Point,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Marks(BTreeMap<u32, Mark>);

impl Marks {
    /// Marks with further ids are ignored.
    pub const MOST: usize = 256;

    pub fn get(&self, id: u32) -> Option<&Mark> {
        self.0.get(&id)
    }

    /// 0 for what is whole.
    pub fn stage(&self, id: u32) -> u8 {
        self.get(id).map_or(0, |mark| mark.stage)
    }

    /// In the order of their ids.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Mark> {
        self.0.values()
    }

    pub(crate) fn add(&mut self, mark: Mark) {
        let has_room = self.0.len() < Self::MOST || self.0.contains_key(&mark.id);
        if has_room && mark.stage > self.stage(mark.id) {
            self.0.insert(mark.id, mark);
        }
    }
}

impl FromIterator<Mark> for Marks {
    fn from_iter<I: IntoIterator<Item = Mark>>(marks: I) -> Self {
        let mut all = Self::default();
        marks.into_iter().for_each(|mark| all.add(mark));
        all
    }
}
