//! Lays a lattice's three layers side by side in one 3D texture, so that they take one sampler.

use glam::UVec3;
use half::f16;

use crate::layout::MAX_NODES_A_SIDE;
use crate::{Lattice, Layout};

/// From a node's texel to the same node's in the next layer. Some side of every lattice is short
/// enough to be tripled. Z comes last, because the engine uploads a texture slice by slice.
pub fn layer_step(layout: &Layout) -> UVec3 {
    let counts = layout.counts();
    let mut steps = [UVec3::Y, UVec3::X].into_iter().map(|axis| axis * counts);
    let fitting = steps.find(|step| 3 * step.max_element() <= MAX_NODES_A_SIDE);
    fitting.unwrap_or(UVec3::Z * counts)
}

pub fn texture_size(layout: &Layout) -> UVec3 {
    layout.counts() + 2 * layer_step(layout)
}

/// The texture's texels. `shown` stands in for the lattice's dents and wear, if it has them all.
pub fn lattice_texels(lattice: &Lattice, shown: &[[f16; 4]]) -> Vec<[f16; 4]> {
    let (counts, step) = (lattice.layout().counts(), layer_step(lattice.layout()));
    let run = match step.max_position() {
        0 => counts.x,
        1 => counts.x * counts.y,
        _ => counts.element_product(),
    } as usize;
    let own_dents = (shown.len() != lattice.layout().node_count()).then(|| lattice.dent_texels());
    let (scratches, dirt) = (lattice.scratch_texels(), lattice.dirt_texels());
    let layers = [own_dents.as_deref().unwrap_or(shown), &scratches, &dirt];
    let mut texels = Vec::with_capacity(3 * dirt.len());
    for first in (0..dirt.len()).step_by(run) {
        for layer in layers {
            texels.extend_from_slice(&layer[first..first + run]);
        }
    }
    texels
}
