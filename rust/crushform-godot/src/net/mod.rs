//! Carries [`crushform_core::sync`]'s messages over Godot's high-level multiplayer.
//!
//! Godot logs an error for an RPC to a node that the receiver lacks, as it lacks a body that spawns
//! late or was just freed. So all bodies share one hidden [`carrier`], which is always there.

mod carrier;
mod exchange;
mod link;

use std::sync::atomic::AtomicU64;

use godot::classes::{Engine, SceneTree};
use godot::prelude::*;

pub use link::Link;

/// Since the game began, to and from all peers, without the transport's own headers.
pub static BYTES_SENT: AtomicU64 = AtomicU64::new(0);
pub static BYTES_RECEIVED: AtomicU64 = AtomicU64::new(0);

/// Gives the game its carrier, before any peer can send to it.
pub fn start_up() {
    let engine = Engine::singleton();
    let main_loop = engine.get_main_loop().filter(|_| !engine.is_editor_hint());
    if let Some(tree) = main_loop.and_then(|main_loop| main_loop.try_cast::<SceneTree>().ok())
        && let Some(root) = tree.get_root()
    {
        carrier::add_to(root.upcast());
    }
}

/// The top of the branch that shares a node's MultiplayerAPI. The node must be inside the tree.
fn root_of(node: &Gd<Node>) -> Gd<Node> {
    let api = node.get_multiplayer();
    let mut root = node.clone();
    while let Some(parent) = root.get_parent().filter(|up| up.get_multiplayer() == api) {
        root = parent;
    }
    root
}

/// What `node` is called on every peer, or an empty name if it is outside the branch of `body`.
pub fn name_of(body: &Gd<Node>, node: &Gd<Node>) -> String {
    let root = root_of(body);
    if root.is_ancestor_of(node) {
        root.get_path_to(node).to_string()
    } else {
        String::new()
    }
}

/// The inverse of [`name_of`]. No name leads out of the branch.
pub fn node_named(body: &Gd<Node>, name: &str) -> Option<Gd<Node>> {
    let is_downward = |step: &str| !step.is_empty() && !step.contains(['.', ':', '%', '\0']);
    let is_plain = name.split('/').all(is_downward);
    is_plain.then(|| root_of(body).get_node_or_null(name))?
}
