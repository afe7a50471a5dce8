//! Where the dirt that a wheel throws lands. Lengths are in wheel radii.
//!
//! What depends on the height alone, or not on the height at all, is worked out once. Stored events
//! depend on the bits of the result.

use crate::dirt_layer;
use crate::lanes::{self, Lanes, splat};

/// What is light goes this much further back, wider and higher than what is heavy.
const MIST_BEHIND: f32 = 1.4;
const MIST_ASIDE: f32 = 1.8;
const MIST_HEIGHT: f32 = 1.6;
/// From the hub, the arch is covered in full up to the first distance, and not at all past the second.
const ARCH: [f32; 2] = [1.05, 1.55];

/// Eight places on the ground, as a wheel sees them.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub behind: Lanes,
    pub aside: Lanes,
    /// How much nearer than the wheel to the middle of the body.
    pub inboard: Lanes,
    /// From the end of the body that trails.
    pub from_tail: Lanes,
}

/// One height above the ground.
pub(super) struct Level {
    /// For what is heavy, and for what is light.
    heights: [Height; 2],
    /// How much of the clods, and of the wet mist, gets this high on the body.
    clods: f32,
    wet: f32,
}

struct Height {
    height: f32,
    wake: f32,
}

impl Level {
    /// `share` is 0 on the ground and 1 at the top of the body.
    pub fn new(height: f32, share: f32) -> Self {
        Self {
            heights: [height, height / MIST_HEIGHT].map(|height| Height {
                height,
                wake: dirt_layer::fade(height, 1.0, 3.4),
            }),
            clods: dirt_layer::fade(share, 0.45, 0.7),
            wet: dirt_layer::fade(share, 0.5, 0.8),
        }
    }
}

/// The nodes above a [`Spot`].
pub(super) struct Columns {
    heavy: Plume,
    light: Plume,
    /// Only what flies out past the side can rise. The rest hits the floor, under the bonnet.
    ceiling: Lanes,
    /// The cloud that the whole body drives in.
    haze: Lanes,
}

impl Columns {
    #[inline(always)]
    pub fn new(spot: Spot) -> Self {
        Self {
            heavy: Plume::new(spot),
            light: Plume::new(Spot {
                behind: spot.behind / MIST_BEHIND,
                aside: spot.aside / MIST_ASIDE,
                ..spot
            }),
            ceiling: 2.0 + 1.2 * fade(spot.inboard, -0.3, 0.2),
            haze: 0.04 + 0.08 * fade(0.0 - spot.behind, -4.0, 4.0),
        }
    }

    /// The share of each [`DirtKind`](super::DirtKind) that lands at a level. Those of dust and wet are
    /// right only if `is_light`.
    #[inline(always)]
    pub fn shares(&self, level: &Level, is_light: bool) -> [Lanes; 4] {
        let ([heavy, light], mut clods, mut mist) = (&level.heights, splat(0.0), splat(0.0));
        if level.clods != 0.0 {
            let mut thrown = self.heavy.thrown(heavy);
            if lanes::any(thrown) {
                thrown *= fade_between(splat(heavy.height), self.ceiling - 0.7, self.ceiling);
            }
            clods = thrown.fast_max(self.heavy.wake(heavy)) * level.clods;
        }
        if is_light {
            mist = (self.light.thrown(light)).fast_max(1.6 * self.light.wake(light));
        }
        let dust = (0.8 * mist + 0.2 * clods).fast_max(self.haze);
        [dust, clods, clods, clods.fast_max(0.5 * mist * level.wet)]
    }
}

/// The three ways in which spray lands, each `None` where it misses the columns.
struct Plume {
    arch: Option<Arch>,
    fan: Option<Fan>,
    /// The air that curls in behind the body carries spray onto all the width of its tail. These are
    /// its shares by the distance from the tail, aside and behind.
    wake: Option<[Lanes; 3]>,
}

/// The wheel, and the lip of its arch, more at the back than at the front.
struct Arch {
    behind_squared: Lanes,
    lean: Lanes,
    aside: Lanes,
}

/// A wedge that rises and widens behind the tyre, thickest along the sill.
struct Fan {
    along: Lanes,
    top: Lanes,
    aside: Lanes,
}

impl Plume {
    #[inline(always)]
    fn new(spot: Spot) -> Self {
        let arch = Arch {
            behind_squared: spot.behind * spot.behind,
            lean: 0.55 + 0.3 * fade(0.0 - spot.behind, -1.0, 1.0),
            aside: fade(spot.aside, 0.9, 1.7),
        };
        let is_on_arch = arch.aside * fade(arch.behind_squared.sqrt(), ARCH[0], ARCH[1]);
        let behind = spot.behind.fast_max(splat(0.0));
        let width = 0.9 + 0.1 * behind;
        let fan = Fan {
            along: behind.fast_min(splat(1.0)) * fade(behind, 1.5, 10.0),
            top: 1.4 + 0.45 * behind.fast_min(splat(3.4)),
            aside: fade_between(spot.aside, width, 2.0 * width),
        };
        let wake = [
            0.42 * fade(spot.from_tail, 0.4, 1.8),
            fade(spot.aside, 1.5, 5.0),
            fade(spot.behind, 5.0, 16.0),
        ];
        Self {
            arch: lanes::any(is_on_arch).then_some(arch),
            fan: lanes::any(fan.along * fan.aside).then_some(fan),
            wake: lanes::any(wake[0]).then_some(wake),
        }
    }

    /// What the arch and the fan get.
    #[inline(always)]
    fn thrown(&self, &Height { height, .. }: &Height) -> Lanes {
        let (mut thrown, above_hub) = (splat(0.0), height - 1.0);
        if let Some(arch) = &self.arch {
            let from_hub = (arch.behind_squared + above_hub * above_hub).sqrt();
            thrown = arch.lean * fade(from_hub, ARCH[0], ARCH[1]) * arch.aside;
        }
        if let Some(fan) = &self.fan {
            let under_top = fade_between(splat(height), 0.2 * fan.top, fan.top);
            thrown = thrown.fast_max(fan.along * under_top * fan.aside);
        }
        thrown
    }

    #[inline(always)]
    fn wake(&self, height: &Height) -> Lanes {
        match self.wake {
            Some([tail, aside, behind]) => tail * height.wake * aside * behind,
            None => splat(0.0),
        }
    }
}

#[inline(always)]
fn fade(value: Lanes, full: f32, none: f32) -> Lanes {
    fade_between(value, splat(full), splat(none))
}

/// [`dirt_layer::fade`], in each lane.
#[inline(always)]
fn fade_between(value: Lanes, full: Lanes, none: Lanes) -> Lanes {
    let left = lanes::clamp((none - value) / (none - full), 0.0, 1.0);
    left * left * (3.0 - 2.0 * left)
}
