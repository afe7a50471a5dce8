//! Where the dirt that a wheel throws lands. Lengths in the patterns are in wheel radii.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{DirtKind, DirtLayer, Rounding, fade, in_steps};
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

/// A node, as a wheel sees it.
#[derive(Clone, Copy)]
struct Place {
    behind: f32,
    aside: f32,
    /// How much nearer than the wheel to the middle of the body.
    inboard: f32,
    height: f32,
    /// From the end of the body that trails.
    from_tail: f32,
    /// 0 on the ground and 1 at the top of the body.
    level: f32,
}

impl Throw {
    pub(super) fn land(&self, layout: &Layout, dirt: &mut DirtLayer) {
        let (contact, radius) = (self.contact.get(), self.radius.metres().max(0.01));
        let back = -self.heading.get().with_y(0.0).normalize_or_zero();
        let across = back.cross(Vec3::Y);
        let tail = layout.skin().span(back).1;
        let top = (layout.skin().max.y - contact.y).max(radius);
        let off_center = |point: Vec3| (point - layout.skin().center()).dot(across).abs();
        for node in 0..layout.node_count() {
            let position = layout.position(node);
            let offset = position - contact;
            let place = Place {
                behind: offset.dot(back) / radius,
                aside: offset.dot(across).abs() / radius,
                inboard: (off_center(contact) - off_center(position)) / radius,
                height: offset.y / radius,
                from_tail: (tail - position.dot(back)) / radius,
                level: offset.y / top,
            };
            for (kind, amount) in DirtKind::ALL.into_iter().zip(self.amounts) {
                let share = if amount == 0 {
                    0.0
                } else {
                    place.share_of(kind)
                };
                if share == 0.0 {
                    continue;
                }
                let mut add = |kind, share: f32| {
                    dirt.add_up_to(
                        node,
                        kind,
                        self.rounding.share_of(amount, share),
                        in_steps(share * BUILD_UP),
                    )
                };
                add(kind, share);
                if kind == DirtKind::Mud {
                    add(DirtKind::Wet, share * WET_IN_MUD);
                }
            }
        }
    }
}

impl Place {
    fn share_of(self, kind: DirtKind) -> f32 {
        match kind {
            DirtKind::Mud | DirtKind::Snow => self.clods(),
            DirtKind::Wet => self
                .clods()
                .max(0.5 * self.mist() * fade(self.level, 0.5, 0.8)),
            DirtKind::Dust => (0.8 * self.mist() + 0.2 * self.clods()).max(self.haze()),
        }
    }

    /// What is heavy stays low.
    fn clods(self) -> f32 {
        let low = fade(self.level, 0.45, 0.7);
        if low == 0.0 {
            return 0.0;
        }
        // Only what flies out past the side can rise. The rest hits the floor, under the bonnet.
        let ceiling = 2.0 + 1.2 * fade(self.inboard, -0.3, 0.2);
        let thrown = self.arch().max(self.fan()) * fade(self.height, ceiling - 0.7, ceiling);
        thrown.max(self.wake()) * low
    }

    /// What is light goes higher and wider.
    fn mist(self) -> f32 {
        let spread = Self {
            behind: self.behind / 1.4,
            aside: self.aside / 1.8,
            height: self.height / 1.6,
            ..self
        };
        spread.arch().max(spread.fan()).max(1.6 * spread.wake())
    }

    /// The cloud that the whole body drives in.
    fn haze(self) -> f32 {
        0.04 + 0.08 * fade(-self.behind, -4.0, 4.0)
    }

    /// The wheel, and the lip of its arch, more at the back than at the front.
    fn arch(self) -> f32 {
        let above_hub = self.height - 1.0;
        let from_hub = (self.behind * self.behind + above_hub * above_hub).sqrt();
        let lean = 0.55 + 0.3 * fade(-self.behind, -1.0, 1.0);
        lean * fade(from_hub, 1.05, 1.55) * fade(self.aside, 0.9, 1.7)
    }

    /// A wedge that rises and widens behind the tyre, thickest along the sill.
    fn fan(self) -> f32 {
        if self.behind <= 0.0 {
            return 0.0;
        }
        let top = 1.4 + 0.45 * self.behind.min(3.4);
        let width = 0.9 + 0.1 * self.behind;
        self.behind.min(1.0)
            * fade(self.behind, 1.5, 10.0)
            * fade(self.height, 0.2 * top, top)
            * fade(self.aside, width, 2.0 * width)
    }

    /// The air that curls in behind the body carries spray onto all the width of its tail.
    fn wake(self) -> f32 {
        0.42 * fade(self.from_tail, 0.4, 1.8)
            * fade(self.height, 1.0, 3.4)
            * fade(self.aside, 1.5, 5.0)
            * fade(self.behind, 5.0, 16.0)
    }
}
