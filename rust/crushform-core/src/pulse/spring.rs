//! How crushing metal resists. The figures fit NHTSA's tests 8545, 9692, 10146 and 7523.

/// The force at the first touch, as the share of the whole travel that would give it. Lowering it
/// makes a shorter pulse with a higher peak.
const TOE: f32 = 0.12;
/// A body with nothing left to crush still gives this much, in metres.
const LEAST_TRAVEL: f32 = 0.02;

/// The deepest that metal is pushed in, for it to spring back to `depth`.
pub(super) fn travel_for(depth: f32) -> f32 {
    depth + (0.8 * depth).min(0.3 * depth + 0.06).min(0.25)
}

/// The share of its closing speed that a crash gives back. Harder crashes give back less.
pub(super) fn rebound_at(speed: f32) -> f32 {
    (0.2 - 0.004 * speed).max(0.06)
}

/// A force that grows in step with the crush, and has taken `energy` at the end of its travel.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spring {
    pub travel: f32,
    pub energy: f32,
}

impl Spring {
    /// For dents of these lasting depths.
    pub fn new(depths: impl Iterator<Item = f32>, energy: f32) -> Self {
        Self {
            travel: depths.map(travel_for).sum::<f32>().max(LEAST_TRAVEL),
            energy,
        }
    }

    /// The force at a crush of `at`. It is raised as far as it must be, to take the energy that is
    /// `left` within the rest of the travel.
    pub fn force(&self, at: f32, left: f32) -> f32 {
        let (toe, at) = (TOE * self.travel, at.min(self.travel));
        let work_from = |from: f32| (self.travel - from) * (toe + (self.travel + from) / 2.0);
        let needed = left / work_from(at).max(1e-6);
        (self.energy / work_from(0.0)).max(needed) * (toe + at)
    }
}
