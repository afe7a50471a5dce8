//! Reads the mesh and the materials that the user has set on a node.

use godot::classes::{CsgShape3D, GeometryInstance3D, Material, Mesh, MeshInstance3D};
use godot::prelude::*;

/// What the user has set on a node, of all that we override in the rendering server.
#[derive(Clone, PartialEq)]
pub struct MeshSetup {
    pub mesh: Option<Gd<Mesh>>,
    /// What each surface is drawn with.
    pub materials: Vec<Option<Gd<Material>>>,
    pub material_override: Option<Gd<Material>>,
    pub surface_overrides: Vec<Option<Gd<Material>>>,
    pub overlay: Option<Gd<Material>>,
    pub cull_margin: f32,
    pub lod_bias: f32,
}

impl MeshSetup {
    pub fn of(node: &Gd<GeometryInstance3D>) -> Self {
        let (mut setup, instance) = Self::without_surfaces(node);
        (setup.surface_overrides, setup.materials) = setup.surfaces(instance.as_ref()).unzip();
        setup
    }

    /// Whether [`Self::of`] would give the same again. It runs every frame, so it allocates nothing.
    pub fn is_of(&self, node: &Gd<GeometryInstance3D>) -> bool {
        let (now, instance) = Self::without_surfaces(node);
        let known = self.surface_overrides.iter().cloned();
        (&now.mesh, &now.material_override) == (&self.mesh, &self.material_override)
            && now.overlay == self.overlay
            && (now.cull_margin, now.lod_bias) == (self.cull_margin, self.lod_bias)
            && (now.surfaces(instance.as_ref())).eq(known.zip(self.materials.iter().cloned()))
    }

    fn without_surfaces(node: &Gd<GeometryInstance3D>) -> (Self, Option<Gd<MeshInstance3D>>) {
        let instance = node.clone().try_cast::<MeshInstance3D>().ok();
        let setup = Self {
            mesh: match &instance {
                Some(instance) => instance.get_mesh(),
                None => csg_mesh(node),
            },
            materials: Vec::new(),
            material_override: node.get_material_override(),
            surface_overrides: Vec::new(),
            overlay: node.get_material_overlay(),
            cull_margin: node.get_extra_cull_margin(),
            lod_bias: node.get_lod_bias(),
        };
        (setup, instance)
    }

    /// For each surface, its override and what it is drawn with.
    fn surfaces(
        &self,
        instance: Option<&Gd<MeshInstance3D>>,
    ) -> impl Iterator<Item = (Option<Gd<Material>>, Option<Gd<Material>>)> {
        let count = self
            .mesh
            .as_ref()
            .map_or(0, |mesh| mesh.get_surface_count());
        let overrides = instance.map_or(0, |node| node.get_surface_override_material_count());
        (0..count).map(move |surface| {
            let own = (instance.filter(|_| surface < overrides))
                .and_then(|node| node.get_surface_override_material(surface));
            let active = (self.material_override.as_ref().or(own.as_ref()).cloned())
                .or_else(|| self.mesh.as_ref()?.surface_get_material(surface));
            (own, active)
        })
    }

    /// The materials set on the node and not on its mesh. Setting one again displaces ours.
    pub fn node_materials(&self) -> impl Iterator<Item = &Gd<Material>> {
        [&self.material_override, &self.overlay]
            .into_iter()
            .chain(&self.surface_overrides)
            .flatten()
    }
}

/// Godot builds it at the end of the frame in which the shape changed.
fn csg_mesh(node: &Gd<GeometryInstance3D>) -> Option<Gd<Mesh>> {
    node.clone()
        .try_cast::<CsgShape3D>()
        .ok()?
        .get_meshes()
        .get(1)?
        .try_to()
        .ok()
}
