//! An impact, as it meets one body.

use super::crumple::Cause;
use super::die::Die;
use crate::frame::Frame;

pub(super) struct Push {
    pub cause: Cause,
    pub frame: Frame,
    pub die: Die,
    /// What it would leave in undamaged metal.
    pub depth: f32,
    /// The deepest that the contact may lie.
    pub cap: f32,
    /// At the contact.
    pub stiffness: f32,
    /// How deep the contact lies before and after.
    pub contact: (f32, f32),
    /// No column goes deeper than this.
    pub deepest: f32,
}
