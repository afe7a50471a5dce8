//! When a body's shapes are carved again.

use crate::lanes::{WIDTH, splat};
use crate::offsets::Offsets;
use crate::{Lattice, Layout};

/// Seconds between two carvings. Fewer follow a long crash more closely, and cost a carving each.
const CARVE_INTERVAL: f32 = 0.1;
/// A change that moves no metal further than this, in metres and in cells, waits until the dents have
/// stopped changing. Raising it spares carvings in a pile-up, and leaves the shapes further behind.
const SLIGHT: f32 = 0.02;
const SLIGHT_CELLS: f32 = 0.15;
/// The dents have stopped changing after this many seconds.
const SETTLING: f32 = 0.25;

/// The default is that of a body that has never been carved.
#[derive(Default)]
pub struct CarvingSchedule {
    lag: Lag,
    /// How far the nodes had moved at the last carving. It is kept while the dents go on changing.
    carved: Option<(Layout, Offsets)>,
    /// Seconds until the next carving may begin, and until the dents count as settled.
    waiting: f32,
    settling: f32,
}

/// How far the shapes are behind the dents.
#[derive(Clone, Copy, Default, PartialEq)]
enum Lag {
    None,
    Slight,
    #[default]
    Unknown,
}

impl CarvingSchedule {
    pub fn note_dents(&mut self) {
        (self.lag, self.settling) = (Lag::Unknown, SETTLING);
    }

    /// The user has changed the shapes.
    pub fn note_shapes(&mut self) {
        (self.lag, self.carved) = (Lag::Unknown, None);
    }

    /// Whether the last carving is near enough to the dents for a crash to end.
    pub fn is_close(&self) -> bool {
        self.lag != Lag::Unknown
    }

    /// Whether the last carving was made from the dents as they are, and they have settled.
    pub fn is_idle(&self) -> bool {
        self.lag == Lag::None && self.carved.is_none()
    }

    pub fn pass(&mut self, seconds: f32) {
        self.waiting -= seconds;
        self.settling -= seconds;
    }

    /// Whether to carve now. If so, it counts as done.
    pub fn begins(&mut self, lattice: &Lattice) -> bool {
        if self.lag == Lag::Unknown && self.has_moved_slightly(lattice) {
            self.lag = Lag::Slight;
        }
        let is_settled = self.settling <= 0.0;
        let is_due = self.lag == Lag::Unknown || self.lag == Lag::Slight && is_settled;
        let begins = is_due && self.waiting <= 0.0;
        if begins {
            (self.lag, self.waiting) = (Lag::None, CARVE_INTERVAL);
            self.carved = Some((*lattice.layout(), lattice.moves().clone()));
        }
        self.carved.take_if(|_| is_settled);
        begins
    }

    fn has_moved_slightly(&self, lattice: &Lattice) -> bool {
        let layout = lattice.layout();
        let Some((_, before)) = self.carved.as_ref().filter(|it| it.0 == *layout) else {
            return false;
        };
        let most = SLIGHT.min(SLIGHT_CELLS * layout.cell_size()) / layout.step();
        (0..layout.node_count()).step_by(WIDTH).all(|first| {
            let moved = lattice.moves().load(first) - before.load(first);
            splat(most * most).simd_lt(moved.dot(moved)).to_bitmask() == 0
        })
    }
}
