//! Swings a loose part's nodes on their hinge.

use crushform_core::Mark;
use crushform_core::parts::{Hinge, Ride, Seat, Swing};
use glam::Vec3;
use godot::classes::physics_server_3d::AreaParameter;
use godot::classes::{PhysicsBody3D, PhysicsServer3D, VehicleWheel3D};
use godot::prelude::*;

use super::carried;
use super::node::CrushformPart;
use super::showing::Shown;
use crate::body::Body;
use crate::convert::{ToCore, ToEngine};
use crate::wiring::{self, shed::Panel};

pub struct Hanging {
    pub hinge: Hinge,
    pub swing: Swing,
    seat: Seat,
    ride: Ride,
    held: Vec<Held>,
}

#[derive(Clone)]
struct Held {
    node: Gd<Node3D>,
    /// Its transform when the part is shut.
    shut: Transform3D,
    /// From the body's frame to the space of that transform.
    to_parent: Transform3D,
}

impl Hanging {
    pub fn new(part: &CrushformPart, body: &Body, mark: Mark, is_live: bool) -> Option<Self> {
        let panels = part.panels(body);
        let main = largest(&panels)?;
        let to_world = carry_of(main)?;
        let own = to_world.affine_inverse() * part.node().get_global_transform();
        let seat = Seat {
            bounds: part.fixing(body)?.bounds,
            skin: body.lattice()?.layout().skin(),
            origin: main.pose().origin.core(),
            front: body.scale * steered_end(&body.node),
            line: (own.origin.core(), own.basis.col_b().core()),
        };
        let hold = |node: Gd<Node3D>| {
            let (shut, in_world) = (node.get_transform(), node.get_global_transform());
            in_world.basis.determinant().is_normal().then(|| Held {
                to_parent: shut * in_world.affine_inverse() * to_world,
                node,
                shut,
            })
        };
        let hinge = hinge_of(part, &seat, body, mark)?;
        Some(Self {
            hinge,
            swing: if is_live {
                Swing::sprung(&hinge)
            } else {
                Swing::hanging(&hinge)
            },
            seat,
            ride: Ride::new(body.to_world()),
            held: part
                .roots(&body.node)
                .into_iter()
                .filter_map(hold)
                .collect(),
        })
    }

    /// Moves the hinge with the dents.
    pub fn rehinge(&mut self, part: &CrushformPart, body: &Body, mark: Mark) -> Option<()> {
        self.hinge = hinge_of(part, &self.seat, body, mark)?;
        Some(())
    }

    /// Each node that swings, and its transform when shut.
    pub fn held(&self) -> impl Iterator<Item = (Gd<Node3D>, Transform3D)> {
        self.held.iter().map(|held| (held.node.clone(), held.shut))
    }

    pub fn shut(self) {
        for mut held in self
            .held
            .into_iter()
            .filter(|held| held.node.is_instance_valid())
        {
            held.node.set_transform(held.shut);
            held.node.reset_physics_interpolation();
        }
    }
}

impl CrushformPart {
    /// One physics tick. A part at rest on a body at rest stops ticking until the body moves.
    pub(super) fn swing(&mut self) {
        let dt = self.base().get_physics_process_delta_time() as f32;
        let (Some(body), Shown::Loose(hanging)) = (self.body(), &mut self.shown) else {
            return self.base_mut().set_physics_process_internal(false);
        };
        let pose = wiring::frame_of(&body);
        if dt <= 0.0 || !pose.is_finite() {
            return;
        }
        let before = hanging.swing;
        hanging.ride.advance(pose.core(), dt);
        hanging
            .swing
            .step(&hanging.hinge, &hanging.ride, gravity_at(&body));
        if hanging.swing.angle != before.angle {
            self.pose();
        } else if hanging.ride.is_still()
            && hanging.swing == before
            && carried::moves_with(&self.node(), &body)
        {
            self.is_asleep = true;
            let mut base = self.base_mut();
            base.set_physics_process_internal(false);
            base.set_notify_transform(true);
        }
    }

    pub(super) fn wake(&mut self) {
        let was_asleep = std::mem::take(&mut self.is_asleep);
        let mut base = self.base_mut();
        if was_asleep {
            base.set_notify_transform(false);
        }
        base.set_physics_process_internal(true);
    }

    pub(super) fn pose(&mut self) {
        let Some(hanging) = self.shown.hanging() else {
            return;
        };
        let turn = hanging.hinge.turn(hanging.swing.angle);
        let turn = Transform3D::new(
            glam::Mat3::from(turn.matrix3).engine(),
            Vec3::from(turn.translation).engine(),
        );
        let held = hanging.held.clone();
        let _reentrant = self.base_mut();
        for mut held in held
            .into_iter()
            .filter(|held| held.node.is_instance_valid())
        {
            held.node
                .set_transform(held.to_parent * turn * held.to_parent.affine_inverse() * held.shut);
        }
    }
}

pub fn largest<'a, 'b>(panels: &'a [Panel<'b>]) -> Option<&'a Panel<'b>> {
    let size = |panel: &Panel| panel.bounds().size().length();
    panels.iter().max_by(|a, b| size(a).total_cmp(&size(b)))
}

/// From where a panel rests in the body's frame to where it now is in the world.
pub fn carry_of(panel: &Panel) -> Option<Transform3D> {
    let carry = panel.node().get_global_transform() * panel.pose().affine_inverse();
    (carry.is_finite() && carry.basis.determinant().is_normal()).then_some(carry)
}

fn hinge_of(part: &CrushformPart, seat: &Seat, body: &Body, mark: Mark) -> Option<Hinge> {
    let kind = part.kind().unwrap_or_else(|| seat.guess());
    let hinge = seat.hinge(kind, part.swing_limit as f32, mark.point.get());
    Some(hinge.dented(body.lattice()?))
}

/// The middle of the wheels that steer, or zero.
fn steered_end(body: &Gd<Node3D>) -> Vec3 {
    let children = body.get_children();
    let wheels = children
        .iter_shared()
        .filter_map(|child| child.try_cast::<VehicleWheel3D>().ok());
    let steered: Vec<_> = wheels
        .filter(|wheel| wheel.is_used_as_steering())
        .map(|wheel| wheel.get_position().core())
        .collect();
    steered.iter().sum::<Vec3>() / steered.len().max(1) as f32
}

/// A body that physics does not move feels no gravity, but what hangs from it does.
fn gravity_at(body: &Gd<Node3D>) -> Vec3 {
    let felt = body
        .clone()
        .try_cast::<PhysicsBody3D>()
        .map(|body| body.get_gravity());
    let of_the_world = || {
        let space = body.get_world_3d()?.get_space();
        let read = |what| PhysicsServer3D::singleton().area_get_param(space, what);
        let direction: Vector3 = read(AreaParameter::GRAVITY_VECTOR).try_to().ok()?;
        Some(direction * read(AreaParameter::GRAVITY).try_to::<f32>().ok()?)
    };
    let felt = felt.ok().filter(|&felt| felt != Vector3::ZERO);
    felt.or_else(of_the_world).unwrap_or_default().core()
}
