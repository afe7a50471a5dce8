//! What the rendering server draws in place of one node's mesh. The node's own properties
//! are never written, so they stay the user's to read, change and save.

use std::rc::Rc;
use std::sync::Arc;

use crushform_core::dented::DentedRegion;
use godot::classes::{ArrayMesh, GeometryInstance3D, Material, MeshInstance3D, RenderingServer};
use godot::prelude::*;

use super::claim::Claim;
use super::lightmaps::BakedLight;
use super::plan::{MeshPlan, Outline};
use super::texture::Look;
use crate::model::{MeshSetup, ModelMesh};

/// Makes every distance count as close enough for the finest level of detail.
const FULL_DETAIL: f32 = 1e9;
/// A culling margin grows by this much more than it must, so that it seldom has to.
const SPARE_MARGIN: f32 = 1.2;

pub struct Substitute {
    pub mesh: Rc<ModelMesh>,
    pub plan: Arc<MeshPlan>,
    /// The plan's.
    pub outline: Outline,
    /// The damage has changed its shape, so that it needs its subdivided mesh.
    pub is_reshaped: bool,
    /// How far the dents, a wheel's shift and a loose part can each take some of it, in metres.
    pub reach: f32,
    pub shift: f32,
    pub swing: f32,
    pub baked_light: Option<BakedLight>,
    drawn: Option<Drawn>,
}

/// What we have given the server. Holding it keeps its resources alive.
struct Drawn {
    claim: Claim,
    mesh: Option<Gd<ArrayMesh>>,
    /// One for each surface, and last the overlay.
    materials: Vec<Option<Gd<Material>>>,
    /// Beyond the node's own, in metres.
    margin: f32,
    /// `None` if another body may have set its level of detail.
    has_full_detail: Option<bool>,
}

impl Drawn {
    /// A lone surface has its material twice, so that a script which clears one leaves the other.
    fn give_to(&self, node: &Gd<GeometryInstance3D>) {
        if let [surfaces @ .., overlay] = self.materials.as_slice() {
            let lone = surfaces.first().filter(|_| surfaces.len() == 1);
            set_materials(
                node,
                lone.and_then(Option::as_ref),
                surfaces,
                overlay.as_ref(),
            );
        }
    }
}

impl Substitute {
    pub fn new(mesh: Rc<ModelMesh>, plan: Arc<MeshPlan>) -> Self {
        Self {
            mesh,
            outline: plan.outline,
            plan,
            is_reshaped: false,
            reach: 0.0,
            shift: 0.0,
            swing: 0.0,
            baked_light: None,
            drawn: None,
        }
    }

    /// Stands for a later survey of the same node, and keeps what still fits it.
    pub fn follow(&mut self, mesh: &Rc<ModelMesh>, plan: &Arc<MeshPlan>) {
        let earlier = std::mem::replace(&mut self.mesh, mesh.clone());
        (self.plan, self.outline) = (plan.clone(), plan.outline);
        if mesh.setup == earlier.setup && !earlier.has_stale_mesh() {
            let drawn = self.drawn().filter(|_| mesh.is_current());
            drawn.inspect(|drawn| drawn.give_to(&mesh.found.node));
        } else {
            self.restore();
        }
    }

    /// False if the node is not wired, or if another body has wired it since.
    pub fn is_drawn(&self) -> bool {
        self.drawn().is_some()
    }

    fn drawn(&self) -> Option<&Drawn> {
        self.drawn.as_ref().filter(|it| it.claim.holds())
    }

    /// `materials` has one for each surface, and last the overlay. Returns false if the node has
    /// changed since the survey, so that this no longer fits it.
    pub fn draw(&mut self, materials: Vec<Option<Gd<Material>>>) -> bool {
        if self.drawn().is_some_and(|it| it.materials == materials) {
            return self.draw_reach();
        }
        if !self.mesh.is_current() {
            return false;
        }
        // Kept to the end, so that nothing is freed while the server still draws it.
        let before = self.drawn.take();
        let own = before.as_ref().filter(|it| it.claim.holds());
        let (claim, was_held) = Claim::on(self.mesh.id());
        let is_anothers = was_held && own.is_none();
        let drawn = Drawn {
            claim,
            mesh: self.plan.stand_in(self.is_reshaped).cloned(),
            materials,
            margin: own.map_or(0.0, |it| it.margin),
            has_full_detail: own.map_or((!is_anothers).then_some(false), |it| it.has_full_detail),
        };
        if is_anothers || drawn.mesh.as_ref() != own.and_then(|it| it.mesh.as_ref()) {
            self.set_base(drawn.mesh.as_ref());
        }
        drawn.give_to(&self.mesh.found.node);
        self.drawn = Some(drawn);
        self.set_culling(false);
        true
    }

