//! What one VehicleWheel3D stands on.

use glam::Vec4;
use godot::classes::{PhysicsRayQueryParameters3D, VehicleBody3D, VehicleWheel3D};
use godot::prelude::*;

use crate::physics::ground::Ground;
use crate::physics::space::Space;

pub(super) struct Tyre {
    pub node: Gd<VehicleWheel3D>,
    ground: Option<Ground>,
    /// The tick of the last look.
    tick: Option<u64>,
    /// Its contact point at the last look, and the space's `body_changes` then.
    seen: Option<(Vector3, u64)>,
}

impl Tyre {
    pub fn new(node: Gd<VehicleWheel3D>) -> Self {
        Self {
            node,
            tick: None,
            ground: None,
            seen: None,
        }
    }

    pub fn ground(&mut self, vehicle: &Gd<VehicleBody3D>, space: &mut Space) -> Option<Ground> {
        self.look(vehicle, space);
        self.ground
    }

    pub fn is_on_dirt(&self) -> bool {
        self.ground.is_some_and(|it| it.strengths != Vec4::ZERO)
    }

    /// The wheel's own `get_contact_body` is null on CSG and GridMaps, and dangles once the ground
    /// is freed. It is asked only if the wheel has touched down anew since the last look, with no
    /// body leaving the tree meanwhile. Otherwise a ray is cast, which costs ten times as much.
    pub fn look(&mut self, vehicle: &Gd<VehicleBody3D>, space: &mut Space) {
        if self.tick.replace(space.tick) == Some(space.tick) {
            return;
        }
        let (point, changes) = (self.node.get_contact_point(), space.body_changes);
        let ground = match self.seen.replace((point, changes)) {
            // A wheel that spins on one spot must still learn that its ground has changed.
            Some((before, _)) if before == point => self
                .ground
                .and_then(|it| Gd::try_from_instance_id(it.node).ok()),
            _ if !point.is_finite() || !self.node.is_in_contact() => None,
            Some((before, known)) if before.is_finite() && known == changes => {
                if let Some(own) = self.node.get_contact_body() {
                    self.ground = Some(space.grounds.read(&own));
                    return;
                }
                self.cast(point, vehicle)
            }
            _ => self.cast(point, vehicle),
        };
        self.ground = ground.map(|it| space.grounds.read(&it));
    }

    fn cast(&self, contact: Vector3, vehicle: &Gd<VehicleBody3D>) -> Option<Gd<Node>> {
        let reach = self.node.get_contact_normal() * 0.02;
        let mut ray = PhysicsRayQueryParameters3D::create(contact + reach, contact - reach)?;
        ray.set_collision_mask(vehicle.get_collision_mask());
        ray.set_exclude(&array![vehicle.get_rid()]);
        let mut space = vehicle.get_world_3d()?.get_direct_space_state()?;
        space.intersect_ray(&ray).get("collider")?.try_to().ok()
    }
}
