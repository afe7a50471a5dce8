//! The dirt that a wheel throws, and how it lands on the lattice.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::pattern::{Columns, Level, Spot};
use crate::dirt_layer::{DirtKind, DirtLayer, FULL, Rounding, nearest_of_each};
use crate::lanes::{self, Lanes};
use crate::{Direction, Layout, Length, Point};

/// However long the drive, a node holds at most this many times its share of the spray. The
/// pattern thus keeps its soft edge.
const BUILD_UP: f32 = 1.6;
/// The wet that comes with each unit of mud.
const WET_IN_MUD: f32 = 0.3;

/// What one wheel has thrown, in the body's frame, whose +Y is up.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Throw {
    pub(super) contact: Point,
    pub(super) radius: Length,
    pub(super) heading: Direction,
    /// What lands where the spray is thickest.
    pub(super) amounts: [i16; 4],
    pub(super) rounding: Rounding,
}

impl Throw {
    pub(super) fn land(&self, layout: &Layout, dirt: &mut DirtLayer) {
        let (contact, radius) = (self.contact.get(), self.radius.metres().max(0.01));
        let back = -self.heading.get().with_y(0.0).normalize_or_zero();
        let (across, center) = (back.cross(Vec3::Y), layout.skin().center());
        let tail = layout.skin().span(back).1;
        let top = (layout.skin().max.y - contact.y).max(radius);
        let off_center = (contact - center).dot(across).abs();
        let row = layout.counts().x as usize;
        let heights =
            (0..layout.counts().y as usize).map(|y| layout.position(y * row).y - contact.y);
        let levels = Vec::from_iter(heights.map(|it| Level::new(it / radius, it / top)));
        let is_light =
            [DirtKind::Dust, DirtKind::Wet].map(|it| self.amounts[it as usize]) != [0; 2];
        for (nodes, position) in layout.floor_batches() {
            let offset = position - contact;
            let spot = Spot {
                behind: offset.toward(back) / radius,
                aside: offset.toward(across).abs() / radius,
                inboard: (off_center - (position - center).toward(across).abs()) / radius,
                from_tail: (tail - position.toward(back)) / radius,
            };
            let columns = Columns::new(spot);
            let is_node = lanes::each(|lane| f32::from(lane < nodes.len()));
            for (first, level) in (nodes.start..).step_by(row).zip(&levels) {
                let shares = columns.shares(level, is_light);
                for (kind, amount) in DirtKind::ALL.into_iter().zip(self.amounts) {
                    if amount != 0 {
                        let shares = shares[kind as usize] * is_node;
                        self.add(dirt, first, kind, amount, shares);
                        if kind == DirtKind::Mud {
                            self.add(dirt, first, DirtKind::Wet, amount, shares * WET_IN_MUD);
                        }
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn add(&self, dirt: &mut DirtLayer, first: usize, kind: DirtKind, amount: i16, shares: Lanes) {
        if lanes::any(shares) {
            let caps = nearest_of_each(shares * BUILD_UP * f32::from(FULL));
            dirt.add_batch_up_to(first, kind, self.rounding.shares_of(amount, shares), caps);
        }
    }
}
