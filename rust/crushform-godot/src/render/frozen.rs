//! Copies of a dented mesh that no later damage changes, for debris.

use godot::classes::{MeshInstance3D, Skeleton3D, Skin};
use godot::prelude::*;

use super::copies::Copies;
use super::substitute::Substitute;
use super::texture::Look;
use crate::engine::convert::{ToCore, ToEngine};
use crate::model::Binds;

/// A mesh as its car draws it now.
#[derive(Clone, Copy)]
pub struct DrawnMesh<'a>(pub(super) &'a Substitute, pub(super) &'a Copies);

impl DrawnMesh<'_> {
    /// As [`Self::frozen`], for a look that shows only some found parts. A surface that is left alone
    /// is in no part, so it is given a material that knows to hide it.
    pub fn frozen_part(self, look: &Look) -> Option<Gd<MeshInstance3D>> {
        let Self(it, _) = self;
        let is_wired = |surface: &i32| it.plan.copies[*surface as usize].is_some();
        let surfaces = 0..it.mesh.setup.materials.len() as i32;
        let wired = surfaces.clone().find(is_wired).filter(|_| it.is_drawn())?;
        let mut copy = self.frozen(look)?;
        let hiding = copy.get_surface_override_material(wired);
        for surface in surfaces.filter(|it| !is_wired(it)) {
            copy.set_surface_override_material(surface, hiding.as_ref());
        }
        Some(copy)
    }

    /// A node that draws what this one does, with copies of its materials that show `look`.
    pub fn frozen(self, look: &Look) -> Option<Gd<MeshInstance3D>> {
        let Self(it, copies) = self;
        let (node, setup, pose) = (
            &it.mesh.found.node,
            &it.mesh.setup,
            it.mesh.at_rest()?.pose().engine(),
        );
        let (uniforms, reach) = (&look.uniforms, look.cull_margin(look.reach));
        let mut copy = MeshInstance3D::new_alloc();
        copy.set_name(&node.get_name());
        let stand_in = it.plan.stand_in(it.is_reshaped).cloned().map(Gd::upcast);
        copy.set_mesh(stand_in.or(setup.mesh.clone()).as_ref());
        copy.set_layer_mask(node.get_layer_mask());
        copy.set_cast_shadows_setting(node.get_cast_shadows_setting());
        copy.set_transparency(node.get_transparency());
        copy.set_visibility_range_begin(node.get_visibility_range_begin());
        copy.set_visibility_range_end(node.get_visibility_range_end());
        copy.set_lod_bias(it.lod_bias());
        let smallest_scale = pose.basis.get_scale().abs().core().min_element();
        copy.set_extra_cull_margin(setup.cull_margin + reach / smallest_scale);
        if let Ok(node) = node.clone().try_cast::<MeshInstance3D>() {
            let shapes = node.get_blend_shape_count();
            for shape in 0..shapes.min(copy.get_blend_shape_count()) {
                copy.set_blend_shape_value(shape, node.get_blend_shape_value(shape));
            }
        }
        if let Some(binds) = Binds::of(node) {
            hold_pose(&mut copy, &binds);
        }

        let choose = |number: Option<&Option<usize>>, own: &Option<_>| {
            let number = number.copied().flatten().filter(|_| it.is_drawn());
            (number.and_then(|it| copies.frozen(it, uniforms))).or_else(|| own.clone())
        };
        let surfaces = 0..copy.get_surface_override_material_count();
        for (surface, own) in surfaces.zip(&setup.materials) {
            let material = choose(it.plan.copies.get(surface as usize), own);
            copy.set_surface_override_material(surface, material.as_ref());
        }
        let overlay = choose(it.plan.copies.last(), &setup.overlay);
        copy.set_material_overlay(overlay.as_ref());
        // A node frees its materials before its instance, which the renderer may still have to
        // update with them. Its metadata goes last.
        let surfaces = 0..copy.get_surface_override_material_count();
        let materials: Array<_> = surfaces
            .map(|surface| copy.get_surface_override_material(surface))
            .chain([overlay])
            .collect();
        copy.set_meta("_materials", &materials.to_variant());
        Some(copy)
    }
}

/// Gives a skinned mesh a skeleton of its own, which stays as the car's is now.
fn hold_pose(mesh: &mut Gd<MeshInstance3D>, binds: &Binds) {
    let (mut skeleton, mut skin) = (Skeleton3D::new_alloc(), Skin::new_gd());
    for (bone, posed) in (0..).zip(binds.posed()) {
        skeleton.add_bone(&bone.to_string());
        skin.add_bind(bone, posed.engine());
    }
    skeleton.set_name("Skeleton");
    mesh.add_child(&skeleton);
    mesh.set_skin(&skin);
    mesh.set_skeleton_path("Skeleton");
}
