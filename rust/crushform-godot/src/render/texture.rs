//! A body's lattice on the GPU.

use std::cell::RefCell;

use crushform_core::ease::DrawnDents;
use crushform_core::parts::found::PartRows;
use crushform_core::shading::{layer_step, texture_size, write_slice};
use crushform_core::texels::{BLANK, Texel};
use crushform_core::{Lattice, Settings};
use glam::IVec3;
use godot::classes::image::Format;
use godot::classes::{Image, ImageTexture3D};
use godot::prelude::*;

use crate::engine::convert::{ToEngine, rows};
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
    /// The furthest that the lattice has moved any point, in metres.
    reach: f32,
    fold_amplitude: f32,
}

impl Look {
    /// For debris, which has only some of the parts of its meshes.
    pub fn showing_only(mut self, parts: &PartRows) -> Self {
        self.uniforms.push(("cf_parts".into(), rows(parts)));
        self
    }

    /// How far a vertex may be drawn from rest, in metres. A crash is drawn deeper than it ends.
    pub fn cull_margin(&self) -> f32 {
        self.reach * 1.5 + self.fold_amplitude
    }

    /// Makes room for new dents, and says whether the margin grew.
    pub fn widen(&mut self, lattice: &Lattice) -> bool {
        let before = self.reach;
        self.reach = before.max(lattice.reach());
        self.reach > before
    }
}

pub struct LatticeTexture {
    image: Gd<ImageTexture3D>,
    size: IVec3,
    /// It holds no dent, wear, line or dirt.
    pub is_blank: bool,
}

impl LatticeTexture {
    pub fn new(lattice: &Lattice) -> Self {
        let (size, mut image) = (
            texture_size(lattice.layout()).as_ivec3(),
            ImageTexture3D::new_gd(),
        );
        let (slices, is_blank) = slices(size, lattice, &[]);
        image.create(Format::RGBAH, size.x, size.y, size.z, false, &slices);
        counters::uploaded(bytes_of(size));
        Self {
            image,
            size,
            is_blank,
        }
    }

    /// Has it show another lattice instead, if that needs a texture of the same size.
    pub fn reuse(&mut self, lattice: &Lattice) -> bool {
        let fits = self.size == texture_size(lattice.layout()).as_ivec3();
        if fits {
            self.upload(lattice, &DrawnDents::default());
        }
        fits
    }

    /// The dents are those of `shown`, if it has any. The lattice must fit the texture.
    pub fn upload(&mut self, lattice: &Lattice, shown: &DrawnDents) {
        let (slices, is_blank) = slices(self.size, lattice, shown.texels());
        if !(std::mem::replace(&mut self.is_blank, is_blank) && is_blank) {
            self.image.update(&slices);
            counters::uploaded(bytes_of(self.size));
        }
    }

    /// What the Deform include needs to know of the body.
    pub fn look(&self, lattice: &Lattice, settings: &Settings) -> Look {
        let layout = lattice.layout();
        let vectors = [
            ("cf_lattice_origin", layout.bounds().min),
            ("cf_lattice_cell", layout.cell()),
            ("cf_lattice_nodes", layout.counts().as_vec3()),
            ("cf_layer_step", layer_step(layout).as_vec3()),
            ("cf_skin_center", layout.skin().center()),
            ("cf_skin_size", layout.skin().size().max(layout.cell())),
        ];
        let uniforms = vectors
            .into_iter()
            .map(|(name, value)| (name, value.engine().to_variant()))
            .chain([("cf_lattice", self.image.to_variant())])
            .chain([(
                "cf_fold_amplitude",
                settings.dents.fold_amplitude.to_variant(),
            )]);
        Look {
            uniforms: uniforms.map(|(name, value)| (name.into(), value)).collect(),
            max_edge: layout.max_mesh_edge(),
            reach: lattice.reach(),
            fold_amplitude: settings.dents.fold_amplitude,
        }
    }
}

fn bytes_of(size: IVec3) -> usize {
    size.element_product() as usize * size_of::<Texel>()
}

/// The texture's slices, and whether all are blank. The same Images carry every upload. One that the
/// render thread still holds is left to it.
fn slices(size: IVec3, lattice: &Lattice, shown: &[Texel]) -> (Array<Gd<Image>>, bool) {
    let mut texels = vec![BLANK; (size.x * size.y) as usize];
    let (mut blank, mut are_all_blank) = (None::<Gd<Image>>, true);
    let slices = IMAGES.with_borrow_mut(|images| {
        images.resize_with(images.len().max(size.z as usize), Image::new_gd);
        let mut slices = Array::new();
        for (z, image) in images.iter_mut().enumerate().take(size.z as usize) {
            write_slice(lattice, shown, z, &mut texels);
            let bytes: &[u8] = bytemuck::cast_slice(&texels);
            let is_zero = |run: &[u8]| run.iter().fold(0, |all, byte| all | byte) == 0;
            let is_blank = bytes.chunks(512).all(is_zero);
            are_all_blank &= is_blank;
            if let Some(blank) = blank.as_ref().filter(|_| is_blank) {
                slices.push(blank);
                continue;
            }
            if image.get_reference_count() > 1 {
                *image = Image::new_gd();
            }
            image.set_data(size.x, size.y, false, Format::RGBAH, &bytes.into());
            slices.push(&*image);
            if is_blank {
                blank = Some(image.clone());
            }
        }
        slices
    });
    (slices, are_all_blank)
}

/// Call it before the engine shuts down.
pub fn clear_caches() {
    IMAGES.take();
}
