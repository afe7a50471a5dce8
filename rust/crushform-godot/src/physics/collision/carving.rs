//! Keeps a body's box and convex shapes in step with its dents. A worker thread carves them between
//! one tick and the next.

use std::sync::Arc;

use crushform_core::wreck::{CarvingSchedule, Corners, Hull, Room};
use crushform_core::{Bounds, Lattice};
use glam::{Affine3A, Mat3, Vec3};
use godot::classes::{CollisionObject3D, RigidBody3D};
use godot::prelude::*;

use super::balance::{Load, Twin, pin_as_it_is};
use super::pieces::Pieces;
use super::setup::{Carving, Setup};
use super::slumber::Slumber;
use crate::engine::task::Task;

/// Seconds between looks at the shapes and mass of a dented body. Godot signals no change of them.
const CHECK_INTERVAL: f32 = 0.25;

/// It exists while a body that deforms its collision is dented or in a crash. Dropping it restores
/// the body.
pub struct Collision {
    body: Gd<CollisionObject3D>,
    setup: Option<Setup>,
    load: Option<Load>,
    pieces: Vec<Pieces>,
    /// The pieces of each shape that can be carved: none for one that stays as it is.
    carved: Vec<Vec<Corners>>,
    carving: Option<Carving>,
    /// Those pieces and shapes, for a crash to feel and cut.
    hull: Option<Arc<Hull>>,
    /// What the engine has in their place, while they give way in a crash.
    cut: Option<Vec<Vec<Corners>>>,
    twin: Option<Twin>,
    slumber: Slumber,
    is_twin_due: bool,
    is_pinned: bool,
    schedule: CarvingSchedule,
    /// Seconds since the last look.
    age: f32,
    lingered: f32,
    /// The box of the carved pieces. A bent body reaches out of its shapes at rest.
    pub bounds: Option<Bounds>,
}

impl Collision {
    pub fn new(body: Gd<CollisionObject3D>) -> Self {
        Self {
            body,
            setup: None,
            load: None,
            pieces: Vec::new(),
            carved: Vec::new(),
            carving: None,
            hull: None,
            cut: None,
            twin: None,
            slumber: Slumber::default(),
            is_twin_due: false,
            is_pinned: false,
            schedule: CarvingSchedule::default(),
            age: f32::INFINITY,
            lingered: 0.0,
            bounds: None,
        }
    }

    /// The dents have changed.
    pub fn invalidate(&mut self) {
        self.schedule.note_dents();
    }

    pub fn pass(&mut self, seconds: f32) {
        self.age += seconds;
        self.schedule.pass(seconds);
    }

    /// The twin must not outlive the world that it is in.
    pub fn leave_world(&mut self) {
        self.is_twin_due |= self.twin.take().is_some();
    }

    /// Whether the shapes have caught up with the dents, but for a slight change.
    pub fn is_ready(&self) -> bool {
        self.schedule.is_close() && self.carving.is_none() && self.twin.is_none()
    }

    pub fn is_idle(&self) -> bool {
        self.is_ready() && self.schedule.is_idle() && self.slumber.is_over()
    }

    /// The shapes that can give way, as the dents have left them.
    pub fn hull(&mut self, scale: Mat3) -> &Hull {
        if self.setup.is_none() {
            self.review(scale);
        }
        let solids = || self.setup.as_ref().map(Setup::solids).unwrap_or_default();
        (self.hull).get_or_insert_with(|| Arc::new(Hull::carved(&solids(), &[])))
    }

    /// The hull of a wreck, if that is all of its shapes.
    pub fn whole_hull(&self) -> Option<Arc<Hull>> {
        let is_whole = self.setup.as_ref()?.corners.iter().all(Option::is_some);
        self.hull
            .clone()
            .filter(|_| is_whole && !self.pieces.is_empty())
    }

    /// The body's index for one of the hull's shapes.
    pub fn shape_index(&self, shape: usize) -> Option<i32> {
        let setup = self.setup.as_ref()?;
        let mut carvable = setup
            .shapes
            .iter()
            .zip(&setup.corners)
            .filter(|it| it.1.is_some());
        let owner = carvable.nth(shape)?.0.owner;
        let is_there = self.body.get_shape_owners().contains(owner as i32)
            && self.body.shape_owner_get_shape_count(owner) > 0;
        is_there.then(|| self.body.shape_owner_get_shape_index(owner, 0))
    }

    /// Lets time pass for a body that has no dent and is in no crash. Returns whether it is worth
    /// keeping: it has changed nothing, and its hull was read a moment ago.
    pub fn linger(&mut self, dt: f32) -> bool {
        self.lingered += dt;
        self.lingered < CHECK_INTERVAL && self.age.is_infinite() && !self.is_pinned
    }

    /// `rooms` are what crashes ask of the shapes for the coming step.
    pub fn tick(&mut self, lattice: &Lattice, scale: Mat3, rooms: &[Room], dt: f32) {
        self.pass(dt);
        if self.twin.is_some() || self.carving.is_some() {
            self.slumber.note(&self.body);
        }
        self.reshape(lattice, scale, rooms);
        self.slumber.keep(&self.body, !rooms.is_empty());
    }

