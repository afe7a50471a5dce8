//! Makes attachments, wheels, shapes and the zones' signal follow the damage.

use crushform_core::Lattice;
use crushform_core::wreck::{Area, DEFAULT_THRESHOLDS, Thresholds};

use super::*;
use crate::wreck::{Collision, Dents, Mounts, Riders};

pub fn default_thresholds() -> PackedFloat64Array {
    DEFAULT_THRESHOLDS.into()
}

#[derive(Default)]
pub struct State {
    pub severities: Vec<(Area, f64)>,
    pub thresholds: Thresholds,
    riders: Riders,
    mounts: Mounts,
    collision: Option<Collision>,
    /// As of the last change that was announced.
    is_dented: bool,
    /// The pull that the wheels were last given.
    pull: f32,
}

impl State {
    pub fn leave_world(&mut self) {
        self.collision.iter_mut().for_each(Collision::leave_world);
    }
}

impl CrushformDeformer {
    /// Nodes have come or gone.
    pub(super) fn wreck_surveyed(&mut self) {
        let Some(body) = &mut self.body else { return };
        self.wreck.riders.find(&body.node);
        self.wreck.mounts.find(&body.node);
        body.wiring.set_moved_carriers(self.wreck.mounts.ids());
        self.wreck.severities.clear();
        self.follower().call_deferred(&[]);
    }

    /// Late in every physics tick, while the deformer is at work.
    pub(super) fn wreck_tick(&mut self, dt: f32) {
        // Shapes change just before a step. At any other time, Godot Physics would tell an area
        // that the body has left it.
        if !self.wreck.is_dented {
            self.wreck.collision = None;
            return;
        }
        if self.pull() != self.wreck.pull {
            self.follow_dents();
        }
        let (Some(body), collision) = (&self.body, &mut self.wreck.collision) else {
            return;
        };
        if !self.deform_collision {
            *collision = None;
        } else if collision.is_none() {
            *collision = body.node.clone().try_cast().ok().map(Collision::new);
        }
        if let Some((collision, lattice)) = collision.as_mut().zip(body.lattice()) {
            collision.tick(lattice, body.scale, dt);
        }
    }

    /// Just before `damage_changed` is emitted.
    pub(super) fn wreck_changed(&mut self) {
        let (Some(body), wreck) = (&self.body, &mut self.wreck) else {
            return;
        };
        wreck.severities.clear();
        wreck.is_dented = body.lattice().is_some_and(Lattice::is_dented);
        wreck.collision.iter_mut().for_each(Collision::invalidate);
        let levels = self.zone_thresholds.as_slice();
        let update = |lattice| wreck.thresholds.update(lattice, &body.settings, levels);
        for passed in body.lattice().map(update).unwrap_or_default() {
            let arguments = vslice![passed.zone, passed.side as i64, passed.threshold];
            self.news
                .push_back(News::Signal("zone_threshold_passed", arguments.to_vec()));
        }
        self.follow_dents();
    }

    /// The deformer is leaving its body.
    pub(super) fn release_wreck(&mut self) {
        self.wreck.collision = None;
        let was_dented = std::mem::take(&mut self.wreck.is_dented);
        if was_dented {
            self.follow_dents();
        }
        (self.wreck.riders, self.wreck.mounts) = Default::default();
    }

    /// Puts attachments and wheels where the metal is drawn.
    pub(super) fn follow_dents(&mut self) {
        self.finish_tick();
        self.wreck.pull = self.pull();
        let id = self.base().instance_id();
        let (Some(body), wreck) = (&self.body, &mut self.wreck) else {
            return;
        };
        let Some(lattice) = body.lattice().filter(|_| body.node.is_instance_valid()) else {
            return;
        };
        // A hidden body draws nothing and never eases, so the lattice has the last word.
        let moved = |point| {
            if body.display.is_easing() {
                body.display.displacement_at(point)
            } else {
                lattice.displacement_at(point)
            }
        };
        let dents = Dents {
            layout: lattice.layout(),
            moved: &moved,
            scale: body.scale,
        };
        let dents = wreck.is_dented.then_some(&dents);
        let moves = wreck.riders.moves(&body.node, dents, || follower(id));
        let remounts = wreck.mounts.moves(dents, wreck.pull);
        // The scripts of those nodes hear of it at once, and may call the deformer.
        let _unborrowed = self.base_mut();
        for (mut node, pose) in moves
            .into_iter()
            .filter(|(node, _)| node.is_instance_valid())
        {
            node.set_transform(pose);
        }
        remounts.into_iter().for_each(|remount| remount.apply());
    }

    fn follower(&self) -> Callable {
        follower(self.base().instance_id())
    }

    fn pull(&self) -> f32 {
        let pull = self.steering_pull as f32;
        if pull.is_finite() { pull } else { 0.0 }
    }
}

fn follower(deformer: InstanceId) -> Callable {
    Callable::from_fn("follow_dents", move |_| {
        if let Ok(mut deformer) = Gd::<CrushformDeformer>::try_from_instance_id(deformer) {
            deformer.bind_mut().follow_dents();
        }
    })
}
