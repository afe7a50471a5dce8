//! Finds a model's panels and lamps with no set-up, and says when each gives way.
//!
//! A dedicated server knows only the names and the boxes of a model's nodes. A part that those alone
//! give has the same id and box there as on a client. Any other is known to the clients only, and
//! they agree on it because its stage follows from the dents.

mod candidates;
mod facts;
mod fittings;
mod guesses;
mod kind;
mod names;
mod nodes;
mod part;
mod pieces;
mod place;
mod search;
mod shells;
mod stages;
mod swinging;
mod wreckage;

pub use facts::{Choices, PartMesh, Wanted};
pub use kind::{Choice, PartKind};
pub use names::{kind_named, wheel_name};
pub use part::{FoundPart, FoundParts, MAX_PARTS, MeshParts};
pub use search::find;
pub use shells::Shells;
pub use stages::breaks_a_lamp_at;
pub use wreckage::{Backing, Change, Fall, PartRows, Stance, Wreckage};