    fn reshape(&mut self, lattice: &Lattice, scale: Mat3, rooms: &[Room]) {
        if self
            .twin
            .as_ref()
            .is_some_and(|it| it.pin(self.body.get_rid()).is_some())
        {
            (self.twin, self.is_pinned) = (None, true);
        }
        let is_carved = self.twin.is_none() && self.carve(lattice, scale);
        if rooms.is_empty() {
            if self.cut.take().is_some() || is_carved {
                self.review(scale);
                self.fit(&self.carved.clone(), scale);
            }
            return;
        }
        // What a crash has cut stays for as long as it makes room, even if it has been carved since.
        let is_roomy =
            |cut: &Vec<_>| !cut.is_empty() && rooms.iter().all(|room| room.is_made_by(cut));
        if !self.cut.as_ref().is_some_and(is_roomy) {
            if !std::mem::replace(&mut self.is_pinned, true) {
                pin_as_it_is(self.body.get_rid());
            }
            self.review(scale);
            let cut = self.hull(scale).giving(rooms);
            self.fit(&cut, scale);
            self.cut = Some(cut);
        }
    }

    /// Takes the next step towards pieces that fit the dents. Returns whether there are new ones.
    fn carve(&mut self, lattice: &Lattice, scale: Mat3) -> bool {
        let is_look_due = self.carving.is_some() || self.age >= CHECK_INTERVAL;
        if is_look_due {
            self.review(scale);
            self.age = 0.0;
        }
        let carved = self.carving.take().and_then(Task::finish);
        let begins = carved.is_none() && self.schedule.begins(lattice);
        if begins && !is_look_due {
            self.review(scale);
        }
        let Some(setup) = self.setup.as_ref().filter(|_| begins || is_look_due) else {
            return false;
        };
        let rigid = self.body.clone().try_cast::<RigidBody3D>().ok();
        if let Some(rigid) = rigid.filter(|_| std::mem::take(&mut self.is_twin_due)) {
            self.twin = Some(Twin::new(&rigid, &setup.shapes));
        }
        self.carving = begins.then(|| setup.carve(lattice));
        let Some((carved, hull)) = carved else {
            return false;
        };
        self.bounds = Bounds::around(&carved.concat().concat(), Affine3A::IDENTITY);
        (self.carved, self.hull) = (carved, Some(Arc::new(hull)));
        true
    }

    /// Looks at what the user has set.
    fn review(&mut self, scale: Mat3) {
        let owners = self.body.get_shape_owners();
        let (body, owners, count) = (&self.body, owners.as_slice(), self.pieces.len());
        self.pieces.retain(|pieces| pieces.are_in(body, owners));
        self.setup.take_if(|it| !it.is_of(body, owners, scale));
        let is_reshaped = self.setup.is_none();
        let setup = (self.setup).get_or_insert_with(|| Setup::of(body, owners, scale));
        if is_reshaped || self.pieces.len() < count {
            self.schedule.note_shapes();
            self.cut = self.cut.take().map(|_| Vec::new());
        }
        let load = body.clone().try_cast().ok().as_ref().map(Load::of);
        if is_reshaped | (std::mem::replace(&mut self.load, load) != load) {
            self.is_twin_due = self.is_pinned || setup.corners.iter().any(Option::is_some);
        }
        if is_reshaped {
            (self.carved, self.carving, self.hull) = Default::default();
        }
    }

    /// Call it just after a review, since the user may have removed a shape.
    fn fit(&mut self, carved: &[Vec<Corners>], scale: Mat3) {
        let Some(setup) = &self.setup else {
            return;
        };
        let carvable = (setup.shapes.iter().zip(&setup.corners))
            .filter_map(|(rest, corners)| corners.as_ref().and(Some(rest).zip(rest.node.as_ref())));
        let mut earlier = std::mem::take(&mut self.pieces);
        for ((rest, node), hulls) in carvable.zip(carved) {
            if hulls.is_empty() {
                continue;
            }
            let to_node = rest.to_frame(scale).inverse();
            let in_node = |corner: &Vec3| to_node.transform_point3(*corner);
            let hulls = hulls.iter().map(|hull| hull.iter().map(in_node).collect());
            let known = earlier.extract_if(.., |pieces| pieces.node == *node).next();
            let mut pieces = known.unwrap_or_else(|| Pieces::new(node.clone(), rest.owner));
            pieces.set(&mut self.body, hulls.collect());
            self.pieces.push(pieces);
        }
        for pieces in earlier {
            pieces.restore(&mut self.body);
        }
    }
}

impl Drop for Collision {
    fn drop(&mut self) {
        if !self.body.is_instance_valid() {
            return;
        }
        for pieces in self.pieces.drain(..) {
            pieces.restore(&mut self.body);
        }
        if self.is_pinned
            && let Ok(rigid) = self.body.clone().try_cast::<RigidBody3D>()
        {
            Load::of(&rigid).put_on(rigid.get_rid());
        }
    }
}
