//! The shape of what was hit, as a small height field.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::quantities::Length;

/// Samples a side. More would take an impact past 128 bytes.
pub(crate) const SIDE: usize = 9;
const ABSENT: u8 = u8::MAX;
const LEVELS: f32 = (ABSENT - 1) as f32;

pub(crate) type Grid<T> = [[T; SIDE]; SIDE];

/// A rectangle of columns on a push's plane, with the contact at the origin.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Patch {
    pub min: Vec2,
    pub max: Vec2,
}

impl Patch {
    pub const CONTACT: Self = Self {
        min: Vec2::ZERO,
        max: Vec2::ZERO,
    };

    pub fn from_stored(corners: [[Length; 2]; 2]) -> Self {
        let [a, b] = corners.map(|corner| Vec2::from_array(corner.map(Length::metres)));
        Self {
            min: a.min(b),
            max: a.max(b),
        }
    }

    pub fn stored(self) -> [[Length; 2]; 2] {
        [self.min, self.max].map(|corner| corner.to_array().map(Length::new))
    }

    pub fn size(&self) -> Vec2 {
        self.max - self.min
    }

    pub fn closest(&self, column: Vec2) -> Vec2 {
        column.max(self.min).min(self.max)
    }

    pub fn including(self, column: Vec2) -> Self {
        Self {
            min: self.min.min(column),
            max: self.max.max(column),
        }
    }

    /// The columns of a square grid from corner to corner, row by row.
    pub fn columns(self, side: usize) -> impl Iterator<Item = Vec2> {
        let spacing = self.size() / (side - 1) as f32;
        (0..side * side)
            .map(move |i| self.min + Vec2::new((i % side) as f32, (i / side) as f32) * spacing)
    }

    pub fn grid<T: Copy + Default>(self, mut value_at: impl FnMut(Vec2) -> T) -> Grid<T> {
        let mut grid = Grid::<T>::default();
        for (value, column) in grid.as_flattened_mut().iter_mut().zip(self.columns(SIDE)) {
            *value = value_at(column);
        }
        grid
    }

    /// Reads `grid` between its samples. Outside the patch, at the nearest column.
    pub fn interpolate(&self, grid: &Grid<f32>, column: Vec2) -> f32 {
        let share = (self.closest(column) - self.min) / self.size().max(Vec2::splat(1e-6));
        let at = share.clamp(Vec2::ZERO, Vec2::ONE) * (SIDE - 1) as f32;
        let (x, y) = ((at.x as usize).min(SIDE - 2), (at.y as usize).min(SIDE - 2));
        let row = |y: usize| grid[y][x] + (grid[y][x + 1] - grid[y][x]) * (at.x - x as f32);
        row(y) + (row(y + 1) - row(y)) * (at.y - y as f32)
    }
}

/// How far the other collider's surface stands back from the contact, over a patch.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Imprint {
    corners: [[Length; 2]; 2],
    /// The largest setback that `levels` can hold.
    relief: Length,
    levels: Grid<u8>,
}

impl Imprint {
    /// `setback_at` is `None` where there is no surface; one beyond `relief` counts as none.
    pub(crate) fn new(
        patch: Patch,
        relief: f32,
        mut setback_at: impl FnMut(Vec2) -> Option<f32>,
    ) -> Self {
        let levels = patch.grid(|column| {
            setback_at(column)
                .filter(|&setback| setback <= relief)
                .map_or(ABSENT, |setback| (setback / relief * LEVELS).round() as u8)
        });
        Self {
            corners: patch.stored(),
            relief: Length::new(relief),
            levels,
        }
    }

    pub(crate) fn patch(&self) -> Patch {
        Patch::from_stored(self.corners)
    }

    /// Makes another column the contact.
    pub(crate) fn move_origin(&mut self, to: Vec2) {
        let Patch { min, max } = self.patch();
        let (min, max) = (min - to, max - to);
        self.corners = Patch { min, max }.stored();
    }

    /// Tells how far the surface stands back at a column, if it is there at all.
    pub(crate) fn setbacks(&self) -> impl Fn(Vec2) -> Option<f32> + use<> {
        let (patch, relief) = (self.patch(), self.relief.metres());
        let pressed = self.pressed(relief);
        move |column| Some(relief - patch.interpolate(&pressed, column)).filter(|it| *it < relief)
    }

    /// How far each sample enters a flat face when the contact enters by `depth`.
    pub(crate) fn pressed(&self, depth: f32) -> Grid<f32> {
        let unit = self.relief.metres().max(0.0) / LEVELS;
        let entry = |level| {
            if level == ABSENT {
                0.0
            } else {
                (depth - f32::from(level) * unit).max(0.0)
            }
        };
        self.levels.map(|row| row.map(entry))
    }
}
