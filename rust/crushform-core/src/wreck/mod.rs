//! What the dents mean to a game. All of it is read from the lattice, so a server needs no mesh.

mod blast;
mod carry;
mod collision;
mod severity;
mod thresholds;
mod wheel;

pub use blast::Blast;
pub use carry::{Mount, panel_turn};
pub use collision::{
    CarvingSchedule, Corners, HalfSpace, Hull, Keepout, MOST_PIECES, Overlap, Room, carve,
    corners_of,
};
pub use severity::{Area, Side, severity};
pub use thresholds::{DEFAULT_THRESHOLDS, Passed, Thresholds};
pub use wheel::{Displacement, Wheel, WheelDamage};
