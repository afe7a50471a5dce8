//! Parts that come loose and fall off. A part's stage is a mark in its body's damage, and its node
//! shows that mark.

mod carried;
mod debris;
mod hanging;
mod node;
mod settings;
mod showing;
mod warnings;

use std::cell::RefCell;
use std::collections::HashMap;

use crushform_core::parts::Stage;
use crushform_core::{Event, Mark, Point};
use godot::prelude::*;

use crate::body::Body;
pub use debris::shut_down;
use node::CrushformPart;
pub use settings::register_settings;

thread_local! {
    /// The parts of each body that are inside the tree, in the order that they entered.
    static PARTS: RefCell<HashMap<InstanceId, Vec<InstanceId>>> = RefCell::default();
}

/// The marks that the body's dents call for, and that it lacks.
pub fn marks_due(body: &Body) -> Vec<Mark> {
    let due = |part: Gd<CrushformPart>| {
        let (part, damage) = (part.bind(), body.damage()?);
        let id = part.id();
        let now = Some(damage.marks().stage(id)).filter(|&now| Stage::of(now) < Stage::Detached)?;
        let (stage, point) = part.fixing(body)?.stage_in(damage.lattice());
        let (stage, point) = (stage as u8, Point::new(point));
        (stage > now).then_some(Mark { id, stage, point })
    };
    parts_of(&body.node).into_iter().filter_map(due).collect()
}

/// Hears each event as it happens. A stage that arrives any other way throws no debris.
pub fn note(body: &Gd<Node3D>, event: &Event) {
    if let Event::Mark(mark) = event {
        for part in parts_of(body) {
            let part = part.bind();
            part.is_live
                .update(|is_live| is_live || part.id() == mark.id);
        }
    }
}

/// Has the body's parts show its damage, at the end of this frame or tick.
pub fn changed(body: &Gd<Node3D>) {
    for part in parts_of(body) {
        part.callable("_show").call_deferred(&[]);
    }
}

fn parts_of(body: &Gd<Node3D>) -> Vec<Gd<CrushformPart>> {
    PARTS.with_borrow(|all| {
        let ids = all.get(&body.instance_id_unchecked()).into_iter().flatten();
        ids.filter_map(|&id| Gd::try_from_instance_id(id).ok())
            .collect()
    })
}

fn enrol(body: InstanceId, part: InstanceId) {
    PARTS.with_borrow_mut(|all| all.entry(body).or_default().push(part));
}

fn withdraw(body: InstanceId, part: InstanceId) {
    PARTS.with_borrow_mut(|all| {
        let parts = all.entry(body).or_default();
        parts.retain(|&other| other != part);
        if parts.is_empty() {
            all.remove(&body);
        }
    });
}
