//! Makes a fallen part into a rigid body that owes nothing to the one it fell from.

use std::cell::RefCell;
use std::collections::VecDeque;

use crushform_core::parts::debris as rules;
use crushform_core::{Bounds, Mark};
use glam::{Affine3A, Vec3};
use godot::classes::physics_server_3d::BodyState;
use godot::classes::tween::TweenProcessMode;
use godot::classes::{
    CollisionShape3D, ConvexPolygonShape3D, PhysicsBody3D, PhysicsMaterial, PhysicsServer3D,
    RigidBody3D,
};
use godot::prelude::*;

use super::carried;
use super::hanging::{carry_of, largest};
use super::node::CrushformPart;
use super::settings::Limits;
use crate::body::Body;
use crate::convert::{ToCore, ToEngine};
use crate::texture::LatticeTextures;
use crate::wiring::shed::Panel;

const GROUP: &str = "crushform_debris";

thread_local! {
    /// Every piece in the game, oldest first.
    static PIECES: RefCell<VecDeque<InstanceId>> = RefCell::default();
}

pub fn shut_down() {
    PIECES.take();
}

/// A piece that is not yet in the tree. Nothing but [`Self::release`] frees it.
pub struct Debris {
    piece: Gd<RigidBody3D>,
    /// The parent of its meshes.
    picture: Gd<Node3D>,
    home: Gd<Node>,
    limits: Limits,
}

impl Debris {
    pub fn of(part: &CrushformPart, body: &Body, mark: Mark) -> Option<Self> {
        let (limits, lattice, home) = (Limits::read(), body.lattice()?, home_of(&body.node)?);
        let mut panels = part.panels(body);
        panels.retain(|panel| carried::is_shown(&panel.node().clone().upcast(), &body.node));
        let carry = carry_of(largest(&panels).filter(|_| limits.max_count > 0)?)?;
        let bounds = panels.iter().map(Panel::bounds).reduce(Bounds::union)?;

        // The piece has the axes that the body's frame had for it, and no mirror or scale.
        let turn = carry.basis.orthonormalized() * carry.basis.determinant().signum();
        let to_piece = Transform3D::new(turn, carry.origin).affine_inverse();
        let mut points = Vec::new();
        for (panel, carry) in panels
            .iter()
            .filter_map(|panel| Some((panel, carry_of(panel)?)))
        {
            let (placed, dents) = ((to_piece * carry).core(), f32::from(panel.dents()));
            let dented =
                |point| placed.transform_point3(point + lattice.displacement_at(point) * dents);
            points.extend(panel.outline().into_iter().map(dented));
        }
        let middle = Bounds::around(&points, Affine3A::IDENTITY)?.center();
        let pose = Transform3D::new(turn, carry.origin).translated_local(middle.engine());

        let look = LatticeTextures::new(lattice).look(lattice, &body.settings);
        let mut picture = Node3D::new_alloc();
        picture.set_name("Meshes");
        for panel in &panels {
            let mut mesh = panel.snapshot(&look.uniforms, look.cull_margin);
            mesh.set_transform(pose.affine_inverse() * panel.node().get_global_transform());
            picture.add_child(&mesh);
        }
        let hull = rules::hull_of(&points)
            .into_iter()
            .map(|point| (point - middle).engine());
        let mass = if part.mass > 0.0 {
            part.mass as f32
        } else {
            rules::mass_of(bounds)
        };
        let mut piece = rigid_body(&hull.collect(), mass);
        piece.set_name(&format!("{}Debris", part.node().get_name()).replace('@', ""));
        piece.add_child(&picture);
        piece.set_transform(pose);

        let (mut velocity, mut spin) =
            rules::throw(bounds, lattice.layout().skin(), mark.point.get());
        if let Some(hanging) = part.shown.hanging() {
            velocity += hanging.swing.velocity(&hanging.hinge);
            spin += hanging.hinge.axis * hanging.swing.speed;
        }
        let to_world = |vector: Vec3| body.to_world().transform_vector3(vector).engine();
        piece.set_linear_velocity(to_world(velocity));
        piece.set_angular_velocity(to_world(spin));
        if let Ok(from) = body.node.clone().try_cast() {
            part_from(&mut piece, &from);
        }
        Some(Self {
            piece,
            picture,
            home,
            limits,
        })
    }

