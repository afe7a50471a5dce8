//! Holds a rigid body's centre of mass and inertia at what its rest shapes give.

use godot::classes::physics_server_3d::BodyParameter;
use godot::classes::rigid_body_3d::CenterOfMassMode;
use godot::classes::{PhysicsServer3D, RigidBody3D};
use godot::prelude::*;

use crate::engine::convert::{ToCore, ToEngine};
use crate::engine::transforms::turn_in;
use crate::model::hull::RestShape;

/// What the user has set on the body.
#[derive(Clone, Copy, PartialEq)]
pub struct Load {
    mass: f32,
    center: Option<Vector3>,
    inertia: Vector3,
}

impl Load {
    pub fn of(body: &Gd<RigidBody3D>) -> Self {
        let is_custom = body.get_center_of_mass_mode() == CenterOfMassMode::CUSTOM;
        Self {
            mass: body.get_mass(),
            center: is_custom.then(|| body.get_center_of_mass()),
            inertia: body.get_inertia(),
        }
    }

    /// Has the engine work out the rest from the shapes again.
    pub fn put_on(self, body: Rid) {
        PhysicsServer3D::singleton().body_reset_mass_properties(body);
        set(body, BodyParameter::INERTIA, self.inertia);
        if let Some(center) = self.center {
            set(body, BodyParameter::CENTER_OF_MASS, center);
        }
    }
}

/// A twin with the rest shapes, which touches nothing and lives for one step.
///
/// The two engines work out different answers, and the body itself cannot give them while it is
/// frozen, locked, or already dented.
pub struct Twin(Rid);

impl Twin {
    pub fn new(body: &Gd<RigidBody3D>, shapes: &[RestShape]) -> Self {
        let mut server = PhysicsServer3D::singleton();
        let (twin, load) = (server.body_create(), Load::of(body));
        server.body_set_collision_layer(twin, 0);
        server.body_set_collision_mask(twin, 0);
        for rest in shapes {
            let adding = server.body_add_shape_ex(twin, rest.shape.get_rid());
            adding.transform(rest.pose).done();
        }
        set(twin, BodyParameter::GRAVITY_SCALE, 0.0);
        set(twin, BodyParameter::MASS, load.mass);
        load.put_on(twin);
        let space = server.body_get_space(body.get_rid());
        server.body_set_space(twin, space);
        Self(twin)
    }

    /// Call it in a later physics tick. `None` if no step has been taken yet.
    pub fn pin(&self, body: Rid) -> Option<()> {
        let (center, moments) = balance_of(self.0)?;
        set(body, BodyParameter::INERTIA, moments?);
        set(body, BodyParameter::CENTER_OF_MASS, center);
        Some(())
    }
}

/// Holds what a body has now. A crash cuts its shapes a step before a twin could answer.
pub fn pin_as_it_is(body: Rid) {
    if let Some((center, moments)) = balance_of(body) {
        set(body, BodyParameter::CENTER_OF_MASS, center);
        moments.inspect(|moments| set(body, BodyParameter::INERTIA, *moments));
    }
}

/// Its centre of mass, and its moments of inertia unless it cannot turn.
fn balance_of(body: Rid) -> Option<(Vector3, Option<Vector3>)> {
    let state = PhysicsServer3D::singleton().body_get_direct_state(body)?;
    let turn = turn_in(state.get_transform().basis);
    let inverse = turn.transposed() * state.get_inverse_inertia_tensor() * turn;
    // The server takes moments about the body's own axes only.
    let moments = inverse.core().as_dmat3().inverse().diagonal().as_vec3();
    let are_real = moments.is_finite() && moments.min_element() > 0.0;
    Some((
        state.get_center_of_mass_local(),
        are_real.then(|| moments.engine()),
    ))
}

impl Drop for Twin {
    fn drop(&mut self) {
        PhysicsServer3D::singleton().free_rid(self.0);
    }
}

fn set(body: Rid, parameter: BodyParameter, value: impl ToGodot) {
    PhysicsServer3D::singleton().body_set_param(body, parameter, &value.to_variant());
}
