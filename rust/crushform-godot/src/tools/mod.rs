//! Debugging, and the editor's helpers.

mod debug;
mod export;
mod first_import;
pub mod help;
mod preview;
