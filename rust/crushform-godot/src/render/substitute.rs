//! What the rendering server draws in place of one node's mesh. The node's own properties
//! are never written, so they stay the user's to read, change and save.

use std::rc::Rc;

use crushform_core::shading::{Slot, Tag};
use godot::classes::{ArrayMesh, GeometryInstance3D, Material, MeshInstance3D, RenderingServer};
use godot::prelude::*;

use super::claim::Claim;
use super::copies::CopyKey;
use super::lightmaps::BakedLight;
use crate::engine::convert::ToEngine;
use crate::model::{MeshSetup, ModelMesh};

/// Makes every distance count as close enough for the finest level of detail.
const FULL_DETAIL: f32 = 1e9;

pub struct Substitute {
    pub mesh: Rc<ModelMesh>,
    /// The subdivided mesh, if the original is too coarse.
    pub fine_mesh: Option<Gd<ArrayMesh>>,
    /// A dent has moved some of it.
    pub is_reached: bool,
    /// How far it is drawn from its node as a wheel, in metres.
    pub shift: f32,
    /// How far a loose part can take some of it, in metres.
    pub swing: f32,
    /// What each surface is drawn with, and last its overlay. `None` keeps the original.
    pub copies: Vec<Option<CopyKey>>,
    pub slot: Option<Slot>,
    /// The original and the subdivided mesh with their tag, where they need one.
    tagged: [Option<Gd<ArrayMesh>>; 2],
    pub baked_light: Option<BakedLight>,
    drawn: Option<(Drawn, Claim)>,
}

/// What we have given the server. Holding it keeps its resources alive.
#[derive(Clone)]
pub struct Drawn {
    pub mesh: Option<Gd<ArrayMesh>>,
    pub materials: Vec<Option<Gd<Material>>>,
    pub overlay: Option<Gd<Material>>,
    /// How far a vertex may move, in metres. `None` until a dent reaches it.
    pub reach: Option<f32>,
}

impl Drawn {
    /// A lone surface has its material twice, so that a script which clears one leaves the other.
    fn give_to(&self, node: &Gd<GeometryInstance3D>) {
        let lone = self.materials.first().filter(|_| self.materials.len() == 1);
        let (all, overlay) = (lone.and_then(Option::as_ref), self.overlay.as_ref());
        set_materials(node, all, &self.materials, overlay);
    }
}

impl Substitute {
    pub fn new(mesh: Rc<ModelMesh>) -> Self {
        Self {
            mesh,
            fine_mesh: None,
            is_reached: false,
            shift: 0.0,
            swing: 0.0,
            copies: Vec::new(),
            slot: None,
            tagged: [None, None],
            baked_light: None,
            drawn: None,
        }
    }

    /// Stands for a later survey of the same node, and keeps what still fits it.
    pub fn follow(&mut self, mesh: &Rc<ModelMesh>) {
        let earlier = std::mem::replace(&mut self.mesh, mesh.clone());
        let has_same_mesh = mesh.setup.mesh == earlier.setup.mesh && !earlier.has_stale_mesh();
        self.fine_mesh.take_if(|_| !has_same_mesh);
        if has_same_mesh && mesh.setup == earlier.setup {
            let drawn = self.drawn().filter(|_| mesh.is_current());
            drawn.inspect(|drawn| drawn.give_to(&mesh.found.node));
        } else {
            self.restore();
        }
    }

    /// Makes the meshes that tell the copies its slot, and where its bones start.
    pub fn tag(&mut self, first_bone: Option<usize>) {
        let slot = self.slot.unwrap_or_default().index;
        let is_shared = self.copies.iter().flatten().any(CopyKey::is_shared);
        let parts = self.mesh.parts.as_deref();
        let is_needed = |tag: &Tag| is_shared && (parts.is_some() || *tag != Tag::default());
        let tag = Some(Tag { slot, first_bone }).filter(is_needed);
        let tagged = |fine| self.mesh.known.as_ref()?.tagged(fine, tag?, parts);
        let fine = self.fine_mesh.as_ref();
        self.tagged = [tagged(None), fine.and_then(|fine| tagged(Some(fine)))];
    }

    /// What stands in for its mesh before a dent reaches it, or after.
    pub fn mesh_when(&self, is_reached: bool) -> Option<Gd<ArrayMesh>> {
        match self.fine_mesh.as_ref().filter(|_| is_reached) {
            Some(fine) => self.tagged[1].as_ref().or(Some(fine)).cloned(),
            None => self.tagged[0].clone(),
        }
    }

    /// `None` if the node is not wired, or if another body has wired it since.
    pub fn drawn(&self) -> Option<&Drawn> {
        let held = self.drawn.as_ref().filter(|(_, claim)| claim.holds());
        held.map(|(drawn, _)| drawn)
    }

    /// How it is to be drawn with these materials, where a dent moves a vertex by up to `reach`.
    pub fn drawing(
        &self,
        materials: Vec<Option<Gd<Material>>>,
        overlay: Option<Gd<Material>>,
        reach: f32,
    ) -> Drawn {
        Drawn {
            mesh: self.mesh_when(self.is_reached),
            materials,
            overlay,
            reach: self.is_reached.then_some(reach),
        }
    }

