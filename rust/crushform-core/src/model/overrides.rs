//! The user's choices of role, keyed `meshes/<path from the body>` or `materials/<name>`.

use std::collections::HashMap;

use crate::roles::Role;

#[derive(Clone, Default, PartialEq)]
pub struct Overrides(pub HashMap<String, Role>);

impl Overrides {
    /// The choice for the node, or else for its nearest ancestor that has one.
    pub fn for_mesh(&self, path: &[String]) -> Option<Role> {
        if self.0.is_empty() {
            return None;
        }
        mesh_keys(path).find_map(|key| self.0.get(&key).copied())
    }
}

pub fn mesh_key(path: &[String]) -> String {
    format!("meshes/{}", label(path))
}

/// Every key that reaches the node: its own, then its ancestors'.
pub fn mesh_keys(path: &[String]) -> impl Iterator<Item = String> {
    (0..=path.len()).rev().map(|depth| mesh_key(&path[..depth]))
}

/// The path as a NodePath writes it.
pub fn label(path: &[String]) -> String {
    if path.is_empty() {
        ".".into()
    } else {
        path.join("/")
    }
}
