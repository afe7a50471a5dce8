//! Tells a deformer when a mesh, a shape, a wheel or an attachment comes or goes under its body.
//!
//! All deformers share one set of connections to the scene tree. A set each would make every
//! spawned node cost a call for every body in the game.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

use godot::classes::{CollisionPolygon3D, CollisionShape3D, PhysicsBody3D};
use godot::prelude::*;

use crate::clock;
use crate::wiring::Kind;

/// What a deformer and the rest of the game tell each other without borrowing it.
#[derive(Default)]
struct Flags {
    has_changed: Cell<bool>,
    has_lost: Cell<bool>,
    dents: Cell<bool>,
}

#[derive(Default)]
struct Watcher {
    /// For each body, what to call at the end of the frame.
    bodies: HashMap<InstanceId, (Callable, Rc<Flags>)>,
    connection: Option<Connection>,
}

thread_local! {
    // Nodes enter and leave the tree on the main thread only.
    static WATCHER: RefCell<Watcher> = RefCell::default();
    static BODY_CHANGES: Cell<u64> = const { Cell::new(0) };
}

/// A watch on one body, which ends when it is dropped.
pub struct Watch {
    pub deformer: InstanceId,
    body: InstanceId,
    flags: Rc<Flags>,
}

impl Watch {
    /// `None` if the body already has a watch. The body must be inside the tree, and `on_change`
    /// linked to its deformer.
    pub fn start(body: &Gd<Node3D>, on_change: Callable) -> Option<Self> {
        WATCHER.with_borrow_mut(|watcher| {
            if watcher.bodies.contains_key(&body.instance_id()) {
                return None;
            }
            let watch = Self {
                deformer: on_change.object_id()?,
                body: body.instance_id(),
                flags: Rc::default(),
            };
            watcher
                .bodies
                .insert(watch.body, (on_change, watch.flags.clone()));
            watcher
                .connection
                .get_or_insert_with(|| Connection::new(body.get_tree()));
            Some(watch)
        })
    }

    /// Whether anything came or went since this was last asked.
    pub fn take_change(&self) -> bool {
        self.flags.has_changed.take()
    }

    /// Counts what went as a change again. A survey from a handler of its exit still found it.
    pub fn recall_losses(&self) {
        if self.flags.has_lost.take() {
            self.flags.has_changed.set(true);
        }
    }

    pub fn set_dents(&self, dents: bool) {
        self.flags.dents.set(dents);
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        WATCHER.with_borrow_mut(|watcher| {
            watcher.bodies.remove(&self.body);
            watcher.connection.take_if(|_| watcher.bodies.is_empty());
        });
    }
}

struct Connection(Gd<SceneTree>, [(&'static str, Callable); 3]);

impl Connection {
    fn new(mut tree: Gd<SceneTree>) -> Self {
        clock::set(&tree);
        let ticking = tree.clone();
        let links = [
            (
                "node_added",
                Callable::from_fn("watch", |node| notice(node, false)),
            ),
            (
                "node_removed",
                Callable::from_fn("watch", |node| notice(node, true)),
            ),
            (
                "physics_frame",
                Callable::from_fn("clock", move |_| clock::set(&ticking)),
            ),
        ];
        for (signal, callable) in &links {
            tree.connect(*signal, callable);
        }
        Self(tree, links)
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        for (signal, callable) in &self.1 {
            self.0.disconnect(*signal, callable);
        }
    }
}

/// Whether contacts dent this body.
pub fn dents(body: InstanceId) -> bool {
    WATCHER.with_borrow(|watcher| {
        watcher
            .bodies
            .get(&body)
            .is_some_and(|body| body.1.dents.get())
    })
}

pub fn body_count() -> usize {
    WATCHER.with_borrow(|watcher| watcher.bodies.len())
}

/// How often a physics body has entered or left the tree, for as long as any body was watched.
pub fn body_changes() -> u64 {
    BODY_CHANGES.get()
}

fn notice(arguments: &[&Variant], is_lost: bool) {
    let Some(node) = arguments
        .first()
        .and_then(|node| node.try_to::<Gd<Node>>().ok())
    else {
        return;
    };
    let matters = match Kind::of(&node) {
        Kind::Mesh | Kind::Csg | Kind::OtherGeometry | Kind::Wheel | Kind::Attachment => true,
        Kind::Apart | Kind::Spatial => {
            if node.clone().try_cast::<PhysicsBody3D>().is_ok() {
                BODY_CHANGES.set(body_changes() + 1);
            }
            node.clone().try_cast::<CollisionShape3D>().is_ok()
                || node.clone().try_cast::<CollisionPolygon3D>().is_ok()
        }
        _ => false,
    };
    let ancestors = std::iter::successors(matters.then_some(node), |node| node.get_parent());
    WATCHER.with_borrow_mut(|watcher| {
        for ancestor in ancestors {
            if let Some((on_change, flags)) = watcher.bodies.get(&ancestor.instance_id()) {
                flags.has_lost.set(flags.has_lost.get() || is_lost);
                if !flags.has_changed.replace(true) {
                    on_change.call_deferred(&[]);
                }
            }
        }
    });
}
