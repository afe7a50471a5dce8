//! The debug commands, their console, and what they draw. While nothing is drawn, none of it exists.

mod aim;
mod commands;
mod console;
mod drawing;
mod overlay;
mod panel;
mod scene;
mod view;
