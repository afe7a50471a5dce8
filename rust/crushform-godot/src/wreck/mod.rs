//! The nodes and shapes that follow a body's dents.

mod attachment;
mod balance;
mod collision;
mod mounts;
mod pieces;
mod riders;

pub use attachment::CrushformAttachment;
pub use collision::Collision;
pub use mounts::Mounts;
pub use riders::Riders;

use crushform_core::Layout;
use crushform_core::wreck::Displacement;
use glam::Mat3;

/// A body's dents, for what rides on them.
pub struct Dents<'a> {
    pub layout: &'a Layout,
    pub moved: Displacement<'a>,
    /// From the body's space to its frame.
    pub scale: Mat3,
}
