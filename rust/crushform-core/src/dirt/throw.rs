//! Where the dirt that a wheel throws lands. Lengths in the patterns are in wheel radii.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::dirt_layer::{DirtKind, DirtLayer, Rounding, in_steps};
use crate::lanes::{self, Lanes, splat};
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

/// Eight nodes, as a wheel sees them.
#[derive(Clone, Copy)]
struct Places {
    behind: Lanes,
    aside: Lanes,
    /// How much nearer than the wheel to the middle of the body.
    inboard: Lanes,
    height: Lanes,
    /// From the end of the body that trails.
    from_tail: Lanes,
    /// 0 on the ground and 1 at the top of the body.
    level: Lanes,
}

impl Throw {
    pub(super) fn land(&self, layout: &Layout, dirt: &mut DirtLayer) {
        let (contact, radius) = (self.contact.get(), self.radius.metres().max(0.01));
        let back = -self.heading.get().with_y(0.0).normalize_or_zero();
        let (across, center) = (back.cross(Vec3::Y), layout.skin().center());
        let tail = layout.skin().span(back).1;
        let top = (layout.skin().max.y - contact.y).max(radius);
        let off_center = (contact - center).dot(across).abs();
        for (nodes, position) in layout.batches() {
            let offset = position - contact;
            let places = Places {
                behind: offset.toward(back) / radius,
                aside: offset.toward(across).abs() / radius,
                inboard: (off_center - (position - center).toward(across).abs()) / radius,
                height: offset.y / radius,
                from_tail: (tail - position.toward(back)) / radius,
                level: offset.y / top,
            };
            let clods = places.clods();
            for (kind, amount) in DirtKind::ALL.into_iter().zip(self.amounts) {
                if amount == 0 {
                    continue;
                }
                let shares = nodes.clone().zip(places.share_of(kind, clods).to_array());
                for (node, share) in shares.filter(|(_, share)| *share != 0.0) {
                    let mut add = |kind, share: f32| {
                        let added = self.rounding.share_of(amount, share);
                        dirt.add_up_to(node, kind, added, in_steps(share * BUILD_UP))
                    };
                    add(kind, share);
                    if kind == DirtKind::Mud {
                        add(DirtKind::Wet, share * WET_IN_MUD);
                    }
                }
            }
        }
    }
}

impl Places {
    fn share_of(self, kind: DirtKind, clods: Lanes) -> Lanes {
        match kind {
            DirtKind::Mud | DirtKind::Snow => clods,
            DirtKind::Wet => clods.fast_max(0.5 * self.mist() * fade(self.level, 0.5, 0.8)),
            DirtKind::Dust => (0.8 * self.mist() + 0.2 * clods).fast_max(self.haze()),
        }
    }

    /// What is heavy stays low.
    fn clods(self) -> Lanes {
        let low = fade(self.level, 0.45, 0.7);
        if low.simd_ne(splat(0.0)).to_bitmask() == 0 {
            return low;
        }
        // Only what flies out past the side can rise. The rest hits the floor, under the bonnet.
        let ceiling = 2.0 + 1.2 * fade(self.inboard, -0.3, 0.2);
        let thrown =
            self.arch().fast_max(self.fan()) * fade_between(self.height, ceiling - 0.7, ceiling);
        thrown.fast_max(self.wake()) * low
    }

    /// What is light goes higher and wider.
    fn mist(self) -> Lanes {
        let spread = Self {
            behind: self.behind / 1.4,
            aside: self.aside / 1.8,
            height: self.height / 1.6,
            ..self
        };
        (spread.arch().fast_max(spread.fan())).fast_max(1.6 * spread.wake())
    }

    /// The cloud that the whole body drives in.
    fn haze(self) -> Lanes {
        0.04 + 0.08 * fade(0.0 - self.behind, -4.0, 4.0)
    }

    /// The wheel, and the lip of its arch, more at the back than at the front.
    #[inline(always)]
    fn arch(self) -> Lanes {
        let above_hub = self.height - 1.0;
        let from_hub = (self.behind * self.behind + above_hub * above_hub).sqrt();
        let lean = 0.55 + 0.3 * fade(0.0 - self.behind, -1.0, 1.0);
        lean * fade(from_hub, 1.05, 1.55) * fade(self.aside, 0.9, 1.7)
    }

    /// A wedge that rises and widens behind the tyre, thickest along the sill.
    #[inline(always)]
    fn fan(self) -> Lanes {
        let behind = self.behind.fast_max(splat(0.0));
        let top = 1.4 + 0.45 * behind.fast_min(splat(3.4));
        let width = 0.9 + 0.1 * behind;
        behind.fast_min(splat(1.0))
            * fade(behind, 1.5, 10.0)
            * fade_between(self.height, 0.2 * top, top)
            * fade_between(self.aside, width, 2.0 * width)
    }

    /// The air that curls in behind the body carries spray onto all the width of its tail.
    #[inline(always)]
    fn wake(self) -> Lanes {
        0.42 * fade(self.from_tail, 0.4, 1.8)
            * fade(self.height, 1.0, 3.4)
            * fade(self.aside, 1.5, 5.0)
            * fade(self.behind, 5.0, 16.0)
    }
}

#[inline(always)]
fn fade(value: Lanes, full: f32, none: f32) -> Lanes {
    fade_between(value, splat(full), splat(none))
}

/// [`super::fade`], in each lane.
#[inline(always)]
fn fade_between(value: Lanes, full: Lanes, none: Lanes) -> Lanes {
    let left = lanes::clamp((none - value) / (none - full), 0.0, 1.0);
    left * left * (3.0 - 2.0 * left)
}
