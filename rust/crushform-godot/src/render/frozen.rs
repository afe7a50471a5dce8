//! Copies of a dented mesh that no later damage changes, for debris.

use godot::classes::{ImageTexture, Material, MeshInstance3D, ShaderMaterial, Skeleton3D, Skin};
use godot::prelude::*;

use super::substitute::Substitute;
use super::texture::Look;
use crate::engine::convert::{ToCore, ToEngine};
use crate::model::Binds;

impl Substitute {
    /// As [`Self::frozen`], for a look that shows only some found parts. A surface that is left alone
    /// is in no part, so it is given a material that knows to hide it.
    pub fn frozen_part(&self, look: &Look) -> Option<Gd<MeshInstance3D>> {
        let is_wired = |surface: &i32| {
            self.copies
                .get(*surface as usize)
                .is_some_and(Option::is_some)
        };
        let surfaces = 0..self.mesh.setup.materials.len() as i32;
        let wired = surfaces
            .clone()
            .find(is_wired)
            .filter(|_| self.drawn().is_some())?;
        let mut copy = self.frozen(look)?;
        let hiding = copy.get_surface_override_material(wired);
        for surface in surfaces.filter(|it| !is_wired(it)) {
            copy.set_surface_override_material(surface, hiding.as_ref());
        }
        Some(copy)
    }

    /// A node that draws what this one does, with copies of its materials that show `look`.
    pub fn frozen(&self, look: &Look) -> Option<Gd<MeshInstance3D>> {
        let (node, setup, pose) = (
            &self.mesh.found.node,
            &self.mesh.setup,
            self.mesh.at_rest()?.pose().engine(),
        );
        let (uniforms, reach) = (&look.uniforms, look.cull_margin());
        let mut copy = MeshInstance3D::new_alloc();
        copy.set_name(&node.get_name());
        let stand_in = self.mesh_when(self.is_reached).map(Gd::upcast);
        copy.set_mesh(stand_in.or(setup.mesh.clone()).as_ref());
        copy.set_layer_mask(node.get_layer_mask());
        copy.set_cast_shadows_setting(node.get_cast_shadows_setting());
        copy.set_transparency(node.get_transparency());
        copy.set_visibility_range_begin(node.get_visibility_range_begin());
        copy.set_visibility_range_end(node.get_visibility_range_end());
        copy.set_lod_bias(self.lod_bias());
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

        let drawn = self.drawn();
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

fn frozen(material: &Gd<Material>, uniforms: &[(StringName, Variant)]) -> Gd<Material> {
    let Ok(wired) = material.clone().try_cast::<ShaderMaterial>() else {
        return material.clone();
    };
    let mut copy = wired.duplicate_resource();
    for (name, value) in uniforms {
        copy.set_shader_parameter(name, value);
    }
    copy.set_shader_parameter("cf_is_debris", &true.to_variant());
    let bones = wired.get_shader_parameter("cf_bones").try_to();
    if let Some(image) = bones.ok().and_then(|it: Gd<ImageTexture>| it.get_image()) {
        copy.set_shader_parameter(
            "cf_bones",
            &ImageTexture::create_from_image(&image).to_variant(),
        );
    }
    let next = wired.get_next_pass().map(|next| frozen(&next, uniforms));
    copy.set_next_pass(next.as_ref());
    copy.upcast()
}
