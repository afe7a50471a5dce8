//! Which copy of which material a surface needs.

use crushform_core::roles::Role;
use crushform_core::shader_text::UserShader;
use crushform_core::shading::{Coating, Extras};
use godot::classes::Material;
use godot::prelude::*;

use crate::model::{ModelMesh, ShaderUse};

/// All that sets one copy apart from another. Surfaces that agree on it share a copy.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct CopyKey {
    pub source: Option<Gd<Material>>,
    pub role: Role,
    pub extras: Extras,
    pub owner: Owner,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Owner {
    /// Any of the car's meshes. The number is above 0 only once the first copy is full.
    Car(usize),
    /// The mesh of this number, which has no room for a tag.
    Mesh(usize),
    /// A script, for a mesh whose pose has these bits.
    Script([u32; 12]),
}

impl CopyKey {
    /// What each surface of a mesh needs, and last its overlay. `None` keeps the original.
    /// `trace` may change the source of each.
    pub fn all_on(mesh: &ModelMesh, number: usize, trace: impl Fn(&mut Self)) -> Vec<Option<Self>> {
        let (setup, roles) = (&mesh.setup, &mesh.roles);
        let wanted = |source: &Option<_>, role| {
            let mut key = Self::on(mesh, number, source.clone(), role)?;
            trace(&mut key);
            Some(key)
        };
        let is_overlaid = |role: &Role| roles.contains(role) && setup.overlay.is_some();
        let under_overlay = Role::ALL.into_iter().find(is_overlaid);
        let overlay = under_overlay.and_then(|role| wanted(&setup.overlay, role));
        let surfaces = setup.materials.iter().zip(roles);
        let surfaces = surfaces.map(|(source, role)| wanted(source, *role));
        surfaces.chain([overlay.map(Self::unmarked)]).collect()
    }

    fn on(
        mesh: &ModelMesh,
        number: usize,
        source: Option<Gd<Material>>,
        role: Role,
    ) -> Option<Self> {
        let rest = mesh.at_rest().filter(|_| role != Role::Ignore)?;
        let (room, is_skinned) = (rest.tag_room(), rest.is_skinned());
        let is_shared = if is_skinned {
            room.for_bones
        } else {
            room.for_slot
        };
        Some(Self {
            source,
            role,
            extras: Extras {
                coating: Coating::of(role),
                is_skinned,
                is_untagged: is_skinned && !is_shared,
                is_small: false,
            },
            owner: if is_shared {
                Owner::Car(0)
            } else {
                Owner::Mesh(number)
            },
        })
    }

    pub fn is_shared(&self) -> bool {
        matches!(self.owner, Owner::Car(_))
    }

    /// Whether its source's shader includes Deform, and so may read the car's uniforms at any time.
    pub fn is_always_drawn(&self) -> bool {
        (self.source.iter()).any(|source| ShaderUse::is(source, UserShader::has_deform))
    }

    /// A point has a size even where a triangle has none.
    pub fn can_warm_up(&self) -> bool {
        let is_barred = |shader: &UserShader| shader.has_deform() || !shader.can_warm_up();
        !(self.source.iter())
            .any(|it| it.get("use_point_size").booleanize() || ShaderUse::is(it, is_barred))
    }

    /// Whether a copy that was made for the other can be made to serve for this one.
    pub fn is_like(&self, other: &Self) -> bool {
        let is_small = self.extras.is_small;
        self.source == other.source
            && self.extras
                == Extras {
                    is_small,
                    ..other.extras
                }
    }

    /// For a layer over the paint, which neither chips nor gathers dirt.
    fn unmarked(mut self) -> Self {
        self.extras.coating = Coating::None;
        self
    }
}
