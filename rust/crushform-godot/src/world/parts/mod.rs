//! Parts that come loose and fall off. A part's stage is a mark in its car's damage, and its nodes
//! show that mark.

mod carried;
mod falling;
mod found;
mod hanging;
mod list;
mod part;
mod rolling;
mod showing;
mod warnings;
mod wheel;

pub use carried::body_above;
pub use found::show_found;
pub use hanging::{gravity_at, steered_end};
pub use list::{ListedPart, Parts};
pub use part::{NodeChanges, Part, PartNode, PartRef, PartSettings};
pub use rolling::show_wheels;
pub use showing::{advance, show};
pub use warnings::warnings;
pub use wheel::CarWheel;
