//! The parts of one car.

use std::collections::HashMap;

use crushform_core::edited::Bearer;
use crushform_core::parts::found::{PartKind, kind_named};
use crushform_core::parts::{Kind, Stage, id_of};
use crushform_core::{Bounds, Damage, Mark, Point};
use godot::prelude::*;

use super::carried;
use super::hanging::gravity_at;
use super::part::{NodeChanges, PartRef, fixing};
use crate::engine::convert::ToCore;
use crate::engine::transforms::{Poses, frame_of};
use crate::model::Model;

/// A CrushformPart or a wheel, as `get_parts()` tells of it.
#[derive(Clone)]
pub struct ListedPart {
    /// That of its mark.
    pub id: u32,
    pub name: String,
    pub kind: PartKind,
    pub bounds: Bounds,
    /// A CrushformPart's `loosen_depth` and `detach_depth`.
    pub depths: Option<(f32, f32)>,
}

#[derive(Default)]
pub struct Parts {
    /// Each with the id of its mark.
    all: Vec<(u32, PartRef)>,
    body: Option<InstanceId>,
    /// Their nodes may no longer show their marks.
    pub are_due: bool,
    /// A loose one moved in the last tick.
    pub are_swinging: bool,
}

impl Parts {
    pub fn find(&mut self, model: &Model, damage: Option<&Damage>) {
        let body = model.body.instance_id();
        self.all = identified(model).collect();
        for (id, node) in &mut self.all {
            node.dyn_bind_mut().part().place = Some((body, *id));
        }
        (self.body, self.are_due) = (Some(body), true);
        damage.inspect(|damage| self.note(model, damage));
    }

    /// The model's CrushformParts that have meshes. It notes the box of each mesh's part in `claims`.
    pub fn listed(model: &Model, claims: &mut HashMap<InstanceId, Bounds>) -> Vec<ListedPart> {
        let listed = |(id, mut node): (u32, PartRef)| {
            let settings = node.dyn_bind_mut().part().settings.clone();
            let panels = carried::panels(&settings.roots(&node, &model.body), model);
            let (bounds, (main, _)) = carried::bounds_of(&panels).zip(carried::largest(&panels))?;
            claims.extend(panels.iter().map(|(mesh, _)| (mesh.id(), bounds)));
            let name = node.get_name().to_string();
            let names = [&name].into_iter().chain(main.found.path.iter().rev());
            let by_hinge = settings.hinge.and_then(|hinge| match hinge {
                Kind::Door => Some(PartKind::Door),
                Kind::Lid => Some(PartKind::Lid),
                Kind::Bumper => Some(PartKind::Bumper),
                _ => None,
            });
            let kind = (main.wheel.map(|_| PartKind::Wheel))
                .or_else(|| kind_named(names.map(String::as_str)))
                .or(by_hinge);
            Some(ListedPart {
                id,
                name,
                kind: kind.unwrap_or(PartKind::Other),
                bounds,
                depths: Some((settings.loosen_depth, settings.detach_depth)),
            })
        };
        identified(model).filter_map(listed).collect()
    }

    /// The id of the part that has a mesh.
    pub fn owner_of(mesh: InstanceId, model: &Model) -> Option<u32> {
        identified(model).find_map(|(id, mut node)| {
            let settings = node.dyn_bind_mut().part().settings.clone();
            let meshes = carried::meshes_under(&settings.roots(&node, &model.body));
            (meshes.iter().any(|it| it.instance_id() == mesh)).then_some(id)
        })
    }

    pub fn bearers<'a>(model: &Model) -> impl Iterator<Item = (u32, Bearer<'a>)> {
        identified(model).filter_map(|(id, node)| Some((id, Bearer::Part(fixing(node, model)?))))
    }

    /// The marks that the car's newest dents call for, and that it lacks.
    pub fn marks_due(&self, model: &Model, damage: &Damage) -> Vec<Mark> {
        let due = |(id, mut node): (u32, PartRef)| {
            let now =
                Some(damage.marks().stage(id)).filter(|&now| Stage::of(now) < Stage::Detached)?;
            let (stage, point) = fixing(node.clone(), model)?
                .stage_if_deeper(damage.lattice(), &mut node.dyn_bind_mut().part().depth)?;
            let (stage, point) = (stage as u8, Point::new(point));
            (stage > now).then_some(Mark { id, stage, point })
        };
        self.each().filter_map(due).collect()
    }

    /// Takes the marks and the dents as they are.
    pub fn note(&self, model: &Model, damage: &Damage) {
        let dents = Some(damage.lattice()).filter(|lattice| lattice.is_dented());
        for (id, mut node) in self.each() {
            let depth = dents.and_then(|dents| Some(fixing(node.clone(), model)?.depth_in(dents)));
            let mut node = node.dyn_bind_mut();
            node.part().stage = Stage::of(damage.marks().stage(id));
            node.part().depth = depth.unwrap_or(0.0);
        }
    }

    /// Hears a mark as it is made. A stage that arrives any other way throws no debris.
    pub fn note_live(&self, mark: u32) {
        for (_, mut node) in self.each().filter(|(id, _)| *id == mark) {
            node.dyn_bind_mut().part().is_live = true;
        }
    }

    pub fn take_due(&mut self) -> Vec<PartRef> {
        let due = std::mem::take(&mut self.are_due).then(|| self.each());
        due.into_iter().flatten().map(|(_, node)| node).collect()
    }

    /// Swings the loose ones for a tick, and returns where their nodes must go.
    pub fn swing(&mut self, body: &Gd<Node3D>, dt: f32) -> Poses {
        let (mut poses, mut are_swinging) = (Poses::new(), false);
        for (_, mut node) in self.each().filter(|_| dt > 0.0) {
            let is_loose = node.dyn_bind_mut().part().changes.hanging().is_some();
            let pose = (is_loose && node.can_process()).then(|| frame_of(body));
            if let Some(pose) = pose.filter(|pose| pose.is_finite())
                && let NodeChanges::Loose(hanging) = &mut node.dyn_bind_mut().part().changes
            {
                let angle = hanging.flap.angle();
                are_swinging |= hanging.flap.step(pose.core(), gravity_at(body), dt);
                if hanging.flap.angle() != angle {
                    poses.extend(hanging.poses());
                }
            }
        }
        self.are_swinging = are_swinging;
        poses
    }

    /// The deformer is leaving, so each part looks for itself whether it still has one.
    pub fn release(self) {
        for (_, mut node) in self.each() {
            node.call_deferred("_check", &[]);
        }
    }

    /// Those that have been neither freed nor found on another body since the survey.
    fn each(&self) -> impl Iterator<Item = (u32, PartRef)> {
        let is_here = |(id, node): &&(u32, PartRef)| {
            node.is_instance_valid()
                && node.clone().dyn_bind_mut().part().place == self.body.zip(Some(*id))
        };
        self.all.iter().filter(is_here).cloned()
    }
}

/// The model's parts with the ids of their marks. A part keeps its id for as long as it is on one body.
fn identified(model: &Model) -> impl Iterator<Item = (u32, PartRef)> {
    model.parts.iter().filter_map(|node| {
        let mut node: PartRef = node.clone().try_cast::<Node3D>().ok()?.try_dynify().ok()?;
        carried::body_above(&node).filter(|above| *above == model.body)?;
        let place = node.dyn_bind_mut().part().place;
        let id = match place.filter(|place| place.0 == model.body.instance_id()) {
            Some((_, known)) => known,
            None => id_of(&carried::lasting_path(&node, &model.body)),
        };
        Some((id, node))
    })
}
