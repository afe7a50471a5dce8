//! A limit on how fast something is done.

/// Allows a burst, and then a steady rate.
#[derive(Clone, Copy, Debug)]
pub(super) struct Allowance {
    per_second: f64,
    burst: f64,
    /// When all that was spent will have been earned back.
    repaid_at: f64,
}

impl Allowance {
    pub fn new(per_second: f64, burst: f64) -> Self {
        Self {
            per_second,
            burst,
            repaid_at: f64::NEG_INFINITY,
        }
    }

    /// From when there is something to spend.
    pub fn opens_at(&self) -> f64 {
        self.repaid_at - (self.burst - 1.0) / self.per_second
    }

    pub fn spend(&mut self, amount: f64, now: f64) {
        self.repaid_at = self.repaid_at.max(now) + amount / self.per_second;
    }
}
