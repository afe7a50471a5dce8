//! Every rule and number of Crushform. Units are metres, seconds and kilograms.

#![forbid(unsafe_code)]

pub mod roles;
pub mod subdivide;
