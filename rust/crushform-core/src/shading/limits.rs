//! What a GPU leaves for a material, and how much of the damage fits in that.
//!
//! A shader that needs more is not drawn at all, so the damage gives way.

use super::coating::Extras;

/// Godot's Mobile and Forward+ shaders keep this many varyings for themselves.
const ENGINE_VARYINGS: usize = 15;
/// The fewest that a GPU with Vulkan has.
const FEWEST_VARYINGS: usize = 16;
/// The most that the Deform include has a use for.
const MOST_USED_VARYINGS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Renderer {
    /// Godot does not tell its limits, so the lowest in use are assumed.
    Compatibility,
    Mobile,
    ForwardPlus,
}

impl Renderer {
    /// By Godot's name for the rendering method.
    pub fn named(method: &str) -> Self {
        match method {
            "forward_plus" => Self::ForwardPlus,
            "mobile" => Self::Mobile,
            _ => Self::Compatibility,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    pub renderer: Renderer,
    /// Godot's major and minor version.
    pub version: (u8, u8),
    /// How many varyings the GPU has, if it says.
    pub varyings: Option<usize>,
}

impl Limits {
    /// How many samplers a material is sure to have. On a GPU with 16 texture units, Compatibility
    /// keeps 9 for a mesh among reflection probes, and 11 from Godot 4.7 on.
    pub fn samplers(&self) -> usize {
        match self.renderer {
            Renderer::Compatibility if self.version >= (4, 7) => 5,
            Renderer::Compatibility => 7,
            _ => usize::MAX,
        }
    }

    /// The value of `CF_VARYINGS` for a shader that has `own` varyings besides.
    pub fn varyings_beside(&self, own: usize) -> usize {
        let all = self.varyings.unwrap_or(0).max(FEWEST_VARYINGS);
        let left = all.saturating_sub(ENGINE_VARYINGS + own);
        match self.renderer {
            Renderer::Compatibility => 1,
            // A tiled GPU writes every varying to memory, and reads it back.
            Renderer::Mobile => left.min(1),
            Renderer::ForwardPlus => left.min(MOST_USED_VARYINGS),
        }
    }

    /// How many samplers a shader that has `own` can gain, and still be drawn wherever it was. A
    /// mesh that no reflection probe reaches has two more than [`Self::samplers`].
    pub fn samplers_beside(&self, own: usize) -> usize {
        let limits = [
            self.samplers(),
            self.samplers().saturating_add(2),
            usize::MAX,
        ];
        (limits.iter().find_map(|it| it.checked_sub(own))).unwrap_or(0)
    }
}

/// The lines that go above the Deform include.
pub(crate) fn deform_defines(varyings: usize, extras: Extras) -> String {
    let bones = match (extras.is_skinned, extras.is_untagged) {
        (false, _) => "",
        (true, false) => "#define CF_SKINNED\n",
        (true, true) => "#define CF_SKINNED\n#define CF_UNTAGGED\n",
    };
    let small = ["", "#define CF_SMALL\n"][usize::from(extras.is_small)];
    format!("#define CF_VARYINGS {varyings}\n{bones}{small}")
}