    /// False if the node has changed since the survey, so that this no longer fits it.
    pub fn draw(&mut self, drawn: Drawn) -> bool {
        if let Some((before, claim)) = &mut self.drawn
            && claim.holds()
            && (&before.mesh, &before.materials, &before.overlay)
                == (&drawn.mesh, &drawn.materials, &drawn.overlay)
        {
            if std::mem::replace(&mut before.reach, drawn.reach) != drawn.reach {
                self.set_culling();
            }
            return true;
        }
        if !self.mesh.is_current() {
            return false;
        }
        let node = &self.mesh.found.node;
        let mesh_before = self.drawn().and_then(|before| before.mesh.clone());
        // Kept to the end, so that nothing is freed while the server still draws it.
        let _before = self.drawn.take().map(|(before, _)| before);
        let (claim, was_anothers) = Claim::on(node.instance_id());
        if was_anothers || drawn.mesh != mesh_before {
            self.set_base(drawn.mesh.as_ref());
        }
        drawn.give_to(node);
        self.drawn = Some((drawn, claim));
        self.set_culling();
        true
    }

    /// Puts our materials back, if assigning what the node already has could displace them. That has
    /// lamps redraw their shadows, so a sleeper is spared where it can be. False if the node has changed.
    pub fn keep(&self, is_awake: bool, spare: &mut usize) -> bool {
        let (setup, node) = (&self.mesh.setup, &self.mesh.found.node);
        let is_assigned = self.mesh.is_assigned();
        let is_exposed = setup.material_override.is_some()
            || setup.overlay.is_some()
            || is_assigned && is_awake
            || setup.materials.len() > 1 && (is_assigned || is_awake);
        let is_checked =
            is_exposed || is_assigned || std::mem::replace(spare, spare.saturating_sub(1)) > 0;
        let Some(drawn) = self.drawn().filter(|_| is_checked) else {
            return true;
        };
        let is_current = self.mesh.is_current();
        if is_current && is_exposed {
            drawn.give_to(node);
        }
        is_current
    }

    fn set_culling(&self) {
        if let Some(instance) = self.set_margin() {
            RenderingServer::singleton().instance_geometry_set_lod_bias(instance, self.lod_bias());
        }
    }

    /// Also makes omni and spot lights redraw their shadows, which they skip while nothing moves.
    /// Returns the instance, if it is ours to draw.
    pub fn set_margin(&self) -> Option<Rid> {
        let (drawn, shape, node) = (
            self.drawn()?,
            self.mesh.rest.as_ref()?,
            &self.mesh.found.node,
        );
        let instance = node.is_instance_valid().then(|| node.get_instance())?;
        // The server adds the margin before it scales the box.
        let [x, y, z] = shape.pose().engine().basis.to_cols();
        let widest_face = x
            .cross(y)
            .length()
            .max(y.cross(z).length())
            .max(z.cross(x).length());
        let units_per_metre = widest_face / shape.pose().matrix3.determinant().abs();
        let margin = self.mesh.setup.cull_margin
            + (drawn.reach.unwrap_or(self.shift) + self.swing) * units_per_metre;
        RenderingServer::singleton().instance_set_extra_visibility_margin(instance, margin);
        Some(instance)
    }

    /// Only a subdivided mesh has levels of detail that can show a dent.
    pub fn lod_bias(&self) -> f32 {
        if self.is_reached && self.fine_mesh.is_none() {
            FULL_DETAIL
        } else {
            self.mesh.setup.lod_bias
        }
    }

    /// Makes the server draw what the node's properties say.
    pub fn restore(&mut self) {
        let node = &self.mesh.found.node;
        let Some((drawn, _)) = self
            .drawn
            .take()
            .filter(|(_, claim)| claim.holds() && node.is_instance_valid())
        else {
            return;
        };
        let setup = MeshSetup::of(node);
        if drawn.mesh.is_some() {
            self.set_base(None);
        }
        set_materials(
            node,
            setup.material_override.as_ref(),
            &setup.surface_overrides,
            setup.overlay.as_ref(),
        );
        let mut server = RenderingServer::singleton();
        server.instance_set_extra_visibility_margin(node.get_instance(), setup.cull_margin);
        server.instance_geometry_set_lod_bias(node.get_instance(), setup.lod_bias);
    }

    /// `None` is the node's own mesh.
    fn set_base(&self, mesh: Option<&Gd<ArrayMesh>>) {
        let (mut server, node) = (RenderingServer::singleton(), &self.mesh.found.node);
        let instance = node.get_instance();
        server.instance_set_base(instance, mesh.map_or(node.get_base(), |it| it.get_rid()));
        // A new base starts with no lightmap, and with every blend shape at zero.
        self.baked_light.iter().for_each(|it| it.give_to(instance));
        if let Ok(node) = node.clone().try_cast::<MeshInstance3D>() {
            for shape in 0..node.get_blend_shape_count() {
                let weight = node.get_blend_shape_value(shape);
                server.instance_set_blend_shape_weight(instance, shape, weight);
            }
        }
    }
}

fn set_materials(
    node: &Gd<GeometryInstance3D>,
    material_override: Option<&Gd<Material>>,
    surfaces: &[Option<Gd<Material>>],
    overlay: Option<&Gd<Material>>,
) {
    let rid = |material: Option<&Gd<Material>>| {
        material.map_or(Rid::Invalid, |material| material.get_rid())
    };
    let (mut server, instance) = (RenderingServer::singleton(), node.get_instance());
    server.instance_geometry_set_material_override(instance, rid(material_override));
    server.instance_geometry_set_material_overlay(instance, rid(overlay));
    for (surface, material) in (0..).zip(surfaces) {
        server.instance_set_surface_override_material(instance, surface, rid(material.as_ref()));
    }
}
