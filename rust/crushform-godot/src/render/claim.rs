//! Who last told the rendering server what to draw for a node.
//!
//! When a mesh moves from one body to another, the new body may wire it before the old one has
//! noticed. The old one must then leave it be.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use godot::obj::InstanceId;
use parking_lot::Mutex;

static HOLDERS: LazyLock<Mutex<HashMap<InstanceId, Arc<AtomicBool>>>> =
    LazyLock::new(Mutex::default);

/// Holds until it is dropped, or until someone else claims the node.
pub struct Claim {
    node: InstanceId,
    holds: Arc<AtomicBool>,
}

impl Claim {
    /// Also tells whether it was taken from another holder.
    pub fn on(node: InstanceId) -> (Self, bool) {
        let (holds, mut holders) = (Arc::new(AtomicBool::new(true)), HOLDERS.lock());
        let earlier = holders.insert(node, holds.clone());
        let was_held = earlier.is_some_and(|it| it.swap(false, Ordering::Relaxed));
        (Self { node, holds }, was_held)
    }

    pub fn holds(&self) -> bool {
        self.holds.load(Ordering::Relaxed)
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        let mut holders = HOLDERS.lock();
        if self.holds() {
            holders.remove(&self.node);
        }
    }
}
