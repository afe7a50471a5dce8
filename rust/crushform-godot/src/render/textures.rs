//! A body's lattice on the GPU.

use std::cell::RefCell;

use crushform_core::ease::DrawnDents;
use crushform_core::{Lattice, Layer, Settings};
use glam::IVec3;
use godot::classes::image::Format;
use godot::classes::{Image, ImageTexture3D};
use godot::prelude::*;

use crate::engine::convert::ToEngine;
use crate::engine::counters;

thread_local! {
    static IMAGES: RefCell<Vec<Gd<Image>>> = RefCell::default();
}

/// How a body's damage is drawn.
pub struct Look {
    /// The body's `cf_` uniforms.
    pub uniforms: Vec<(StringName, Variant)>,
    /// The longest edge that still shows a dent, in metres.
    pub max_edge: f32,
    /// How far a vertex may move, in metres.
    pub cull_margin: f32,
}

/// One texture for each [`Layer`].
pub struct LatticeTextures([Texture; 3]);

struct Texture {
    image: Gd<ImageTexture3D>,
    is_blank: bool,
}

impl LatticeTextures {
    pub fn new(lattice: &Lattice) -> Self {
        let size = lattice.layout().counts().as_ivec3();
        Self(Layer::ALL.map(|layer| {
            let (mut image, bytes) = (ImageTexture3D::new_gd(), bytes(lattice, layer));
            let slices = slices(lattice, layer, &bytes);
            image.create(format(layer), size.x, size.y, size.z, false, &slices);
            Texture {
                image,
                is_blank: is_blank(&bytes),
            }
        }))
    }

    /// Has them show another lattice instead, if that has as many nodes each way.
    pub fn reuse(&mut self, lattice: &Lattice) -> bool {
        let image = &self.0[0].image;
        let size = IVec3::new(image.get_width(), image.get_height(), image.get_depth());
        let fits = size == lattice.layout().counts().as_ivec3();
        for layer in Layer::ALL.into_iter().filter(|_| fits) {
            self.upload(lattice, layer);
        }
        fits
    }

    /// The lattice must have the layout that the textures were made for.
    pub fn upload(&mut self, lattice: &Lattice, layer: Layer) {
        self.upload_bytes(lattice, layer, &bytes(lattice, layer));
    }

    /// Shows dents that are on their way to the lattice's.
    pub fn upload_shown(&mut self, lattice: &Lattice, shown: &DrawnDents) {
        self.upload_bytes(lattice, Layer::Dents, bytemuck::cast_slice(shown.texels()));
    }

    fn upload_bytes(&mut self, lattice: &Lattice, layer: Layer, bytes: &[u8]) {
        let texture = &mut self.0[layer as usize];
        let was_blank = std::mem::replace(&mut texture.is_blank, is_blank(bytes));
        if !(was_blank && texture.is_blank) {
            texture.image.update(&slices(lattice, layer, bytes));
        }
    }

    /// Whether they hold no dent, wear, line or dirt.
    pub fn are_blank(&self) -> bool {
        self.0.iter().all(|texture| texture.is_blank)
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
            .chain(textures.map(|(name, texture)| (name, texture.image.to_variant())))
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

fn bytes(lattice: &Lattice, layer: Layer) -> Vec<u8> {
    match layer {
        Layer::Dents => bytemuck::cast_slice(&lattice.dent_texels()).to_vec(),
        Layer::Scratches => bytemuck::cast_slice(&lattice.scratch_texels()).to_vec(),
        Layer::Dirt => lattice.dirt_texels().into_flattened(),
    }
}

fn is_blank(bytes: &[u8]) -> bool {
    let is_zero = |run: &[u8]| run.iter().fold(0, |all, byte| all | byte) == 0;
    bytes.chunks(512).all(is_zero)
}

/// The same Images carry every upload. One that the render thread still holds is left to it.
fn slices(lattice: &Lattice, layer: Layer, bytes: &[u8]) -> Array<Gd<Image>> {
    let size = lattice.layout().counts().as_ivec3();
    counters::uploaded(bytes.len());
    IMAGES.with_borrow_mut(|images| {
        images.resize_with(images.len().max(size.z as usize), Image::new_gd);
        let mut blank: Option<Gd<Image>> = None;
        let fill = |(image, slice): (&mut Gd<Image>, &[u8])| {
            let is_blank = is_blank(slice);
            if let Some(blank) = blank.as_ref().filter(|_| is_blank) {
                return blank.clone();
            }
            if image.get_reference_count() > 1 {
                *image = Image::new_gd();
            }
            let slice = PackedByteArray::from(slice);
            image.set_data(size.x, size.y, false, format(layer), &slice);
            if is_blank {
                blank = Some(image.clone());
            }
            image.clone()
        };
        let slices = bytes.chunks(bytes.len() / size.z as usize);
        images.iter_mut().zip(slices).map(fill).collect()
    })
}

/// Call it before the engine shuts down.
pub fn clear_caches() {
    IMAGES.take();
}
