//! Debugging, and the editor's helpers.

mod debug;
mod export;
pub mod help;
mod preview;
