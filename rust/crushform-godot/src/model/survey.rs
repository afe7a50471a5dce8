//! One car's model, and how it is kept up to date with the user's nodes.

use std::cell::LazyCell;
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use crushform_core::panels::{self, Moved};
use crushform_core::parts::found::Wanted;
use crushform_core::roles::Role;
use crushform_core::{Bounds, Lattice, Layout, LayoutError, Settings};
use glam::{Affine3A, Mat3, Vec3};
use godot::classes::PhysicsBody3D;
use godot::prelude::*;
use smallvec::SmallVec;

use super::blueprint::Blueprint;
use super::mesh::ModelMesh;
use super::moved_panels::MovedPanels;
use super::panes::{self, ModelPane};
use super::parts::ModelParts;
use super::search::{Found, Poses, Search};
use super::{cache, contact_body, hull, overrides, roles};
use crate::engine::convert::ToCore;
use crate::engine::transforms::{frame_of, in_world, turn_of};
use crushform_core::model::{Overrides, Posed, RestMesh, has_same_scale, new_rest_poses};

/// Lengths are in the body's frame: the body's own space, but in metres whatever its scale.
pub struct Model {
    pub body: Gd<Node3D>,
    /// The physics body whose contacts dent it: as a rule, `body` itself.
    pub contact_body: Option<InstanceId>,
    /// That is another body than `body`, and a ball.
    pub rolls_on_a_ball: bool,
    /// From the body's space to its frame.
    pub scale: Mat3,
    /// The boxes of the collision shapes, as they are at rest.
    pub hull: Vec<Bounds>,
    pub meshes: Vec<Rc<ModelMesh>>,
    /// The same one as every car has whose meshes are alike.
    pub blueprint: Arc<Blueprint>,
    /// What is drawn and cannot dent, such as a Label3D.
    pub(super) others: Vec<Found>,
    pub panes: Vec<ModelPane>,
    /// The CrushformParts.
    pub parts: Vec<Gd<Node>>,
    pub found_parts: ModelParts,
    /// False only if it has no CrushformAttachment.
    pub may_have_attachments: bool,
    /// It grows with each survey and each change of a rest pose, and is 0 before the first survey.
    pub revision: u64,
    /// Something has changed that only a survey can follow.
    pub is_stale: bool,
    /// On a damaged car every mesh keeps its rest pose.
    is_damaged: bool,
    /// `None` until it is asked for, after each new revision.
    moved_panels: Option<MovedPanels>,
    pub(super) overrides: Overrides,
    surveyed_bounds: Option<Bounds>,
    /// The mesh that the next poll begins with.
    next_check: usize,
    checks_due: f32,
}

impl Model {
    pub fn new(body: Gd<Node3D>) -> Self {
        Self {
            body,
            contact_body: None,
            rolls_on_a_ball: false,
            scale: Mat3::IDENTITY,
            hull: Vec::new(),
            meshes: Vec::new(),
            blueprint: Arc::default(),
            others: Vec::new(),
            panes: Vec::new(),
            parts: Vec::new(),
            found_parts: ModelParts::default(),
            may_have_attachments: false,
            revision: 0,
            is_stale: true,
            is_damaged: false,
            moved_panels: None,
            overrides: Overrides::default(),
            surveyed_bounds: None,
            next_check: 0,
            checks_due: 0.0,
        }
    }

    /// A copy that can be surveyed again. A stale model may hold nodes that have been freed.
    pub fn copy(&self, is_stale: bool) -> Self {
        Self {
            body: self.body.clone(),
            hull: self.hull.clone(),
            meshes: self.meshes.clone(),
            blueprint: self.blueprint.clone(),
            others: Vec::from_iter(self.others.iter().filter(|_| !is_stale).cloned()),
            panes: Vec::from_iter(self.panes.iter().filter(|_| !is_stale).cloned()),
            parts: Vec::new(),
            found_parts: self.found_parts.clone(),
            moved_panels: None,
            overrides: self.overrides.clone(),
            is_stale,
            ..*self
        }
    }

