//! The node that users add. It is a handle to a car, which its world steps.

mod api;
mod call;
mod class;
mod dirt;
mod parts;
mod saving;
mod severity;

pub use class::CrushformDeformer;
