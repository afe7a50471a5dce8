//! Who last told the rendering server what to draw for a node.
//!
//! When a mesh moves from one body to another, the new body may wire it before the old one has
//! noticed. The old one must then leave it be.

use std::collections::HashMap;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering};

use godot::obj::InstanceId;
use parking_lot::Mutex;

static HOLDERS: LazyLock<Mutex<HashMap<InstanceId, u64>>> = LazyLock::new(Mutex::default);
static NEXT_TICKET: AtomicU64 = AtomicU64::new(0);

/// Holds until it is dropped, or until someone else claims the node.
pub struct Claim {
    node: InstanceId,
    ticket: u64,
}

impl Claim {
    /// Also tells whether it was taken from another holder.
    pub fn on(node: InstanceId) -> (Self, bool) {
        let ticket = NEXT_TICKET.fetch_add(1, Ordering::Relaxed);
        let was_held = HOLDERS.lock().insert(node, ticket).is_some();
        (Self { node, ticket }, was_held)
    }

    pub fn holds(&self) -> bool {
        HOLDERS.lock().get(&self.node) == Some(&self.ticket)
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        if self.holds() {
            HOLDERS.lock().remove(&self.node);
        }
    }
}
