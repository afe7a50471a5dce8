//! One system for each World3D, which owns the frame and steps the cars. Start at [`step`].

mod alarm;
mod car;
mod handle;
mod node;
mod options;
pub mod parts;
mod pulses;
mod roster;
mod signals;
mod sleepers;
mod step;
mod views;

pub use alarm::Cause;
pub use car::Car;
pub use handle::CarHandle;
pub use node::{join, leave, shut_down, start_up};
pub use options::Options;

// The public nodes see nothing below the world but these.
pub use crate::model::{deformer_on, inspector};
pub use crate::physics::attachments::{AttachmentNode, OnMoved};
pub use crate::physics::dirt::volumes::{VolumeKind, VolumeNode, set_volume_in_tree};
