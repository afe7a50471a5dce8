//! Finds the boxes that overlap another, without looking at those that are far from it.

use std::collections::{BTreeMap, HashMap};

use glam::{IVec3, Vec3};

use crate::Bounds;

/// The side of a cell of the grid, in metres: a few cars long.
const CELL: f32 = 16.0;

/// Boxes in the world, each under a key.
pub struct Neighbours<K> {
    boxes: BTreeMap<K, Bounds>,
    /// The keys, by the cell of their box's centre.
    cells: HashMap<IVec3, Vec<K>>,
    /// How far any box has ever reached from its centre.
    reach: Vec3,
}

impl<K> Default for Neighbours<K> {
    fn default() -> Self {
        Self {
            boxes: BTreeMap::new(),
            cells: HashMap::new(),
            reach: Vec3::ZERO,
        }
    }
}

impl<K: Copy + Ord> Neighbours<K> {
    pub fn all(&self) -> &BTreeMap<K, Bounds> {
        &self.boxes
    }

    pub fn insert(&mut self, key: K, bounds: Bounds) {
        self.remove(key);
        self.boxes.insert(key, bounds);
        self.cells
            .entry(cell_of(bounds.center()))
            .or_default()
            .push(key);
        self.reach = self.reach.max(bounds.size() / 2.0);
    }

    pub fn remove(&mut self, key: K) {
        let Some(cell) = self.boxes.remove(&key).map(|it| cell_of(it.center())) else {
            return;
        };
        let keys = self.cells.entry(cell).or_default();
        keys.retain(|other| *other != key);
        if keys.is_empty() {
            self.cells.remove(&cell);
        }
    }

    /// Adds the keys of the boxes that overlap `bounds` to `found`.
    pub fn overlapping(&self, bounds: Bounds, found: &mut impl Extend<K>) {
        let overlaps = |key: &&K| {
            let other = self.boxes[key];
            other.min.cmple(bounds.max).all() && bounds.min.cmple(other.max).all()
        };
        let (low, high) = (
            cell_of(bounds.min - self.reach),
            cell_of(bounds.max + self.reach),
        );
        if (high.as_dvec3() - low.as_dvec3() + 1.0).element_product() > self.boxes.len() as f64 {
            return found.extend(self.boxes.keys().filter(overlaps).copied());
        }
        for x in low.x..=high.x {
            for y in low.y..=high.y {
                for z in low.z..=high.z {
                    let keys = self.cells.get(&IVec3::new(x, y, z)).into_iter().flatten();
                    found.extend(keys.filter(overlaps).copied());
                }
            }
        }
    }
}

fn cell_of(point: Vec3) -> IVec3 {
    (point / CELL).floor().as_ivec3()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn scattered(index: u32, largest: f32) -> Bounds {
        let random = |salt: u32| {
            ((index * 7919 + salt * 104_729).wrapping_mul(2_654_435_761) >> 8) as f32 / 16_777_216.0
        };
        let center = (Vec3::new(random(1), random(2) * 0.1, random(3)) - 0.5) * 300.0;
        Bounds::centered(center, Vec3::new(random(4), random(5), random(6)) * largest)
    }

    #[test]
    fn it_finds_what_a_search_of_every_box_finds() {
        let mut neighbours = Neighbours::default();
        (0..600).for_each(|key| neighbours.insert(key, scattered(key, 12.0)));
        (0..600).step_by(3).for_each(|key| neighbours.remove(key));
        let mut total = 0;
        for probe in
            (1000..1200).map(|index| scattered(index, if index % 9 == 0 { 400.0 } else { 30.0 }))
        {
            let mut found = Vec::new();
            neighbours.overlapping(probe, &mut found);
            found.sort_unstable();
            let touches = |other: Bounds| {
                (other.center() - probe.center())
                    .abs()
                    .cmple((other.size() + probe.size()) / 2.0)
                    .all()
            };
            let expected: Vec<_> = (0..600)
                .filter(|key| key % 3 != 0 && touches(scattered(*key, 12.0)))
                .collect();
            assert_eq!(found, expected);
            total += found.len();
        }
        assert!(total > 200);
    }
}
