//! Brings a part's nodes into line with its mark, and says so.

use crushform_core::parts::Stage;
use crushform_core::{Event, Mark, Point};
use godot::global::Error;
use godot::prelude::*;

use super::falling;
use super::hanging::Hanging;
use super::part::{NodeChanges, PartRef, fixing, set_visible};
use crate::engine::transforms::set_poses;
use crate::physics::debris::Debris;
use crate::world::car::Car;
use crate::world::handle::CarHandle;

/// Brings a stage on with no dent. `None` if the part is not at work on this car.
pub fn advance(mut node: PartRef, car: &mut Car, stage: Stage) -> Option<Error> {
    let place = node.dyn_bind_mut().part().place;
    let (id, stage) = (place.filter(|_| car.is_working)?.1, stage as u8);
    let fixing = fixing(node, &car.model)?;
    let point = Point::new(fixing.stage_in(car.damage.lattice()?).1);
    if !car.is_authority() {
        return Some(Error::ERR_UNAUTHORIZED);
    }
    if car.damage.get()?.marks().stage(id) < stage {
        car.apply(&Event::Mark(Mark { id, stage, point }));
    }
    (car.damage.get()?.marks().stage(id) >= stage).then_some(Error::OK)
}

/// Scripts may run, and free anything, at each change to a node: nothing is borrowed then. A part
/// with no car is attached.
pub fn show(mut node: PartRef, car: Option<&CarHandle>) {
    if !is_there(&node) {
        return;
    }
    let place = node.dyn_bind_mut().part().place;
    let mark = car
        .zip(place)
        .and_then(|(car, (_, id))| car.work(|it| it.damage.get()?.marks().get(id).copied())?);
    let is_live = std::mem::take(&mut node.dyn_bind_mut().part().is_live) && mark.is_some();
    let stage = mark.map_or(Stage::Attached, |mark| Stage::of(mark.stage));
    let mut debris = None;
    match mark.zip(car) {
        Some((mark, car)) if stage == Stage::Loose => hang(&mut node, car, mark, is_live),
        Some((mark, car)) => debris = take_off(&mut node, car, mark, is_live),
        None => _ = undo(&mut node),
    }
    let debris = debris.and_then(Debris::release);
    if !node.is_instance_valid() {
        return;
    }
    if car.is_none() {
        node.dyn_bind_mut().part().stage = stage;
    }
    let is_new = std::mem::replace(&mut node.dyn_bind_mut().part().announced, stage) != stage;
    match stage {
        Stage::Loose if is_live => _ = node.emit_signal("loosened", &[]),
        Stage::Detached if is_live => _ = node.emit_signal("detached", vslice![debris]),
        _ => {}
    }
    if is_new && node.is_instance_valid() {
        node.emit_signal("stage_changed", vslice![stage as i64]);
    }
    if let Some((car, (_, id))) = car.zip(place).filter(|_| is_new || is_live) {
        let debris = debris.filter(Gd::is_instance_valid);
        car.edit(|car| {
            let listed = car.breakup.listed.iter().find(|it| it.id == id);
            if let Some(part) = listed.map(|it| car.describe_listed(it, stage)) {
                car.signals.push("part_changed", vslice![part, debris]);
            }
        });
        car.emit_signals();
    }
}

fn is_there(node: &PartRef) -> bool {
    node.is_instance_valid() && node.is_inside_tree()
}

/// False if that led a script to free the part, or to take it out of the tree.
fn undo(node: &mut PartRef) -> bool {
    let changes = std::mem::take(&mut node.dyn_bind_mut().part().changes);
    changes.undo();
    is_there(node)
}

fn hang(node: &mut PartRef, car: &CarHandle, mark: Mark, is_live: bool) {
    let is_kept = !is_live && node.dyn_bind_mut().part().changes.hanging().is_some();
    if !is_kept && !undo(node) {
        return;
    }
    let settings = node.dyn_bind_mut().part().settings.clone();
    let poses = car.work(|car| {
        let (model, lattice) = (&car.model, car.damage.lattice()?);
        let changes = std::mem::take(&mut node.dyn_bind_mut().part().changes);
        let mut hanging = match changes {
            NodeChanges::Loose(hanging) => hanging,
            _ => {
                let roots = settings.roots(node, &model.body);
                let hinge = (settings.hinge, settings.swing_limit);
                Hanging::new(node, roots, hinge, model, lattice, mark)?
            }
        };
        hanging.flap.rehinge(lattice, mark);
        if is_live {
            hanging.flap.spring_open();
        }
        let poses = hanging.poses();
        node.dyn_bind_mut().part().changes = NodeChanges::Loose(hanging);
        Some(poses)
    });
    poses.flatten().into_iter().for_each(set_poses);
}

fn take_off(node: &mut PartRef, car: &CarHandle, mark: Mark, is_live: bool) -> Option<Debris> {
    // Live and already gone, it was repaired and torn off again within one frame.
    let is_gone = matches!(node.dyn_bind_mut().part().changes, NodeChanges::Gone(_));
    if is_gone && !(is_live && undo(node)) {
        return None;
    }
    let (debris, mut roots) = car.work(|car| {
        let settings = node.dyn_bind_mut().part().settings.clone();
        let roots = settings.roots(node, &car.model.body);
        let debris = is_live.then(|| falling::debris_of(node, &roots, car, mark));
        (debris.flatten(), roots)
    })?;
    if undo(node) {
        roots.retain(|root| root.is_instance_valid() && root.is_visible());
        node.dyn_bind_mut().part().changes = NodeChanges::Gone(roots.clone());
        set_visible(roots, false);
    }
    debris
}
