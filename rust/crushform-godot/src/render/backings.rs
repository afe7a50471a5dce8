//! Draws the darkness behind a lost panel, the socket of a broken lamp, and a lamp's cracks.

use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::sync::{Arc, Weak};

use crushform_core::Bounds;
use crushform_core::parts::found::{Backing, FoundParts, Wreckage};
use glam::Affine3A;
use godot::classes::rendering_server::ShadowCastingSetting;
use godot::classes::{ArrayMesh, GeometryInstance3D, Material, RenderingServer, ShaderMaterial};
use godot::prelude::*;

use super::IS_HEADLESS;
use super::copy::Uniforms;
use super::materials::backing_shader;
use super::texture::SMOOTH_BLOCKS;
use crate::engine::convert::ToEngine;
use crate::model::{Model, mesh_of_faces};

thread_local! {
    static KINDS: RefCell<Vec<Weak<Outlines>>> = RefCell::default();
}

/// The meshes of one model's backings, which all its cars share.
struct Outlines {
    found: Arc<FoundParts>,
    /// For each part. `None` if it has no backing.
    meshes: Vec<OnceCell<Option<Gd<ArrayMesh>>>>,
    /// It has the shader compiled, and is on no car.
    sample: Gd<ShaderMaterial>,
}

#[derive(Default)]
pub struct Backings {
    drawn: HashMap<(usize, Backing), Instance>,
    materials: HashMap<Backing, Gd<ShaderMaterial>>,
    /// `None` if the model has no backing, or nothing is ever drawn.
    outlines: Option<Arc<Outlines>>,
}

impl Outlines {
    fn of(found: &Arc<FoundParts>, uniforms: &Uniforms) -> Option<Arc<Self>> {
        found.parts.iter().find(|it| !it.backing.is_empty())?;
        (!*IS_HEADLESS).then_some(())?;
        KINDS.with_borrow_mut(|kinds| {
            kinds.retain(|it| it.strong_count() > 0);
            let mut known = kinds.iter().filter_map(Weak::upgrade);
            known.find(|it| Arc::ptr_eq(&it.found, found)).or_else(|| {
                let new = Arc::new(Self {
                    found: found.clone(),
                    meshes: vec![OnceCell::new(); found.parts.len()],
                    sample: material(Backing::Hole, uniforms),
                });
                kinds.push(Arc::downgrade(&new));
                Some(new)
            })
        })
    }

    fn mesh(&self, part: usize, max_edge: f32) -> Option<Gd<ArrayMesh>> {
        let faces = &self.found.parts[part].backing;
        let make = || (!faces.is_empty()).then(|| mesh_of_faces(faces, max_edge));
        self.meshes[part].get_or_init(make).clone()
    }
}

fn material(backing: Backing, uniforms: &Uniforms) -> Gd<ShaderMaterial> {
    let mut material = ShaderMaterial::new_gd();
    material.set_shader(&backing_shader());
    material.set_shader_parameter("cf_backing", &(backing as i32).to_variant());
    // It is not told when more of the metal folds.
    for (name, value) in uniforms.iter().filter(|it| it.0 != SMOOTH_BLOCKS) {
        material.set_shader_parameter(name, value);
    }
    material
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
    pub uniforms: &'a Uniforms,
    /// The longest edge that still shows a dent, and a box that holds all of the wreck.
    pub max_edge: f32,
    pub bounds: Bounds,
}

impl Backings {
    /// Makes one of the model's meshes, so that no crash waits for it. False if there was none to make.
    pub fn prepare(&mut self, model: &Model, max_edge: f32, uniforms: &Uniforms) -> bool {
        self.take_up(&model.found_parts.found, uniforms);
        let make = |it: &Arc<Outlines>| {
            let mut missing = (0..it.meshes.len()).filter(|&part| it.meshes[part].get().is_none());
            missing.find_map(|part| it.mesh(part, max_edge))
        };
        self.outlines.as_ref().and_then(make).is_some()
    }

    /// The format of a mesh and a material, for their shader to be compiled with.
    pub fn sample(&self) -> Option<(u64, Gd<Material>)> {
        let outlines = self.outlines.as_ref()?;
        let mesh = outlines.meshes.iter().find_map(|it| it.get()?.as_ref())?;
        Some((
            mesh.surface_get_format(0).ord(),
            outlines.sample.clone().upcast(),
        ))
    }

    /// Draws nothing, and keeps what was made ready.
    pub fn clear(&mut self) {
        self.drawn.clear();
    }

    pub fn follow(&mut self, model: &Model, wreckage: &Wreckage, look: &BackingLook) {
        self.take_up(wreckage.found(), look.uniforms);
        let wanted = wreckage.backings();
        self.drawn
            .retain(|key, it| wanted.contains(key) && it.is_there());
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

    pub fn set_uniforms(&mut self, uniforms: &Uniforms) {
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

    fn take_up(&mut self, found: &Arc<FoundParts>, uniforms: &Uniforms) {
        if !(self.outlines.as_ref()).is_some_and(|it| Arc::ptr_eq(&it.found, found)) {
            self.clear();
            self.outlines = Outlines::of(found, uniforms);
        }
    }

    fn instance(
        &mut self,
        (index, backing): (usize, Backing),
        model: &Model,
        look: &BackingLook,
    ) -> Option<Instance> {
        let outlines = self.outlines.as_ref()?;
        let faces = outlines.mesh(index, look.max_edge)?;
        let id = model
            .found_parts
            .meshes
            .get(outlines.found.parts[index].mesh)?;
        let mesh = model.mesh(*id)?;
        let node =
            Some(&mesh.found.node).filter(|it| it.is_instance_valid() && it.is_inside_tree())?;
        // A hole stays in the body, and a lamp goes wherever a game swings its panel.
        let (anchor, from_anchor) = match backing {
            Backing::Hole => (model.body.clone(), Affine3A::from_mat3(model.scale)),
            _ => (node.clone().upcast(), mesh.at_rest()?.pose()),
        };
        let scenario = node.get_world_3d()?.get_scenario();
        let material = self
            .materials
            .entry(backing)
            .or_insert_with(|| material(backing, look.uniforms));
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
