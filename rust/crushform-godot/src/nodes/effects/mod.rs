//! The node that throws sparks, flakes and crumbs, smokes, and makes the sounds.

mod class;
mod reactions;
