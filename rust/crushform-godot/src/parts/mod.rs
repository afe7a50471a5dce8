//! Parts that come loose and fall off.

pub fn register_settings() {}

pub fn shut_down() {}