    /// Finds the meshes and shapes, and keeps the rest poses of those that it knew.
    pub fn survey(&mut self, overrides: &VarDictionary) {
        let body = &self.body;
        self.scale = turn_of(body).core().transpose() * in_world(body).basis.core();
        self.hull = hull::of(body, self.scale);
        let earlier: HashMap<_, _> = self.meshes.drain(..).map(|it| (it.id(), it)).collect();
        let search = Search::under(body);
        let found = search.found;
        (self.parts, self.others) = (search.parts, Vec::new());
        self.may_have_attachments = search.may_have_attachments;
        self.meshes.reserve_exact(found.len());
        for (found, pose) in found {
            if !found.can_dent {
                self.others.push(found);
                continue;
            }
            let mut mesh = ModelMesh::new(found, pose);
            if let Some(earlier) = earlier.get(&mesh.id()) {
                mesh.succeed(earlier, self.is_damaged);
            }
            self.meshes.push(Rc::new(mesh));
        }
        let is_first = self.revision == 0;
        if !is_first {
            self.give_new_rest_poses(|_, _| true);
        }
        let earlier = std::mem::replace(&mut self.overrides, overrides::read(overrides));
        let (hull, remembers) = (self.hull_bounds(), earlier == self.overrides);
        let judging = || Blueprint::judging(&mut self.meshes, &self.overrides, hull);
        let blueprint = is_first.then(judging).flatten().unwrap_or_else(|| {
            cache::forget_freed_meshes();
            roles::assign_roles(&mut self.meshes, &self.overrides, hull, remembers);
            Blueprint::of(&mut self.meshes)
        });
        if is_first {
            blueprint.note_judged(&self.overrides, hull);
        }
        (self.surveyed_bounds, self.is_stale) = (self.bounds(), false);
        self.revise(blueprint);
    }

    /// Call it after a survey. `claims` has the box of the CrushformPart that each mesh is in, if any.
    pub fn find_parts(&mut self, wanted: Wanted, claims: HashMap<InstanceId, Bounds>) {
        (self.found_parts.wanted, self.found_parts.claims) = (wanted, claims);
        self.found_parts.find(&mut self.meshes, &self.blueprint);
    }

    /// Returns the contact body. `chosen` is the deformer's `contact_body`.
    pub fn find_contact_body(&mut self, chosen: Option<InstanceId>) -> Option<Gd<PhysicsBody3D>> {
        let found = contact_body::find(&self.body, chosen);
        self.contact_body = found.as_ref().map(Gd::instance_id);
        self.rolls_on_a_ball =
            self.has_stand_in() && found.as_ref().is_some_and(contact_body::is_ball);
        found
    }

    /// Whether its contacts are those of a body whose shapes need not be where the model is.
    pub fn has_stand_in(&self) -> bool {
        self.contact_body
            .is_some_and(|id| id != self.body.instance_id_unchecked())
    }

    /// Where a contact belongs on the lattice, if that is not where it is. The direction is inward.
    pub fn panel_for_contact(
        &mut self,
        lattice: &Lattice,
        point: Vec3,
        direction: Vec3,
    ) -> Option<Moved> {
        match self.has_stand_in() {
            true => Some(panels::onto_skin(lattice.layout().skin(), point, direction)),
            false => self.moved_panel_at(lattice, point),
        }
    }

    /// Looks at the next `count` meshes for swaps and moves, which Godot does not signal, and at
    /// those that were swapped before.
    pub fn poll(&mut self, count: usize) {
        let (all, first) = (self.meshes.len(), self.next_check);
        let is_checked = |index: usize, mesh: &ModelMesh| {
            ((index + all - first % all) % all < count || mesh.is_watched) && !mesh.is_excluded
        };
        let mut meshes = self.meshes.iter().enumerate();
        self.is_stale |= meshes.any(|(index, mesh)| is_checked(index, mesh) && !mesh.is_current());
        self.is_stale |= self.meshes.iter().any(|mesh| mesh.is_newly_shown());
        self.next_check = (first + count) % all.max(1);
        self.settle(is_checked);
    }

    /// Polls this share of the meshes. What is left of a mesh counts towards the next call.
    pub fn poll_share(&mut self, share: f32) {
        self.checks_due += self.meshes.len() as f32 * share;
        if self.checks_due >= 1.0 {
            self.poll(self.checks_due as usize);
            self.checks_due = self.checks_due.fract();
        }
    }

    /// Whether one of its mesh resources has been edited. This makes no call into the engine.
    pub fn has_edited_mesh(&self) -> bool {
        (self.meshes.iter()).any(|mesh| !mesh.is_excluded && mesh.has_stale_mesh())
    }

    /// The rest poses are those of the moment when the car became damaged.
    pub fn set_damaged(&mut self, is_damaged: bool) {
        if is_damaged != self.is_damaged {
            self.settle_before_damage();
            self.is_damaged = is_damaged;
            if is_damaged && self.found_parts.is_stale {
                self.found_parts.find(&mut self.meshes, &self.blueprint);
                self.revision += 1;
            }
        }
    }

    /// From the body's frame to the world. The body must be inside the tree.
    pub fn to_world(&self) -> Affine3A {
        frame_of(&self.body).core()
    }

    /// The box of the meshes that dent.
    pub fn bounds(&self) -> Option<Bounds> {
        self.denting().map(RestMesh::bounds).reduce(Bounds::union)
    }

