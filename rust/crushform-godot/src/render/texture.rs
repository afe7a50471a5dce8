//! A body's lattice on the GPU.

use std::cell::RefCell;
use std::collections::HashMap;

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
    /// The texture that the blank bodies of each size share, for as long as one has it.
    static BLANKS: RefCell<HashMap<IVec3, InstanceId>> = RefCell::default();
}

pub const LATTICE: &str = "cf_lattice";
pub const SMOOTH_BLOCKS: &str = "cf_smooth_blocks";

/// How a body's damage is drawn.
#[derive(Clone)]
pub struct Look {
    /// The body's `cf_` uniforms.
    pub uniforms: Vec<(StringName, Variant)>,
    /// The longest edge that still shows a dent, in metres.
    pub max_edge: f32,
    /// The furthest that the lattice has moved any point, in metres.
    pub reach: f32,
    fold_amplitude: f32,
}

impl Look {
    /// For debris, which has only some of the parts of its meshes.
    pub fn showing_only(mut self, parts: &PartRows) -> Self {
        self.uniforms.push(("cf_parts".into(), rows(parts)));
        self
    }

    /// How far a vertex may be drawn from rest, where the lattice moves it by up to `reach` metres.
    /// A crash is drawn deeper than it ends.
    pub fn cull_margin(&self, reach: f32) -> f32 {
        reach * 1.5 + self.fold_amplitude
    }
}

pub struct LatticeTexture {
    image: Gd<ImageTexture3D>,
    size: IVec3,
    /// It holds no dent, wear, line or dirt.
    pub is_blank: bool,
    /// Other blank bodies draw the same image.
    pub is_shared: bool,
}

impl LatticeTexture {
    pub fn new(lattice: &Lattice) -> Self {
        Self::showing(lattice, &DrawnDents::default())
    }

    /// For a lattice that is blank. It has no image of its own until its first upload.
    pub fn blank(lattice: &Lattice) -> Self {
        let size = texture_size(lattice.layout()).as_ivec3();
        let image = BLANKS.with_borrow_mut(|all| {
            let known = all.get(&size).map(|&id| Gd::try_from_instance_id(id));
            known.and_then(Result::ok).unwrap_or_else(|| {
                let image = Self::new(lattice).image;
                all.insert(size, image.instance_id());
                image
            })
        });
        Self {
            image,
            size,
            is_blank: true,
            is_shared: true,
        }
    }

    /// The uniform that it is the value of.
    pub fn uniform(&self) -> (StringName, Variant) {
        (LATTICE.into(), self.image.to_variant())
    }

    fn showing(lattice: &Lattice, shown: &DrawnDents) -> Self {
        let (size, mut image) = (
            texture_size(lattice.layout()).as_ivec3(),
            ImageTexture3D::new_gd(),
        );
        let (slices, is_blank) = slices(size, lattice, shown.texels());
        image.create(Format::RGBAH, size.x, size.y, size.z, false, &slices);
        counters::uploaded(bytes_of(size));
        Self {
            image,
            size,
            is_blank,
            is_shared: false,
        }
    }

    /// Has it show another lattice instead, if that needs a texture of the same size.
    pub fn reuse(&mut self, lattice: &Lattice) -> bool {
        let fits = !self.is_shared && self.size == texture_size(lattice.layout()).as_ivec3();
        if fits {
            self.upload(lattice, &DrawnDents::default());
        }
        fits
    }

    /// The dents are those of `shown`, if it has any. The lattice must fit the texture.
    /// Returns whether [`Self::uniform`] has changed.
    pub fn upload(&mut self, lattice: &Lattice, shown: &DrawnDents) -> bool {
        if self.is_shared {
            *self = Self::showing(lattice, shown);
            return true;
        }
        let (slices, is_blank) = slices(self.size, lattice, shown.texels());
        if !(std::mem::replace(&mut self.is_blank, is_blank) && is_blank) {
            self.image.update(&slices);
            counters::uploaded(bytes_of(self.size));
        }
        false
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
            .chain([(LATTICE, self.image.to_variant())])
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
