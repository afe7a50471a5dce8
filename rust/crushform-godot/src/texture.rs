//! A body's lattice on the GPU.

use crushform_core::{Lattice, Layer, Settings};
use godot::classes::image::Format;
use godot::classes::{Image, ImageTexture3D};
use godot::prelude::*;

use crate::convert::ToEngine;
use crate::wiring::Look;

/// One texture for each [`Layer`].
pub struct LatticeTextures([Gd<ImageTexture3D>; 3]);

impl LatticeTextures {
    pub fn new(lattice: &Lattice) -> Self {
        let size = lattice.layout().counts().as_ivec3();
        Self(Layer::ALL.map(|layer| {
            let mut texture = ImageTexture3D::new_gd();
            texture.create(
                format(layer),
                size.x,
                size.y,
                size.z,
                false,
                &slices(lattice, layer),
            );
            texture
        }))
    }

    /// The lattice must have the layout that the textures were made for.
    pub fn upload(&mut self, lattice: &Lattice, layer: Layer) {
        self.0[layer as usize].update(&slices(lattice, layer));
    }

    /// What the Deform include needs to know of the body.
    pub fn look(&self, lattice: &Lattice, settings: &Settings) -> Look {
        let layout = lattice.layout();
        let vectors = [
            ("cf_lattice_origin", layout.bounds().min),
            ("cf_lattice_cell", layout.cell()),
            ("cf_lattice_nodes", layout.counts().as_vec3()),
            ("cf_skin_center", layout.skin().center()),
            ("cf_skin_size", layout.skin().size().max(layout.cell())),
        ];
        let textures = ["cf_lattice", "cf_scratch_lattice", "cf_dirt_lattice"]
            .into_iter()
            .zip(&self.0);
        let uniforms = vectors
            .into_iter()
            .map(|(name, value)| (name, value.engine().to_variant()))
            .chain(textures.map(|(name, texture)| (name, texture.to_variant())))
            .chain([(
                "cf_fold_amplitude",
                settings.dents.fold_amplitude.to_variant(),
            )]);
        Look {
            uniforms: uniforms.map(|(name, value)| (name.into(), value)).collect(),
            max_edge: layout.max_mesh_edge(),
            cull_margin: settings.dents.cull_margin(),
        }
    }
}

fn format(layer: Layer) -> Format {
    if layer == Layer::Dirt {
        Format::RGBA8
    } else {
        Format::RGBAH
    }
}

fn slices(lattice: &Lattice, layer: Layer) -> Array<Gd<Image>> {
    let size = lattice.layout().counts().as_ivec3();
    let sliced = |bytes: &[u8]| {
        let image = |slice| {
            Image::create_from_data(
                size.x,
                size.y,
                false,
                format(layer),
                &PackedByteArray::from(slice),
            )
        };
        bytes
            .chunks(bytes.len() / size.z as usize)
            .filter_map(image)
            .collect()
    };
    match layer {
        Layer::Dents => sliced(bytemuck::cast_slice(&lattice.dent_texels())),
        Layer::Scratches => sliced(bytemuck::cast_slice(&lattice.scratch_texels())),
        Layer::Dirt => sliced(lattice.dirt_texels().as_flattened()),
    }
}
