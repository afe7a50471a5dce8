//! Every rule and number of Crushform. Units are metres, seconds and kilograms.
//!
//! Contacts and script calls become [`Event`]s, and [`Damage::apply`] alone changes a [`Lattice`].

#![forbid(unsafe_code)]

pub mod contact;
pub mod roles;
pub mod subdivide;

mod bounds;
mod damage;
mod dent;
mod event;
mod frame;
mod imprint;
mod lattice;
mod layout;
mod profile;
mod settings;

pub use bounds::Bounds;
pub use damage::Damage;
pub use event::{Event, Footprint, Impact, Length};
pub use imprint::Imprint;
pub use lattice::Lattice;
pub use layout::{Layout, LayoutError};
pub use profile::{Profile, ProfileError};
pub use settings::{DentSettings, LatticeSettings, PaintSettings, Settings};
