//! How a car asks its world to look at it. Any thread may ring, and no car is borrowed for it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use godot::prelude::*;
use parking_lot::Mutex;

/// Why a car must be looked at, where it cannot see that for itself.
#[derive(Clone, Copy)]
pub enum Cause {
    /// A mesh, a shape, a wheel, a part or an attachment came or went.
    NodesChanged,
    /// One went. A survey from a handler of its exit still found it.
    NodeLost,
    /// What follows the dents must be placed again.
    FollowerMoved,
}

/// The cars of one world that have rung.
pub struct Inbox {
    /// The World3D, and the node that steps it.
    pub world: InstanceId,
    node: InstanceId,
    rung: Mutex<Vec<Alarm>>,
    is_call_due: AtomicBool,
}

impl Inbox {
    pub fn new(world: InstanceId, node: InstanceId) -> Self {
        Self {
            world,
            node,
            rung: Mutex::default(),
            is_call_due: false.into(),
        }
    }

    pub fn take(&self) -> Vec<InstanceId> {
        let rung = std::mem::take(&mut *self.rung.lock());
        rung.iter()
            .for_each(|alarm| alarm.0.has_rung.store(false, Ordering::Release));
        rung.iter().map(Alarm::car).collect()
    }

    /// Call it as the node's `_answer` begins.
    pub fn answered(&self) {
        self.is_call_due.store(false, Ordering::Release);
    }

    fn add(&self, alarm: Alarm) {
        self.rung.lock().push(alarm);
        if !self.is_call_due.swap(true, Ordering::AcqRel)
            && let Ok(mut node) = Gd::<Node>::try_from_instance_id(self.node)
        {
            node.call_deferred("_answer", &[]);
        }
    }
}

#[derive(Clone)]
pub struct Alarm(Arc<State>);

struct State {
    car: InstanceId,
    /// `None` while the car is in no world.
    inbox: Mutex<Option<Arc<Inbox>>>,
    has_rung: AtomicBool,
    causes: [AtomicBool; 3],
}

impl Alarm {
    pub fn new(car: InstanceId) -> Self {
        Self(Arc::new(State {
            car,
            inbox: Mutex::default(),
            has_rung: false.into(),
            causes: Default::default(),
        }))
    }

    /// A car is known by its deformer's id.
    pub fn car(&self) -> InstanceId {
        self.0.car
    }

    pub fn inbox(&self) -> Option<Arc<Inbox>> {
        self.0.inbox.lock().clone()
    }

    pub fn set_inbox(&self, inbox: Option<Arc<Inbox>>) {
        *self.0.inbox.lock() = inbox;
        self.0.has_rung.store(false, Ordering::Release);
    }

    /// Wakes the car, and has it drawn at the end of this frame or tick, paused or not.
    pub fn ring(&self) {
        if !self.0.has_rung.swap(true, Ordering::AcqRel)
            && let Some(inbox) = self.inbox()
        {
            inbox.add(self.clone());
        }
    }

    pub fn ring_for(&self, cause: Cause) {
        self.0.causes[cause as usize].store(true, Ordering::Release);
        self.ring();
    }

    pub fn has(&self, cause: Cause) -> bool {
        self.0.causes[cause as usize].load(Ordering::Acquire)
    }

    pub fn take(&self, cause: Cause) -> bool {
        self.has(cause) && self.0.causes[cause as usize].swap(false, Ordering::AcqRel)
    }
}
