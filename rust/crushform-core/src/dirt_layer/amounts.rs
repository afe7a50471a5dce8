//! Amounts of dirt, as the thousandths that a node holds.

use crate::lanes::{self, Lanes, WIDTH, splat};

/// Thousandths for eight nodes.
pub(crate) type Steps = [i16; WIDTH];

/// The stored value of a full coat. Finer steps would make a saved body larger.
pub(crate) const FULL: i16 = 1000;

/// The most coats in one event. No node gets all of a throw, so more than one still counts.
pub(crate) const MOST_AT_ONCE: f32 = 30.0;

/// 1 up to `full`, falling smoothly to 0 at `none`, which must be greater.
pub(crate) fn fade(value: f32, full: f32, none: f32) -> f32 {
    let left = ((none - value) / (none - full)).clamp(0.0, 1.0);
    left * left * (3.0 - 2.0 * left)
}

/// A share of a full coat, in thousandths.
pub(crate) fn in_steps(amount: f32) -> i16 {
    nearest(amount * f32::from(FULL))
}

/// As `round`, which most x86-64 builds leave to a call into the C library.
pub(crate) fn nearest(value: f32) -> i16 {
    (value + 0.5_f32.next_down().copysign(value)) as i16
}

/// [`nearest`] in each lane.
#[inline(always)]
pub(crate) fn nearest_of_each(values: Lanes) -> Steps {
    lanes::to_i16(values + splat(0.5_f32.next_down()).copysign(values))
}

/// Takes the whole thousandths out of `owed`, and leaves the rest for next time.
pub(crate) fn pay(owed: &mut f32) -> i16 {
    let due = owed.clamp(-MOST_AT_ONCE, MOST_AT_ONCE);
    let steps = in_steps(due);
    *owed = due - f32::from(steps) / f32::from(FULL);
    steps
}

#[cfg(test)]
mod tests {
    #[test]
    fn nearest_agrees_with_round_on_both_sides_of_every_half() {
        for halves in -70_000..70_000 {
            let half = halves as f32 / 2.0;
            for value in [half.next_down(), half, half.next_up()] {
                assert_eq!(super::nearest(value), value.round() as i16, "{value}");
                let each = super::nearest_of_each(super::splat(value));
                assert_eq!(each[0], value.round() as i16, "{value}");
            }
        }
    }
}
