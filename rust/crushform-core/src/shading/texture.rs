//! Lays a lattice's three layers side by side in one 3D texture, so that they take one sampler.

use glam::UVec3;

use crate::layout::MAX_NODES_A_SIDE;
use crate::texels::{BLANK, Texel};
use crate::{Lattice, Layer, Layout};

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

/// Writes the texture's slice at one Z. `shown` stands in for the lattice's dents and wear, if it has
/// them.
pub fn write_slice(lattice: &Lattice, shown: &[Texel], z: usize, texels: &mut [Texel]) {
    let (counts, step) = (lattice.layout().counts(), layer_step(lattice.layout()));
    let run = match step.max_position() {
        0 => counts.x,
        1 => counts.x * counts.y,
        _ => counts.element_product(),
    } as usize;
    let length = run.min(texels.len());
    let starts = (z * texels.len()..).step_by(length);
    texels.fill(BLANK);
    for (start, texels) in starts.zip(texels.chunks_mut(length)) {
        let (layer, first) = (
            Layer::ALL[start / run % 3],
            start / run / 3 * run + start % run,
        );
        match shown.get(first..first + length) {
            Some(shown) if layer == Layer::Dents => texels.copy_from_slice(shown),
            _ => lattice.write_texels(layer, first, texels),
        }
    }
}