    /// The box of all the collision shapes.
    pub fn hull_bounds(&self) -> Option<Bounds> {
        self.hull.iter().copied().reduce(Bounds::union)
    }

    pub fn denting(&self) -> impl Iterator<Item = &RestMesh> {
        let denting = self.meshes.iter().filter(|mesh| mesh.dents());
        denting.filter_map(|mesh| mesh.at_rest())
    }

    /// The lattice that suits what the last survey found, if it found anything.
    pub fn fitting_layout(&self, settings: &Settings) -> Option<Result<Layout, LayoutError>> {
        let hull = self.hull_bounds();
        let skin = (self.bounds().or(hull)).or(settings.lattice.explicit_bounds)?;
        Some(Layout::fit(&settings.lattice, skin, hull.unwrap_or(skin)))
    }

    pub fn mesh(&self, node: InstanceId) -> Option<&Rc<ModelMesh>> {
        self.meshes.iter().find(|mesh| mesh.id() == node)
    }

    /// From the world to the body's frame, for a hit at `global_point`. A hit on an open door or a
    /// turned turret goes to where that rests.
    pub fn frame_at(&mut self, lattice: &Lattice, global_point: Vec3) -> Affine3A {
        let to_frame = self.to_world().inverse();
        let panel = self.moved_panel_at(lattice, to_frame.transform_point3(global_point));
        panel.map_or(to_frame, |panel| panel.to_rest * to_frame)
    }

    pub fn role(&self, node: InstanceId, surface: usize) -> Option<Role> {
        let mesh = self.mesh(node)?;
        mesh.setup.materials.get(surface)?;
        mesh.roles.get(surface).copied()
    }

    /// The panel that a hit at `point` lands on, if that is away from its rest.
    fn moved_panel_at(&mut self, lattice: &Lattice, point: Vec3) -> Option<Moved> {
        if self.moved_panels.as_ref().is_none_or(MovedPanels::is_stale) {
            self.settle_before_damage();
            self.moved_panels = Some(MovedPanels::find(&self.meshes, &self.body));
        }
        panels::hit(lattice, &self.moved_panels.as_ref()?.panels, point)
    }

    /// Takes note of the meshes that were moved since they were last polled.
    fn settle_before_damage(&mut self) {
        // What the damage itself moves may have moved already.
        self.settle(|_, mesh| {
            !(mesh.is_excluded || mesh.found.is_attached || mesh.found.is_hinged)
        });
    }

    fn settle(&mut self, is_checked: impl Fn(usize, &ModelMesh) -> bool) {
        if let Some(has_scaled) = self.give_new_rest_poses(is_checked) {
            self.is_stale |= has_scaled || self.has_left_its_bounds();
            let blueprint = Blueprint::of(&mut self.meshes);
            self.revise(blueprint);
        }
    }

    /// `None` if no mesh needs one. Otherwise tells whether any has appeared or changed its size.
    fn give_new_rest_poses(
        &mut self,
        is_checked: impl Fn(usize, &ModelMesh) -> bool,
    ) -> Option<bool> {
        let posed = self.meshes.iter().enumerate().map(|(index, mesh)| Posed {
            rest: mesh.rest.as_ref(),
            dents: mesh.dents(),
            is_wheel: mesh.wheel.is_some(),
            is_excluded: mesh.is_excluded,
            is_checked: is_checked(index, mesh),
        });
        let posed: SmallVec<[_; 64]> = posed.collect();
        let poses = LazyCell::new(|| Poses::in_frame_of(&self.body));
        let due = new_rest_poses(&posed, self.is_damaged, |index| {
            let node = &self.meshes[index].found.node;
            node.is_instance_valid().then(|| poses.of(node))
        });
        drop(posed);
        let settle = |(index, pose): (usize, Affine3A)| {
            self.found_parts.is_stale |= self.meshes[index].dents();
            let rest = Rc::make_mut(&mut self.meshes[index]).rest.as_mut()?;
            let has_scaled = !rest.is_drawn() || !has_same_scale(rest.pose().matrix3, pose.matrix3);
            rest.set_pose(pose);
            Some(has_scaled)
        };
        due.into_iter().filter_map(settle).reduce(|a, b| a | b)
    }

    fn revise(&mut self, blueprint: Arc<Blueprint>) {
        self.blueprint = blueprint;
        self.panes = panes::find(&self.meshes);
        self.moved_panels = None;
        self.revision += 1;
    }

    fn has_left_its_bounds(&self) -> bool {
        let both = self.bounds().zip(self.surveyed_bounds);
        both.is_some_and(|(now, then)| {
            now.min.distance(then.min) + now.max.distance(then.max) > 0.01 * then.size().length()
        })
    }
}
