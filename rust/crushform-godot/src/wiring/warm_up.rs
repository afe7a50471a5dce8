//! Has a whole body's deforming shaders compiled before its first hit needs them.
//!
//! A renderer compiles a shader for the vertex format and the lights that it meets. So now and then
//! each shader draws a triangle of no size, in each format, where the body is.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::rc::{Rc, Weak};

use godot::classes::mesh::ArrayFormat as MeshFormat;
use godot::classes::rendering_server::{ArrayFormat, PrimitiveType};
use godot::classes::{DisplayServer, Material, RenderingServer, ShaderMaterial};
use godot::prelude::*;

use super::Wiring;
use super::search::frame_of;

/// The triangles are drawn in this many frames at first, and then in one of every `INTERVAL`.
const FIRST_FRAMES: u64 = 4;
const INTERVAL: u64 = 60;
/// Godot's limit for a mesh.
const MOST_SURFACES: usize = 256;

thread_local! {
    static SPECKS: RefCell<HashMap<Vec<u64>, Weak<Specks>>> = RefCell::default();
}

#[derive(Default)]
pub struct WarmUp {
    frames: u64,
    is_shown: bool,
    /// `None` until it is next due, after each change to the copies.
    instance: Option<Instance>,
}

impl WarmUp {
    pub fn invalidate(&mut self) {
        self.instance = None;
    }
}

impl Wiring {
    /// Call it every frame. It also makes a few of the copies that a whole body has put off.
    pub(super) fn warm_up(&mut self, body: &Gd<Node3D>) {
        if self.is_wired() || self.copies.catch_up() {
            return;
        }
        let frames = self.warm_up.frames;
        self.warm_up.frames += 1;
        // Bodies that came together take turns.
        let turn = body.instance_id_unchecked().to_i64().unsigned_abs() % 1009;
        let is_due = frames < FIRST_FRAMES || (frames + turn).is_multiple_of(INTERVAL);
        let was_shown = std::mem::replace(&mut self.warm_up.is_shown, is_due);
        if is_due && self.warm_up.instance.is_none() {
            self.warm_up.instance = self.instance_to_warm_up();
        }
        if let Some(instance) = self
            .warm_up
            .instance
            .as_ref()
            .filter(|_| is_due || was_shown)
        {
            instance.place(body, is_due);
        }
    }

    fn instance_to_warm_up(&self) -> Option<Instance> {
        if DisplayServer::singleton().get_name() == "headless" {
            return None;
        }
        let (mut seen, mut surfaces, mut layers) = (HashSet::new(), Vec::new(), 0);
        for part in &self.parts {
            let (node, Some(shape)) = (&part.found.node, part.drawn_shape()) else {
                continue;
            };
            layers |= node.is_instance_valid().then(|| node.get_layer_mask())?;
            let own = shape.known.measures.surfaces.iter().map(|it| it.format);
            let uses = self.copies.uses_of(part);
            for (surface, format) in (0..).zip(own) {
                let fine = part.fine_mesh.as_ref();
                let fine = fine.map(|mesh| mesh.surface_get_format(surface).ord());
                let passes = [uses.get(surface as usize), uses.last()];
                for used in passes.into_iter().flatten().flatten() {
                    let copy = self.copies.get(used).filter(|_| used.can_warm_up());
                    let Some(copy) = copy else { continue };
                    for format in fine.into_iter().chain([format]) {
                        if seen.insert((shaders_of(&copy), format)) {
                            surfaces.push((format, copy.clone()));
                        }
                    }
                }
            }
        }
        surfaces.truncate(MOST_SURFACES);
        Some(Instance::new(surfaces, self.scanned_bounds?, layers))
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
    _resources: (Rc<Specks>, Vec<Gd<Material>>),
}

impl Instance {
    fn new(surfaces: Vec<(u64, Gd<Material>)>, bounds: Aabb, layers: u32) -> Self {
        let (formats, materials): (Vec<_>, Vec<_>) = surfaces.into_iter().unzip();
        let (mut server, specks) = (RenderingServer::singleton(), Specks::shared(formats));
        let rid = server.instance_create();
        server.instance_set_base(rid, specks.0);
        server.instance_set_custom_aabb(rid, bounds);
        server.instance_set_layer_mask(rid, layers);
        for (surface, material) in (0..).zip(&materials) {
            server.instance_set_surface_override_material(rid, surface, material.get_rid());
        }
        Self {
            rid,
            _resources: (specks, materials),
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
struct Specks(Rid);

impl Specks {
    fn shared(formats: Vec<u64>) -> Rc<Self> {
        SPECKS.with_borrow_mut(|all| {
            all.retain(|_, specks| specks.strong_count() > 0);
            all.get(&formats)
                .and_then(Weak::upgrade)
                .unwrap_or_else(|| {
                    let specks = Rc::new(Self::new(&formats));
                    all.insert(formats, Rc::downgrade(&specks));
                    specks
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

impl Drop for Specks {
    fn drop(&mut self) {
        RenderingServer::singleton().free_rid(self.0);
    }
}
