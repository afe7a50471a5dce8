//! Every rule and number of Crushform. Units are metres, seconds and kilograms.
//!
//! Contacts and script calls become [`Event`]s, and [`Damage::apply`] alone changes a [`Lattice`].

#![forbid(unsafe_code)]

pub mod arguments;
pub mod contact;
pub mod debug;
pub mod dented;
pub mod dirt;
pub mod ease;
pub mod edited;
pub mod effects;
pub mod glass;
pub mod mistakes;
pub mod model;
pub mod neighbours;
pub mod panels;
pub mod parts;
pub mod preview;
pub mod project;
pub mod pulse;
pub mod roles;
pub mod ron_text;
pub mod shader_text;
pub mod shading;
pub mod sketch;
pub mod snapshot;
pub mod subdivide;
pub mod sync;
pub mod texels;
pub mod turns;
pub mod watching;
pub mod wreck;
pub mod zones;

mod bending;
mod bounds;
mod box_index;
mod cached;
mod codec;
mod crash;
mod crush;
mod cuboid;
mod damage;
mod dent;
mod dirt_layer;
mod event;
mod frame;
mod hints;
mod impact;
mod imprint;
mod lanes;
mod lattice;
mod layout;
mod marks;
mod offsets;
mod profile;
mod quantities;
mod ray;
mod record;
mod scrape;
mod scratches;
mod settings;
mod share;
mod sparse;
mod spelling;
mod spine;
mod zone_list;

pub use bounds::Bounds;
pub use cached::CachedDamage;
pub use crash::Crash;
pub use crush::Crush;
pub use cuboid::Cuboid;
pub use damage::Damage;
pub use dirt::{DirtKind, Soiling};
pub use event::{Event, Layer};
pub use hints::PaintHint;
pub use impact::{Footprint, Impact};
pub use imprint::Imprint;
pub use lattice::Lattice;
pub use layout::{Layout, LayoutError};
pub use marks::{Mark, Marks};
pub use profile::{Profile, ProfileError};
pub use quantities::{Direction, Length, Point};
pub use scrape::{Scrape, Stripe};
pub use settings::{
    DentSettings, DirtSettings, LatticeSettings, PaintSettings, ReportSettings, Settings,
};
