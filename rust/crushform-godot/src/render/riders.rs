//! Draws lights, decals, labels and particles where the metal under them is. Only the rendering
//! server is told, so their nodes stay as the user set them.

use crushform_core::Lattice;
use crushform_core::parts::found::Wreckage;
use crushform_core::parts::riders::RiderKind;
use crushform_core::wreck::Displacement;
use glam::Affine3A;
use godot::classes::RenderingServer;
use godot::prelude::*;

use crate::engine::convert::ToEngine;
use crate::model::{Model, ModelRider};

#[derive(Default)]
pub struct Riders {
    all: Vec<Riding>,
    /// The revision of the model that they were found on. `None` while the car is undamaged.
    revision: Option<u64>,
}

struct Riding {
    found: ModelRider,
    /// By the dents, and then by its part's swing, in the body's frame.
    carriage: Affine3A,
    turn: Affine3A,
    is_out: bool,
    is_moved: bool,
}

impl Riders {
    /// Finds the riders of a car that has become damaged, or whose model has changed.
    pub fn find(&mut self, model: &Model, lattice: &Lattice) {
        let Some(is_first) =
            (self.revision != Some(model.revision)).then_some(self.revision.is_none())
        else {
            return;
        };
        let earlier = std::mem::take(&mut self.all);
        let known = Vec::from_iter(
            earlier
                .iter()
                .map(|it| it.found.node.instance_id_unchecked()),
        );
        drop(earlier);
        // Smoke or a bullet hole that a game adds to a wreck is put where the metal is already.
        let is_at_rest = |it: &ModelRider| {
            let is_effect = matches!(it.kind, RiderKind::Particles | RiderKind::Decal);
            is_first || !is_effect || known.contains(&it.node.instance_id())
        };
        let riding = |found| Riding {
            found,
            carriage: Affine3A::IDENTITY,
            turn: Affine3A::IDENTITY,
            is_out: false,
            is_moved: false,
        };
        let riders = model.riders(lattice.layout().skin()).into_iter();
        self.all = riders.filter(is_at_rest).map(riding).collect();
        self.revision = Some(model.revision);
    }

    /// `moved` gives the dents as they are drawn.
    pub fn follow(
        &mut self,
        wreckage: &Wreckage,
        lattice: &Lattice,
        moved: Displacement,
        breaks_lamps: bool,
    ) {
        self.all.retain(Riding::is_there);
        for it in &mut self.all {
            let (rider, is_free) = (it.found.rider, !it.found.is_attached);
            if is_free {
                it.carriage = rider.carriage(lattice, moved);
            }
            it.set_out(rider.is_out(wreckage, lattice, breaks_lamps && is_free));
        }
        self.swing(wreckage);
    }

    pub fn swing(&mut self, wreckage: &Wreckage) {
        (self.all.iter_mut()).for_each(|it| it.turn = it.found.rider.turn(wreckage));
    }

    pub fn are_any_moved(&self) -> bool {
        self.all.iter().any(|it| it.is_moved || it.is_away())
    }

    /// Godot sends a node's own transform whenever that changes, so call this just before drawing.
    pub fn place(&mut self) {
        self.all.retain(Riding::is_there);
        for it in self.all.iter_mut().filter(|it| it.is_moved || it.is_away()) {
            it.place(it.turn * it.carriage);
        }
    }

    /// Draws them all as their nodes say, until the next [`Self::follow`].
    pub fn restore(&mut self) {
        self.all.iter_mut().for_each(Riding::restore);
    }
}

impl Riding {
    fn is_there(&self) -> bool {
        let node = &self.found.node;
        node.is_instance_valid()
            && node.get_parent().map(|it| it.instance_id()) == Some(self.found.parent)
    }

    fn is_away(&self) -> bool {
        !self.is_out && (self.carriage, self.turn) != (Affine3A::IDENTITY, Affine3A::IDENTITY)
    }

    fn place(&mut self, carry: Affine3A) {
        let (node, rest) = (&self.found.node, self.found.parent_pose);
        let parent = node.get_parent_node_3d().filter(|_| node.is_inside_tree());
        let Some(mut parent) = parent else { return };
        let in_parent = (rest.inverse() * carry * rest).engine() * node.get_transform();
        let mut pose = parent.get_global_transform_interpolated() * in_parent;
        if pose.is_finite() && pose.basis.determinant().is_normal() {
            if node.is_scale_disabled() {
                pose = pose.orthonormalized();
            }
            RenderingServer::singleton().instance_set_transform(node.get_instance(), pose);
        }
        self.is_moved = self.is_away();
    }

    /// On no layer it stays out, even when a game shows, hides or dims the node.
    fn set_out(&mut self, is_out: bool) {
        if std::mem::replace(&mut self.is_out, is_out) != is_out {
            let node = &self.found.node;
            let layers = if is_out { 0 } else { node.get_layer_mask() };
            RenderingServer::singleton().instance_set_layer_mask(node.get_instance(), layers);
        }
    }

    fn restore(&mut self) {
        (self.carriage, self.turn) = Default::default();
        if self.found.node.is_instance_valid() {
            self.set_out(false);
            if self.is_moved {
                self.place(Affine3A::IDENTITY);
            }
        }
    }
}

impl Drop for Riding {
    fn drop(&mut self) {
        self.restore();
    }
}
