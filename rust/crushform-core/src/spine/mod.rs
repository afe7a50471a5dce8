//! How a body's frame has bent: a small field of its own, which carries the dented metal along.

mod beam;
mod cage;
mod record;
mod strain;
mod warp;

pub(crate) use beam::{Beam, SLICES, ramp};
pub(crate) use cage::Cage;
pub(crate) use record::Spine;
pub(crate) use strain::Strain;
pub(crate) use warp::Warp;
