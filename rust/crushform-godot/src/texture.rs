//! A body's lattice on the GPU.

use crushform_core::{Lattice, Settings};
use godot::classes::image::Format;
use godot::classes::{Image, ImageTexture3D};
use godot::prelude::*;

use crate::convert::ToEngine;
use crate::wiring::Look;

pub struct LatticeTexture(Gd<ImageTexture3D>);

impl LatticeTexture {
    pub fn new(lattice: &Lattice) -> Self {
        let size = lattice.layout().counts().as_ivec3();
        let mut texture = ImageTexture3D::new_gd();
        texture.create(
            Format::RGBAH,
            size.x,
            size.y,
            size.z,
            false,
            &slices(lattice),
        );
        Self(texture)
    }

    /// The lattice must have the layout that the texture was made for.
    pub fn upload(&mut self, lattice: &Lattice) {
        self.0.update(&slices(lattice));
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
        let uniforms = vectors
            .into_iter()
            .map(|(name, value)| (name, value.engine().to_variant()))
            .chain([
                ("cf_lattice", self.0.to_variant()),
                (
                    "cf_fold_amplitude",
                    settings.dents.fold_amplitude.to_variant(),
                ),
            ]);
        Look {
            uniforms: uniforms.map(|(name, value)| (name.into(), value)).collect(),
            max_edge: layout.max_mesh_edge(),
            cull_margin: settings.dents.cull_margin(),
        }
    }
}

fn slices(lattice: &Lattice) -> Array<Gd<Image>> {
    let size = lattice.layout().counts().as_ivec3();
    let image = |texels| {
        let bytes = PackedByteArray::from(bytemuck::cast_slice::<_, u8>(texels));
        Image::create_from_data(size.x, size.y, false, Format::RGBAH, &bytes)
    };
    lattice
        .texels()
        .chunks((size.x * size.y) as usize)
        .filter_map(image)
        .collect()
}
