//! Replication over Godot's multiplayer.

pub fn shut_down() {}
