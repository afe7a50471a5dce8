//! Makes a fallen part into a rigid body that owes nothing to the one it fell from.

use crushform_core::parts::debris as rules;
use crushform_core::wreck::Wheel;
use godot::classes::physics_server_3d::BodyState;
use godot::classes::tween::TweenProcessMode;
use godot::classes::{
    CollisionShape3D, ConvexPolygonShape3D, CylinderShape3D, PhysicsBody3D, PhysicsMaterial,
    PhysicsServer3D, RigidBody3D, Shape3D,
};
use godot::prelude::*;

use crate::engine::convert::{ToCore, ToEngine};
use crate::settings::project::debris_limits;

const GROUP: &str = "crushform_debris";

/// A piece that is not yet in the tree. Nothing but [`Self::release`] frees it.
pub struct Debris {
    piece: Gd<RigidBody3D>,
    /// The parent of its meshes.
    picture: Gd<Node3D>,
    home: Option<Gd<Node>>,
}

impl Debris {
    /// `piece` is from [`rigid_body`], with its pose, and its velocity over that of `body`.
    pub fn new(mut piece: Gd<RigidBody3D>, picture: Gd<Node3D>, body: &Gd<Node3D>) -> Self {
        piece.add_child(&picture);
        if let Ok(from) = body.clone().try_cast() {
            part_from(&mut piece, &from);
        }
        Self {
            piece,
            picture,
            home: home_of(body),
        }
    }

    /// Takes away its speed into whatever pushed it along `push`, and keeps that of its `throw`.
    pub fn stopped_by(mut self, push: Vector3, throw: Vector3) -> Self {
        let carried = (self.piece.get_linear_velocity() - throw).core();
        let velocity = rules::stopped(carried, push.core()).engine() + throw;
        self.piece.set_linear_velocity(velocity);
        self
    }

    /// Spins it about its axle as fast as it moves over a road whose normal is `up`.
    pub fn rolling(mut self, axle: Vector3, up: Vector3, radius: f32) -> Self {
        let spin = up.cross(self.piece.get_linear_velocity()) / radius;
        self.piece.set_angular_velocity(axle * spin.dot(axle));
        self
    }

    /// Puts it in the world, in place of the oldest piece if there are too many.
    pub fn release(mut self) -> Option<Gd<RigidBody3D>> {
        let home = self.home.take();
        let Some(mut home) = home.filter(|it| it.is_instance_valid() && it.is_inside_tree()) else {
            self.piece.free();
            return None;
        };
        let limits = debris_limits();
        let pieces = home.get_tree().get_nodes_in_group(GROUP);
        let mut pieces = Vec::from_iter(
            pieces
                .iter_shared()
                .filter(|it| !it.is_queued_for_deletion()),
        );
        // Godot's ids grow with time.
        pieces.sort_by_key(Gd::instance_id);
        let excess = (pieces.len() + 1).saturating_sub(limits.max_count);
        pieces
            .into_iter()
            .take(excess)
            .for_each(|mut oldest| oldest.queue_free());
        self.expire(limits.lifetime);
        home.add_child_ex(&self.piece)
            .force_readable_name(true)
            .done();
        Some(self.piece).filter(Gd::is_instance_valid)
    }

    fn expire(&mut self, lifetime: f64) -> Option<()> {
        let shrinking = rules::SHRINK_SECONDS.min(lifetime / 2.0);
        let mut life = self.piece.create_tween()?;
        life.set_process_mode(TweenProcessMode::PHYSICS);
        life.tween_interval(lifetime - shrinking);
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
pub fn rigid_body(hull: &PackedVector3Array, mass: f32) -> Gd<RigidBody3D> {
    let mut shape = ConvexPolygonShape3D::new_gd();
    shape.set_points(hull);
    body_with(&shape.upcast(), Basis::IDENTITY, mass)
}

/// The same for a wheel. `axle` turns the Y axis to its axle.
pub fn rolling_body(wheel: Wheel, axle: Basis) -> Gd<RigidBody3D> {
    let mut shape = CylinderShape3D::new_gd();
    shape.set_radius(wheel.radius());
    shape.set_height(wheel.width().max(wheel.radius() / 4.0));
    let mut piece = body_with(&shape.upcast(), axle, wheel.mass());
    piece.set_linear_damp(0.0);
    piece.set_angular_damp(rules::ROLLING_DAMP);
    piece
}

fn body_with(shape: &Gd<Shape3D>, turn: Basis, mass: f32) -> Gd<RigidBody3D> {
    let mut collider = CollisionShape3D::new_alloc();
    collider.set_name("Shape");
    collider.set_shape(shape);
    collider.set_basis(turn);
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
