//! Has an undamaged car's deforming shaders compiled before its first hit needs them.
//!
//! A renderer compiles a shader for the vertex format and the lights that it meets. So now and then
//! each shader draws a triangle of no size, in each format, where the body is.

use std::cell::{Cell, RefCell};
use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Weak};

use crushform_core::shading::Extras;
use crushform_core::watching::Check;
use godot::classes::mesh::ArrayFormat as MeshFormat;
use godot::classes::rendering_server::{ArrayFormat, PrimitiveType};
use godot::classes::{Engine, Material, RenderingServer, ShaderMaterial};
use godot::prelude::*;

use super::IS_HEADLESS;
use super::backings::Backings;
use super::materials::WiredMaterial;
use super::slots::CopyPlan;
use super::texture::LATTICE;
use crate::engine::convert::ToEngine;
use crate::engine::transforms::frame_of;
use crate::model::Model;

/// A model's first car draws the triangles in this many frames. After that each car does so in at
/// most one frame of every `INTERVAL`.
const FIRST_FRAMES: u64 = 4;
const INTERVAL: u64 = 60;
/// Godot's limit for a mesh.
const MOST_SURFACES: usize = 256;

/// The source, and what its copy draws besides.
type SampleKey = (Option<InstanceId>, Extras);

thread_local! {
    static MESHES: RefCell<HashMap<Vec<u64>, Weak<EmptyTriangles>>> = RefCell::default();
    static SAMPLES: RefCell<HashMap<SampleKey, Weak<Sample>>> = RefCell::default();
}

/// A copy of a material that is on no car. While it lives, a car's own copy needs no conversion.
struct Sample {
    wired: RefCell<WiredMaterial>,
    lattice: Variant,
}

impl Sample {
    fn shared(plan: &CopyPlan, lattice: &Variant) -> Arc<Self> {
        let (source, extras) = (plan.key.source.as_ref(), plan.key.extras);
        let key = (source.map(Gd::instance_id), extras);
        let known = SAMPLES.with_borrow(|all| all.get(&key)?.upgrade());
        known.unwrap_or_else(|| {
            let mut wired = WiredMaterial::new(source, extras, None, Check::Everything);
            // Some drivers compile a shader again for each format of texture.
            wired.set_uniform(&LATTICE.into(), lattice);
            let new = Arc::new(Self {
                wired: wired.into(),
                lattice: lattice.clone(),
            });
            SAMPLES.with_borrow_mut(|all| all.insert(key, Arc::downgrade(&new)));
            new
        })
    }

    /// With the edits of its source that any car has found.
    fn material(&self) -> Gd<Material> {
        let mut wired = self.wired.borrow_mut();
        if wired.sync(Check::Nothing) {
            wired.set_uniform(&LATTICE.into(), &self.lattice);
        }
        wired.material()
    }
}

/// The shaders of one model.
pub struct Samples {
    /// One for each of its copies.
    all: Vec<Arc<Sample>>,
    /// A copy's number and a vertex format, once for each shader that meets the format.
    surfaces: Vec<(usize, u64)>,
    /// The last world in which a car has drawn them in its first frames.
    warmed_in: Cell<Option<InstanceId>>,
    /// Kept between the frames that draw it.
    triangles: RefCell<Option<Arc<EmptyTriangles>>>,
}

impl Samples {
    /// `uses` has the number of a copy and a vertex format, for all that can be drawn.
    pub fn new(
        copies: &[CopyPlan],
        uses: impl Iterator<Item = (usize, u64)>,
        lattice: &Variant,
    ) -> Self {
        SAMPLES.with_borrow_mut(|all| all.retain(|_, it| it.strong_count() > 0));
        let all = Vec::from_iter(copies.iter().map(|it| Sample::shared(it, lattice)));
        let (mut used, mut seen) = (HashSet::new(), HashSet::new());
        let is_new = |&(copy, format): &(usize, u64)| {
            used.insert((copy, format))
                && copies[copy].key.can_warm_up()
                && seen.insert((shaders_of(&all[copy].material()), format))
        };
        Self {
            surfaces: uses.take_while(|_| !*IS_HEADLESS).filter(is_new).collect(),
            all,
            warmed_in: Cell::default(),
            triangles: RefCell::default(),
        }
    }
}

/// When one car draws its model's triangles.
#[derive(Default)]
pub struct WarmUp {
    /// How many frames have drawn the triangles, and the number of the latest.
    times: u64,
    frame: u64,
    /// `None` between those frames.
    instance: Option<Instance>,
}

impl WarmUp {
    pub fn hide(&mut self) {
        self.instance = None;
    }

    /// Shows or hides the triangles. Returns whether it must be called in the next frame too.
    pub fn step(&mut self, model: &Model, samples: &Samples, backings: &Backings) -> bool {
        let frame = Engine::singleton().get_process_frames();
        if self.times == 0 && samples.warmed_in.get() == world_of(&model.body) {
            (self.times, self.frame) = (FIRST_FRAMES, frame);
        }
        let is_due = self.times < FIRST_FRAMES || frame >= self.frame + INTERVAL;
        self.instance.take_if(|_| !is_due);
        if is_due {
            (self.times, self.frame) = (self.times + 1, frame);
            self.instance =
                (self.instance.take()).or_else(|| Instance::of(model, samples, backings));
            self.instance.iter().for_each(|it| it.place(&model.body));
            if self.times == FIRST_FRAMES && may_be_in_view(&model.body) {
                samples.warmed_in.set(world_of(&model.body));
            }
        }
        is_due
    }
}

fn world_of(body: &Gd<Node3D>) -> Option<InstanceId> {
    body.get_world_3d().map(|it| it.instance_id())
}

/// False if its viewport's camera looks elsewhere.
fn may_be_in_view(body: &Gd<Node3D>) -> bool {
    let camera = body.get_viewport().and_then(|it| it.get_camera_3d());
    camera.is_none_or(|it| it.is_position_in_frustum(body.get_global_position()))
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
    _resources: (Arc<EmptyTriangles>, Vec<Arc<Sample>>, Vec<Gd<Material>>),
}

impl Instance {
    fn of(model: &Model, samples: &Samples, backings: &Backings) -> Option<Self> {
        let surfaces = samples.surfaces.iter();
        let surfaces = surfaces.map(|&(copy, format)| (format, samples.all[copy].material()));
        let surfaces = surfaces.chain(backings.sample()).take(MOST_SURFACES);
        let (formats, materials): (Vec<_>, Vec<_>) = surfaces.unzip();
        let bounds = model.bounds().filter(|_| !formats.is_empty())?;
        let scenario = model.body.get_world_3d()?.get_scenario();
        let nodes = model.meshes.iter().map(|it| &it.found.node);
        let nodes = nodes.filter(|node| node.is_instance_valid());
        let layers = nodes.fold(0, |layers, node| layers | node.get_layer_mask());
        let (mut server, mesh) = (
            RenderingServer::singleton(),
            EmptyTriangles::shared(formats),
        );
        samples.triangles.replace(Some(mesh.clone()));
        let rid = server.instance_create2(mesh.0, scenario);
        server.instance_set_custom_aabb(rid, bounds.engine());
        server.instance_set_layer_mask(rid, layers);
        for (surface, material) in (0..).zip(&materials) {
            server.instance_set_surface_override_material(rid, surface, material.get_rid());
        }
        Some(Self {
            rid,
            _resources: (mesh, samples.all.clone(), materials),
        })
    }

    fn place(&self, body: &Gd<Node3D>) {
        let pose = frame_of(body);
        if pose.is_finite() {
            RenderingServer::singleton().instance_set_transform(self.rid, pose);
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
