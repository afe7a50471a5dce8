//! What a crash's signals say, and when they are raised.

use glam::Vec3;

use super::bodies::SAME_FACE;

/// A crash that is still growing is reported after this long, in seconds. Waiting longer would
/// report more of it, and make its sound late.
const LONGEST_WAIT: f32 = 0.045;

/// One signal of a crash, in the body's frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Report {
    pub collider: u64,
    pub point: Vec3,
    pub direction: Vec3,
    /// The crash's barrier speed, or the depth of its dent.
    pub amount: f32,
}

/// A report is made once, when its amount stops growing.
#[derive(Debug, Default)]
pub(super) enum Reporting {
    #[default]
    Nothing,
    Waiting {
        report: Report,
        age: f32,
        has_grown: bool,
    },
    Made,
}

impl Reporting {
    /// Begins with `first`, or gives what is waiting the amount that `grown` makes of its own.
    pub fn note(&mut self, first: Report, grown: impl FnOnce(f32) -> f32) {
        match self {
            Self::Nothing => {
                *self = Self::Waiting {
                    report: first,
                    age: 0.0,
                    has_grown: true,
                };
            }
            Self::Waiting {
                report, has_grown, ..
            } if first.direction.dot(report.direction) > SAME_FACE => {
                (report.amount, *has_grown) = (grown(report.amount), true);
            }
            _ => {}
        }
    }

    pub fn end_tick(&mut self, dt: f32) -> Option<Report> {
        let Self::Waiting {
            report,
            age,
            has_grown,
        } = self
        else {
            return None;
        };
        *age += dt;
        let due = (!std::mem::take(has_grown) || *age >= LONGEST_WAIT).then_some(*report)?;
        *self = Self::Made;
        Some(due)
    }
}
