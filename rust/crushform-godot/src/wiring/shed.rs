//! Hands a part's meshes and materials to its debris.

use crushform_core::Bounds;
use glam::Vec3;
use godot::classes::{GeometryInstance3D, Material, MeshInstance3D, ShaderMaterial};
use godot::prelude::*;

use super::Wiring;
use super::part::Part;
use super::shape::Shape;
use crate::convert::ToCore;

/// One mesh of a body, as the wiring knows it.
pub struct Panel<'a> {
    part: &'a Part,
    shape: &'a Shape,
}

impl Wiring {
    /// Those of the nodes that draw a mesh of this body.
    pub fn panels(&self, nodes: &[Gd<GeometryInstance3D>]) -> Vec<Panel<'_>> {
        let panel = |node| {
            let part = self.part(node)?;
            let shape = part.drawn_shape()?;
            Some(Panel { part, shape })
        };
        nodes.iter().filter_map(panel).collect()
    }
}

impl Panel<'_> {
    pub fn node(&self) -> &Gd<GeometryInstance3D> {
        &self.part.found.node
    }

    /// From the node's space to the body's frame, at rest.
    pub fn pose(&self) -> Transform3D {
        self.shape.pose()
    }

    pub fn bounds(&self) -> Bounds {
        self.shape.bounds()
    }

    pub fn dents(&self) -> bool {
        self.part.dents()
    }

    /// Its outermost points at rest, in the body's frame. With no vertices, its box's corners.
    pub fn outline(&self) -> Vec<Vec3> {
        let (known, pose) = (&self.shape.known, self.pose().core());
        let surfaces = known.measures.surfaces.iter();
        let mut points: Vec<Vec3> = surfaces
            .flat_map(|surface| surface.outlines.values().flatten().copied())
            .collect();
        if points.is_empty() {
            points.extend((0..8).map(|corner| known.aabb.get_corner(corner).core()));
        }
        points
            .into_iter()
            .map(|point| pose.transform_point3(point))
            .collect()
    }

    /// A node that draws what this one does, with copies of its materials that take `uniforms`, and
    /// that nothing changes again. A vertex moves at most `reach` metres.
    pub fn snapshot(&self, uniforms: &[(StringName, Variant)], reach: f32) -> Gd<MeshInstance3D> {
        let (node, setup) = (self.node(), &self.part.setup);
        let mut copy = MeshInstance3D::new_alloc();
        copy.set_name(&node.get_name());
        let fine = self.part.fine_mesh.clone().filter(|_| self.part.is_reached);
        let fine = fine.map(Gd::upcast);
        copy.set_mesh(fine.or(setup.mesh.clone()).as_ref());
        copy.set_layer_mask(node.get_layer_mask());
        copy.set_cast_shadows_setting(node.get_cast_shadows_setting());
        copy.set_transparency(node.get_transparency());
        copy.set_visibility_range_begin(node.get_visibility_range_begin());
        copy.set_visibility_range_end(node.get_visibility_range_end());
        copy.set_lod_bias(self.part.lod_bias());
        let smallest_scale = self.pose().basis.get_scale().abs().core().min_element();
        copy.set_extra_cull_margin(setup.cull_margin + reach / smallest_scale);
        if let Ok(node) = node.clone().try_cast::<MeshInstance3D>() {
            for shape in 0..node
                .get_blend_shape_count()
                .min(copy.get_blend_shape_count())
            {
                copy.set_blend_shape_value(shape, node.get_blend_shape_value(shape));
            }
        }

        let drawn = self.part.drawn();
        let choose = |wired: Option<&Option<Gd<Material>>>, own: &Option<Gd<Material>>| match wired
        {
            Some(Some(wired)) if Some(wired) != own.as_ref() => Some(frozen(wired, uniforms)),
            _ => own.clone(),
        };
        let surfaces = 0..copy.get_surface_override_material_count();
        for (surface, own) in surfaces.zip(&setup.materials) {
            let wired = drawn.and_then(|drawn| drawn.materials.get(surface as usize));
            copy.set_surface_override_material(surface, choose(wired, own).as_ref());
        }
        let overlay = choose(drawn.map(|drawn| &drawn.overlay), &setup.overlay);
        copy.set_material_overlay(overlay.as_ref());
        // A node frees its materials before its instance, which the renderer may still have to
        // update with them. Its metadata goes last.
        let surfaces = 0..copy.get_surface_override_material_count();
        let materials: Array<_> = surfaces
            .map(|surface| copy.get_surface_override_material(surface))
            .chain([overlay])
            .collect();
        copy.set_meta("_materials", &materials.to_variant());
        copy
    }
}

fn frozen(material: &Gd<Material>, uniforms: &[(StringName, Variant)]) -> Gd<Material> {
    let Ok(wired) = material.clone().try_cast::<ShaderMaterial>() else {
        return material.clone();
    };
    let mut copy = wired.duplicate_resource();
    for (name, value) in uniforms {
        copy.set_shader_parameter(name, value);
    }
    let next = wired.get_next_pass().map(|next| frozen(&next, uniforms));
    copy.set_next_pass(next.as_ref());
    copy.upcast()
}
