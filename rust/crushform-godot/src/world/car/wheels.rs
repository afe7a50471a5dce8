//! Tears a car's wheels off and gives them back, and tells scripts how each is bent.

use crushform_core::parts::Stage;
use crushform_core::wreck::Wheel;
use crushform_core::{Damage, Mark, Point};
use glam::{Affine3A, Mat3, Vec3};
use godot::prelude::*;

use super::state::{Car, WheelChange};
use crate::engine::convert::ToCore;
use crate::engine::transforms::parent_of;
use crate::world::parts::CarWheel;

impl Car {
    /// The marks of the wheels that new dents have torn off.
    pub(super) fn wheel_marks_due(&self, damage: &Damage) -> Vec<Mark> {
        let due = |it: &CarWheel| {
            let stage = self.wheel_stage(it) as u8;
            (stage > damage.marks().stage(it.id)).then(|| Mark {
                id: it.id,
                stage,
                point: Point::new(it.bounds.center()),
            })
        };
        self.wheels.all.iter().filter_map(due).collect()
    }

    pub(super) fn wheel_stage(&self, wheel: &CarWheel) -> Stage {
        let stage = |damage| wheel.stage(damage, self.options.breakable_wheels);
        self.damage.get().map(stage).unwrap_or_default()
    }

    /// Takes in which wheels have gone or come back. Unless it `is_live`, none rolls away.
    pub(super) fn review_wheels(&mut self, is_live: bool) {
        let is_lost = |it: &&CarWheel| self.wheel_stage(it) == Stage::Detached;
        let lost: Vec<CarWheel> = self.wheels.all.iter().filter(is_lost).cloned().collect();
        let before = std::mem::replace(&mut self.wheels.lost, lost);
        let wheels = &mut self.wheels;
        // A CrushformPart throws and signals its own.
        for wheel in (wheels.all.iter()).filter(|it| !it.is_in_part && self.is_working) {
            let [was_lost, is_lost] =
                [&before, &wheels.lost].map(|all| all.iter().any(|it| it.id == wheel.id));
            if was_lost != is_lost {
                wheels.changes.push_back(WheelChange {
                    wheel: wheel.clone(),
                    stage: if is_lost {
                        Stage::Detached
                    } else {
                        Stage::Attached
                    },
                    falls: is_lost && is_live,
                });
            }
        }
        let hubs = wheels.lost.iter().map(|it| it.bounds.center());
        self.display.substitutes.set_lost_wheels(hubs.collect());
        self.followers.are_due |= !(before.is_empty() && wheels.lost.is_empty());
    }

    /// In the body's space: the wheel's shift, and its turn about its hub. `None` for a node that
    /// is not under the body.
    pub fn wheel_offset(&self, node: &Gd<Node3D>) -> Option<Affine3A> {
        let place = self.resting_place(node)?;
        let Some(lattice) = self.damage.lattice() else {
            return Some(Affine3A::IDENTITY);
        };
        let (id, all) = (node.instance_id(), &self.wheels.all);
        let tyre = self.model.mesh(id).and_then(|mesh| mesh.wheel);
        let is_its_own =
            |it: &&CarWheel| it.carrier == Some(id) || tyre.is_some() && it.tyre == tyre;
        let distance = |it: &CarWheel| it.wheel.hub().distance(place);
        let nearest = all.iter().filter(|it| it.wheel.is_near(place));
        let nearest = nearest.min_by(|a, b| distance(a).total_cmp(&distance(b)));
        let known = all.iter().find(is_its_own).or(nearest);

        let wheel = known.map_or_else(|| Wheel::guessed(place, lattice.layout()), |it| it.wheel);
        let mut damage = wheel.damage(lattice);
        if known.is_some_and(|it| self.wheel_stage(it) == Stage::Detached) {
            damage.shift += wheel.lift();
        }
        let shift = self.model.scale.inverse() * damage.shift;
        let offset = Affine3A::from_mat3_translation(Mat3::from_quat(damage.rotation()), shift);
        Some(Some(offset).filter(|it| it.is_finite()).unwrap_or_default())
    }

    /// Where a node was in the body's frame before the car was dented, or when it was first asked
    /// about. A script that follows the answer moves it, and that must not change the next answer.
    fn resting_place(&self, node: &Gd<Node3D>) -> Option<Vec3> {
        let mut place = Vector3::ZERO;
        let mut link = node.clone();
        while link != self.model.body {
            place = link.get_transform() * place;
            link = parent_of(&link)?;
        }
        let (mut places, place) = (
            self.wheels.places.borrow_mut(),
            self.model.scale * place.core(),
        );
        if !places.contains_key(&node.instance_id()) {
            places.retain(|id, _| id.lookup_validity());
        }
        let known = places.entry(node.instance_id()).or_insert(place);
        if !self.followers.is_dented && !self.damage.is_dented() {
            *known = place;
        }
        Some(*known)
    }
}