    /// Notes how far the dents move it and whether they reshape it, and returns whether that is new.
    /// What is on screen may lag behind the lattice, so neither is taken back unless `is_afresh`.
    pub fn note_dents(
        &mut self,
        dented: Option<&DentedRegion>,
        look: &Look,
        is_afresh: bool,
    ) -> bool {
        let (before, outline) = ((self.is_reshaped, self.reach), &self.outline);
        if is_afresh {
            (self.is_reshaped, self.reach) = (false, 0.0);
        }
        if let Some((bounds, dented)) = outline.bounds.zip(dented) {
            // Bones can take a vertex anywhere.
            let area = bounds.grown(if outline.has_bones {
                f32::INFINITY
            } else {
                0.0
            });
            let reach = dented.reach_in(area);
            if reach > 0.0 {
                self.reach = self.reach.max(look.cull_margin(reach));
                self.is_reshaped = self.is_reshaped || dented.reshapes(area, outline.longest_edge);
            }
        }
        before != (self.is_reshaped, self.reach)
    }

    /// Swaps its mesh and widens its culling margin, if the dents call for that. Returns as
    /// [`Self::draw`] does.
    pub fn draw_reach(&mut self) -> bool {
        let wanted = self.plan.stand_in(self.is_reshaped);
        if self.drawn().is_some_and(|it| it.mesh.as_ref() != wanted) {
            if !self.mesh.is_current() {
                return false;
            }
            self.set_base(wanted);
            if let Some(drawn) = &mut self.drawn {
                drawn.mesh = wanted.cloned();
                drawn.give_to(&self.mesh.found.node);
            }
        }
        self.set_culling(false);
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

    /// Tells the server of a new margin or level of detail. With `is_forced` it sets the margin anyway,
    /// which has omni and spot lights redraw their shadows: they skip that while nothing moves.
    pub fn set_culling(&mut self, is_forced: bool) {
        let needed = self.reach.max(self.shift) + self.swing;
        let (has_full_detail, node) = (self.has_full_detail(), &self.mesh.found.node);
        let Some(drawn) = &mut self.drawn else {
            return;
        };
        let has_new_margin = needed > drawn.margin || needed == 0.0 && drawn.margin > 0.0;
        let has_new_detail = Some(has_full_detail) != drawn.has_full_detail;
        let is_due = is_forced || has_new_margin || has_new_detail;
        if !(is_due && drawn.claim.holds() && node.is_instance_valid()) {
            return;
        }
        if has_new_margin {
            drawn.margin = needed * SPARE_MARGIN;
        }
        drawn.has_full_detail = Some(has_full_detail);
        let (mut server, instance) = (RenderingServer::singleton(), node.get_instance());
        let margin = self.mesh.setup.cull_margin + drawn.margin * self.outline.units_per_metre;
        server.instance_set_extra_visibility_margin(instance, margin);
        if has_new_detail {
            server.instance_geometry_set_lod_bias(instance, self.lod_bias());
        }
    }

    /// Only a subdivided mesh has levels of detail that can show a dent.
    fn has_full_detail(&self) -> bool {
        self.is_reshaped && !self.outline.has_fine_mesh
    }

    pub fn lod_bias(&self) -> f32 {
        match self.has_full_detail() {
            true => FULL_DETAIL,
            false => self.mesh.setup.lod_bias,
        }
    }

    /// Makes the server draw what the node's properties say.
    pub fn restore(&mut self) {
        let node = &self.mesh.found.node;
        let is_ours = |it: &Drawn| it.claim.holds() && node.is_instance_valid();
        let Some(drawn) = self.drawn.take().filter(is_ours) else {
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