    /// Puts it in the world, in place of the oldest piece if there are too many.
    pub fn release(mut self) -> Option<Gd<RigidBody3D>> {
        if !self.home.is_instance_valid() || !self.home.is_inside_tree() {
            self.piece.free();
            return None;
        }
        PIECES.with_borrow_mut(|pieces| {
            pieces.retain(|piece| piece.lookup_validity());
            pieces.push_back(self.piece.instance_id());
            for oldest in pieces.drain(..pieces.len().saturating_sub(self.limits.max_count)) {
                Gd::<Node>::from_instance_id(oldest).queue_free();
            }
        });
        self.expire();
        self.home
            .add_child_ex(&self.piece)
            .force_readable_name(true)
            .done();
        Some(self.piece).filter(Gd::is_instance_valid)
    }

    fn expire(&mut self) -> Option<()> {
        let shrinking = rules::SHRINK_SECONDS.min(self.limits.lifetime / 2.0);
        let mut life = self.piece.create_tween()?;
        life.set_process_mode(TweenProcessMode::PHYSICS);
        life.tween_interval(self.limits.lifetime - shrinking);
        // A scale of zero has no inverse, which the shader needs.
        life.tween_property(
            &self.picture,
            "scale",
            &(Vector3::ONE * 0.01).to_variant(),
            shrinking,
        );
        life.tween_callback(&self.piece.callable("queue_free"))
            .map(drop)
    }
}

/// It is on no layer, so it bounces off things and none of them feels it: no car, and no wheel's ray.
fn rigid_body(hull: &PackedVector3Array, mass: f32) -> Gd<RigidBody3D> {
    let mut shape = ConvexPolygonShape3D::new_gd();
    shape.set_points(hull);
    let mut collider = CollisionShape3D::new_alloc();
    collider.set_name("Shape");
    collider.set_shape(&shape);
    let mut surface = PhysicsMaterial::new_gd();
    surface.set_friction(rules::FRICTION);
    surface.set_bounce(rules::BOUNCE);
    let mut piece = RigidBody3D::new_alloc();
    piece.add_child(&collider);
    piece.add_to_group(GROUP);
    piece.set_as_top_level(true);
    piece.set_collision_layer(0);
    piece.set_mass(mass);
    piece.set_physics_material_override(&surface);
    piece.set_linear_damp(rules::LINEAR_DAMP);
    piece.set_angular_damp(rules::ANGULAR_DAMP);
    piece
}

/// Gives the piece the motion of the body where it sat. It starts inside that body, so never meets it.
fn part_from(piece: &mut Gd<RigidBody3D>, body: &Gd<PhysicsBody3D>) {
    let read = |what| {
        let state = PhysicsServer3D::singleton().body_get_state(body.get_rid(), what);
        state.try_to::<Vector3>().unwrap_or_default()
    };
    let (velocity, spin) = (
        read(BodyState::LINEAR_VELOCITY),
        read(BodyState::ANGULAR_VELOCITY),
    );
    let arm = piece.get_position() - body.get_global_position();
    let (own_velocity, own_spin) = (piece.get_linear_velocity(), piece.get_angular_velocity());
    piece.set_linear_velocity(own_velocity + velocity + spin.cross(arm));
    piece.set_angular_velocity(own_spin + spin);
    piece.set_collision_mask(body.get_collision_mask());
    piece.add_collision_exception_with(body);
}

/// What outlives the body: the current scene, if the body is in its viewport, or else that viewport.
fn home_of(body: &Gd<Node3D>) -> Option<Gd<Node>> {
    let viewport = body.get_viewport()?;
    let scene = body.get_tree().get_current_scene();
    let holds_it = |scene: &Gd<Node>| scene.is_ancestor_of(body) && viewport.is_ancestor_of(scene);
    Some(scene.filter(holds_it).unwrap_or(viewport.upcast()))
}
