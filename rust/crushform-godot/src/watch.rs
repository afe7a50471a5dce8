//! Tells a deformer when a mesh, a shape, a wheel or an attachment comes or goes under its body.
//!
//! All deformers share one pair of connections to the scene tree. A pair each would make every
//! spawned node cost a call for every body in the game.

use std::cell::RefCell;
use std::collections::HashMap;

use godot::classes::{CollisionPolygon3D, CollisionShape3D, GeometryInstance3D, VehicleWheel3D};
use godot::prelude::*;

use crate::wreck::CrushformAttachment;

const SIGNALS: [&str; 2] = ["node_added", "node_removed"];

#[derive(Default)]
struct Watcher {
    /// For each body, what to call at the end of the frame, and whether that is already due.
    bodies: HashMap<InstanceId, (Callable, bool)>,
    connection: Option<(Gd<SceneTree>, Callable)>,
}

thread_local! {
    // Nodes enter and leave the tree on the main thread only.
    static WATCHER: RefCell<Watcher> = RefCell::default();
}

/// A watch on one body, which ends when it is dropped.
pub struct Watch(InstanceId);

impl Watch {
    /// `None` if the body already has a watch. The body must be inside the tree.
    pub fn start(body: &Gd<Node3D>, on_change: Callable) -> Option<Self> {
        WATCHER.with_borrow_mut(|watcher| {
            if watcher.bodies.contains_key(&body.instance_id()) {
                return None;
            }
            watcher
                .bodies
                .insert(body.instance_id(), (on_change, false));
            watcher.connection.get_or_insert_with(|| {
                let (mut tree, callable) = (body.get_tree(), Callable::from_fn("watch", notice));
                for signal in SIGNALS {
                    tree.connect(signal, &callable);
                }
                (tree, callable)
            });
            Some(Self(body.instance_id()))
        })
    }

    /// Whether anything came or went since this was last asked.
    pub fn take_change(&self) -> bool {
        WATCHER.with_borrow_mut(|watcher| {
            watcher
                .bodies
                .get_mut(&self.0)
                .is_some_and(|body| std::mem::take(&mut body.1))
        })
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        WATCHER.with_borrow_mut(|watcher| {
            watcher.bodies.remove(&self.0);
            if let Some((mut tree, callable)) =
                watcher.connection.take_if(|_| watcher.bodies.is_empty())
            {
                SIGNALS
                    .into_iter()
                    .for_each(|signal| tree.disconnect(signal, &callable));
            }
        });
    }
}

fn notice(arguments: &[&Variant]) {
    let Some(node) = arguments
        .first()
        .and_then(|node| node.try_to::<Gd<Node>>().ok())
    else {
        return;
    };
    let matters = node.clone().try_cast::<GeometryInstance3D>().is_ok()
        || node.clone().try_cast::<CollisionShape3D>().is_ok()
        || node.clone().try_cast::<CollisionPolygon3D>().is_ok()
        || node.clone().try_cast::<VehicleWheel3D>().is_ok()
        || node.clone().try_cast::<CrushformAttachment>().is_ok();
    let ancestors = std::iter::successors(matters.then_some(node), |node| node.get_parent());
    WATCHER.with_borrow_mut(|watcher| {
        for ancestor in ancestors {
            if let Some((on_change, is_due @ false)) =
                watcher.bodies.get_mut(&ancestor.instance_id())
            {
                *is_due = true;
                on_change.call_deferred(&[]);
            }
        }
    });
}
