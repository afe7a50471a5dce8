//! The debug commands, their console, and what they draw. While nothing is drawn, none of it exists.

mod aim;
mod commands;
mod console;
mod overlay;
mod panel;
mod picture;
mod scene;
mod view;
