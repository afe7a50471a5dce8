//! Draws the darkness behind a lost panel, the socket of a broken lamp, and a lamp's cracks.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::Arc;

use crushform_core::Bounds;
use crushform_core::parts::found::{Backing, FoundParts, Wreckage};
use glam::Affine3A;
use godot::classes::rendering_server::ShadowCastingSetting;
use godot::classes::{ArrayMesh, GeometryInstance3D, RenderingServer, ShaderMaterial};
use godot::prelude::*;

use super::materials::backing_shader;
use crate::engine::convert::ToEngine;
use crate::model::{Model, mesh_of_faces};

thread_local! {
    /// By the address of a model's parts, and a part's place. Whoever draws one keeps both alive.
    static MESHES: RefCell<HashMap<(usize, usize), InstanceId>> = RefCell::default();
}

#[derive(Default)]
pub struct Backings {
    drawn: HashMap<(usize, Backing), Instance>,
    materials: HashMap<Backing, Gd<ShaderMaterial>>,
    found: Arc<FoundParts>,
}

struct Instance {
    rid: Rid,
    /// The part's mesh. It is shown only while that is.
    node: Gd<GeometryInstance3D>,
    /// What it moves with, and from the body's frame to the space of that.
    anchor: Gd<Node3D>,
    to_anchor: Affine3A,
    /// The swing of the part that a lamp is on.
    turn: Affine3A,
    /// These outlive the instance that draws them.
    _resources: (Gd<ArrayMesh>, Gd<ShaderMaterial>),
}

/// What the backings of one car are drawn with.
pub struct BackingLook<'a> {
    pub uniforms: &'a [(StringName, Variant)],
    /// The longest edge that still shows a dent, and a box that holds all of the wreck.
    pub max_edge: f32,
    pub bounds: Bounds,
}

impl Backings {
    pub fn follow(&mut self, model: &Model, wreckage: &Wreckage, look: &BackingLook) {
        let wanted = wreckage.backings();
        let is_same = Arc::ptr_eq(&self.found, wreckage.found());
        self.drawn
            .retain(|key, it| is_same && wanted.contains(key) && it.is_there());
        self.found = wreckage.found().clone();
        for key in wanted {
            if !self.drawn.contains_key(&key)
                && let Some(instance) = self.instance(key, model, look)
            {
                self.drawn.insert(key, instance);
            }
        }
        self.swing(wreckage);
    }

    pub fn swing(&mut self, wreckage: &Wreckage) {
        let on_lamps = self.drawn.iter_mut().filter(|it| it.0.1 != Backing::Hole);
        on_lamps.for_each(|((part, _), it)| it.turn = wreckage.turn(*part));
    }

    pub fn set_uniforms(&mut self, uniforms: &[(StringName, Variant)]) {
        for material in self.materials.values_mut() {
            (uniforms.iter()).for_each(|(name, value)| material.set_shader_parameter(name, value));
        }
    }

    pub fn is_empty(&self) -> bool {
        self.drawn.is_empty()
    }

    /// They have no nodes, so call this just before drawing.
    pub fn place(&mut self) {
        let mut server = RenderingServer::singleton();
        self.drawn.retain(|_, it| it.is_there());
        for it in self.drawn.values_mut() {
            let pose = it.anchor.get_global_transform_interpolated();
            let pose = pose * (it.to_anchor * it.turn).engine();
            server.instance_set_visible(it.rid, it.node.is_visible_in_tree());
            if pose.is_finite() {
                server.instance_set_transform(it.rid, pose);
            }
        }
    }

    fn instance(
        &mut self,
        (index, backing): (usize, Backing),
        model: &Model,
        look: &BackingLook,
    ) -> Option<Instance> {
        let id = model.found_parts.meshes.get(self.found.parts[index].mesh)?;
        let mesh = model.mesh(*id)?;
        let node =
            Some(&mesh.found.node).filter(|it| it.is_instance_valid() && it.is_inside_tree())?;
        // A hole stays in the body, and a lamp goes wherever a game swings its panel.
        let (anchor, from_anchor) = match backing {
            Backing::Hole => (model.body.clone(), Affine3A::from_mat3(model.scale)),
            _ => (node.clone().upcast(), mesh.at_rest()?.pose()),
        };
        let (scenario, faces) = (node.get_world_3d()?.get_scenario(), self.mesh(index, look));
        let material = self.materials.entry(backing).or_insert_with(|| {
            let mut material = ShaderMaterial::new_gd();
            material.set_shader(&backing_shader());
            material.set_shader_parameter("cf_backing", &(backing as i32).to_variant());
            (look.uniforms.iter()).for_each(|it| material.set_shader_parameter(&it.0, &it.1));
            material
        });
        let mut server = RenderingServer::singleton();
        let rid = server.instance_create2(faces.get_rid(), scenario);
        server.instance_geometry_set_material_override(rid, material.get_rid());
        server.instance_set_custom_aabb(rid, look.bounds.engine());
        server.instance_set_layer_mask(rid, node.get_layer_mask());
        server.instance_set_visible(rid, false);
        if backing != Backing::Hole || node.get_cast_shadows_setting().ord() == 0 {
            server.instance_geometry_set_cast_shadows_setting(rid, ShadowCastingSetting::OFF);
        }
        Some(Instance {
            rid,
            node: node.clone(),
            anchor,
            to_anchor: from_anchor.inverse(),
            turn: Affine3A::IDENTITY,
            _resources: (faces, material.clone()),
        })
    }

    fn mesh(&self, part: usize, look: &BackingLook) -> Gd<ArrayMesh> {
        MESHES.with_borrow_mut(|all| {
            let key = (Arc::as_ptr(&self.found).addr(), part);
            all.retain(|_, mesh| mesh.lookup_validity());
            all.get(&key)
                .map(|id| Gd::from_instance_id(*id))
                .unwrap_or_else(|| {
                    let faces = &self.found.parts[part].backing;
                    let mesh = mesh_of_faces(faces, look.max_edge);
                    all.insert(key, mesh.instance_id());
                    mesh
                })
        })
    }
}

impl Instance {
    fn is_there(&self) -> bool {
        self.node.is_instance_valid() && self.node.is_inside_tree()
    }
}

impl Drop for Instance {
    fn drop(&mut self) {
        RenderingServer::singleton().free_rid(self.rid);
    }
}
