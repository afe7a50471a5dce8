//! What a node is called on every peer.

use godot::prelude::*;

/// The top of the branch that shares a node's MultiplayerAPI. The node must be inside the tree.
pub fn root_of(node: &Gd<Node>) -> Gd<Node> {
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
    let path = root.is_ancestor_of(node).then(|| root.get_path_to(node));
    path.unwrap_or_default().to_string()
}

/// The inverse of [`name_of`]. No name leads out of the branch.
pub fn node_named(body: &Gd<Node>, name: &str) -> Option<Gd<Node>> {
    let is_downward = |step: &str| !step.is_empty() && !step.contains(['.', ':', '%', '\0']);
    let is_plain = name.split('/').all(is_downward);
    is_plain.then(|| root_of(body).get_node_or_null(name))?
}
