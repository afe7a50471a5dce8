//! Has an undamaged car's deforming shaders compiled before its first hit needs them.
//!
//! A renderer compiles a shader for the vertex format and the lights that it meets. So now and then
//! each shader draws a triangle of no size, in each format, where the body is.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Weak};

use godot::classes::mesh::ArrayFormat as MeshFormat;
use godot::classes::rendering_server::{ArrayFormat, PrimitiveType};
use godot::classes::{ArrayMesh, DisplayServer, Engine, Material, RenderingServer, ShaderMaterial};
use godot::prelude::*;

use super::backings::Backings;
use super::copies::Copies;
use super::substitute::Substitute;
use crate::engine::convert::ToEngine;
use crate::engine::transforms::frame_of;
use crate::model::Model;

/// The triangles are drawn in this many frames at first, and then at most in one of every `INTERVAL`.
const FIRST_FRAMES: u64 = 4;
const INTERVAL: u64 = 60;
/// Godot's limit for a mesh.
const MOST_SURFACES: usize = 256;

thread_local! {
    static MESHES: RefCell<HashMap<Vec<u64>, Weak<EmptyTriangles>>> = RefCell::default();
}

#[derive(Default)]
pub struct WarmUp {
    /// How many frames have drawn the triangles, and the number of the latest.
    times: u64,
    frame: u64,
    is_shown: bool,
    /// `None` until it is next due, after each change to the copies.
    instance: Option<Instance>,
}

impl WarmUp {
    pub fn invalidate(&mut self) {
        self.instance = None;
    }

    /// Shows or hides the triangles. Returns whether it must be called in the next frame too.
    pub fn step(
        &mut self,
        model: &Model,
        meshes: &[Substitute],
        copies: &Copies,
        backings: &Backings,
    ) -> bool {
        let frame = Engine::singleton().get_process_frames();
        let is_due = self.times < FIRST_FRAMES || frame >= self.frame + INTERVAL;
        let was_shown = std::mem::replace(&mut self.is_shown, is_due);
        if is_due {
            (self.times, self.frame) = (self.times + 1, frame);
            self.instance =
                (self.instance.take()).or_else(|| Self::instance(model, meshes, copies, backings));
        }
        if let Some(instance) = self.instance.as_ref().filter(|_| is_due || was_shown) {
            instance.place(&model.body, is_due);
        }
        is_due
    }

    fn instance(
        model: &Model,
        meshes: &[Substitute],
        copies: &Copies,
        backings: &Backings,
    ) -> Option<Instance> {
        if DisplayServer::singleton().get_name() == "headless" {
            return None;
        }
        let (mut seen, mut surfaces, mut layers) = (HashSet::new(), Vec::new(), 0);
        for substitute in meshes {
            let (node, Some(shape)) = (&substitute.mesh.found.node, substitute.mesh.at_rest())
            else {
                continue;
            };
            layers |= node.is_instance_valid().then(|| node.get_layer_mask())?;
            let own = shape.measures.surfaces.iter().map(|it| it.format);
            let uses = &substitute.copies;
            let meshes = [false, true].map(|is_reached| substitute.mesh_when(is_reached));
            for (surface, own) in (0..).zip(own) {
                let format_of = |mesh: &Gd<ArrayMesh>| mesh.surface_get_format(surface).ord();
                let formats = meshes
                    .each_ref()
                    .map(|it| it.as_ref().map_or(own, format_of));
                let passes = [uses.get(surface as usize), uses.last()];
                for used in passes.into_iter().flatten().flatten() {
                    let copy = copies.get(used).filter(|_| used.can_warm_up());
                    let Some(copy) = copy else { continue };
                    for format in formats {
                        if seen.insert((shaders_of(&copy), format)) {
                            surfaces.push((format, copy.clone()));
                        }
                    }
                }
            }
        }
        surfaces.extend(backings.sample());
        surfaces.truncate(MOST_SURFACES);
        Some(Instance::new(surfaces, model.bounds()?.engine(), layers))
    }
}

fn shaders_of(copy: &Gd<Material>) -> Vec<InstanceId> {
    let passes = std::iter::successors(Some(copy.clone()), |pass| pass.get_next_pass());
    passes
        .filter_map(|pass| pass.try_cast::<ShaderMaterial>().ok()?.get_shader())
        .map(|shader| shader.instance_id())
        .collect()
}

struct Instance {
    rid: Rid,
    /// These outlive the instance that draws them.
    _resources: (Arc<EmptyTriangles>, Vec<Gd<Material>>),
}

impl Instance {
    fn new(surfaces: Vec<(u64, Gd<Material>)>, bounds: Aabb, layers: u32) -> Self {
        let (formats, materials): (Vec<_>, Vec<_>) = surfaces.into_iter().unzip();
        let (mut server, mesh) = (
            RenderingServer::singleton(),
            EmptyTriangles::shared(formats),
        );
        let rid = server.instance_create();
        server.instance_set_base(rid, mesh.0);
        server.instance_set_custom_aabb(rid, bounds);
        server.instance_set_layer_mask(rid, layers);
        for (surface, material) in (0..).zip(&materials) {
            server.instance_set_surface_override_material(rid, surface, material.get_rid());
        }
        Self {
            rid,
            _resources: (mesh, materials),
        }
    }

    fn place(&self, body: &Gd<Node3D>, is_shown: bool) {
        let mut server = RenderingServer::singleton();
        let world = body.get_world_3d().filter(|_| is_shown);
        server.instance_set_scenario(self.rid, world.map_or(Rid::Invalid, |it| it.get_scenario()));
        let pose = frame_of(body);
        if is_shown && pose.is_finite() {
            server.instance_set_transform(self.rid, pose);
        }
    }
}

impl Drop for Instance {
    fn drop(&mut self) {
        RenderingServer::singleton().free_rid(self.rid);
    }
}

/// A mesh with a triangle of no size in each of some formats.
struct EmptyTriangles(Rid);

impl EmptyTriangles {
    fn shared(formats: Vec<u64>) -> Arc<Self> {
        MESHES.with_borrow_mut(|all| {
            all.retain(|_, mesh| mesh.strong_count() > 0);
            all.get(&formats)
                .and_then(Weak::upgrade)
                .unwrap_or_else(|| {
                    let mesh = Arc::new(Self::new(&formats));
                    all.insert(formats, Arc::downgrade(&mesh));
                    mesh
                })
        })
    }

    fn new(formats: &[u64]) -> Self {
        let mut server = RenderingServer::singleton();
        let mesh = server.mesh_create();
        let zeros = |stride: u32| PackedByteArray::from(vec![0; 3 * stride as usize]);
        for &bits in formats {
            let format = ArrayFormat::from_ord(bits & !MeshFormat::INDEX.ord());
            let vertex = server.mesh_surface_get_format_vertex_stride(format, 3)
                + server.mesh_surface_get_format_normal_tangent_stride(format, 3);
            let attribute = server.mesh_surface_get_format_attribute_stride(format, 3);
            let skin = server.mesh_surface_get_format_skin_stride(format, 3);
            let surface = vdict! {
                "primitive" => PrimitiveType::TRIANGLES.ord(),
                "format" => format.ord().cast_signed(),
                "vertex_count" => 3,
                "vertex_data" => &zeros(vertex),
                "attribute_data" => &zeros(attribute),
                "skin_data" => &zeros(skin),
                "aabb" => Aabb::default(),
            };
            server.mesh_add_surface(mesh, &surface);
        }
        Self(mesh)
    }
}

impl Drop for EmptyTriangles {
    fn drop(&mut self) {
        RenderingServer::singleton().free_rid(self.0);
    }
}
