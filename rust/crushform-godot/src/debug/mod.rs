//! The debug commands.

pub fn shut_down() {}
