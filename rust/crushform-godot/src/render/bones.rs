//! Tells a car's materials how its bones have moved, so that they carry their dents.

use crushform_core::shading::{BONES_A_ROW, bone_texels};
use glam::Affine3A;
use godot::classes::image::Format;
use godot::classes::{Image, ImageTexture};
use godot::prelude::*;

use crate::model::{Binds, ModelMesh};

/// The binds of all a car's skins in one list, where meshes that are bound alike share theirs.
#[derive(Default)]
pub struct Skins {
    /// Each with what its binds did to a vertex at rest, and its place in `texels`.
    all: Vec<(Binds, Vec<Affine3A>, usize)>,
    texels: Vec<[[f32; 4]; 3]>,
}

impl Skins {
    /// Returns where the mesh's binds start in the list, if it has any.
    pub fn add(&mut self, mesh: &ModelMesh) -> Option<usize> {
        let rest = &mesh.at_rest().filter(|rest| rest.is_skinned())?.binds;
        let node = Some(&mesh.found.node).filter(|node| node.is_instance_valid())?;
        let binds = Binds::of(node).filter(|binds| binds.binds.len() == rest.len())?;
        if let Some((.., first)) = (self.all.iter()).find(|it| (&it.0, &it.1) == (&binds, rest)) {
            return Some(*first);
        }
        let first = self.texels.len();
        self.texels.resize(first + rest.len(), Default::default());
        self.all.push((binds, rest.clone(), first));
        Some(first)
    }

    /// Reads the pose of one skeleton, or of all. Returns the new image, if a bone has moved.
    fn read(&mut self, skeleton: Option<i64>) -> Option<Gd<Image>> {
        let before = self.texels.clone();
        for (binds, rest, first) in &self.all {
            if skeleton.is_none_or(|id| id == binds.skeleton.instance_id_unchecked().to_i64()) {
                for (bone, (rest, posed)) in (*first..).zip(rest.iter().zip(binds.posed())) {
                    self.texels[bone] = bone_texels(*rest, posed);
                }
            }
        }
        if skeleton.is_some() && before == self.texels {
            return None;
        }
        let (width, height) = (3 * BONES_A_ROW, self.texels.len().div_ceil(BONES_A_ROW));
        let mut bytes = PackedByteArray::from(bytemuck::cast_slice::<_, u8>(&self.texels));
        bytes.resize(16 * width * height);
        Image::create_from_data(width as i32, height as i32, false, Format::RGBAF, &bytes)
    }
}

/// Keeps the texture `cf_bones` up to date for as long as it lives.
#[derive(GodotClass)]
#[class(no_init, internal)]
pub struct CrushformBones {
    skins: Skins,
    pub texture: Gd<ImageTexture>,
}

#[godot_api]
impl CrushformBones {
    /// `None` for a car with no skin.
    pub fn follow(mut skins: Skins) -> Option<Gd<Self>> {
        skins.all.first()?;
        let skeletons: Vec<_> = skins.all.iter().map(|it| it.0.skeleton.clone()).collect();
        let texture = ImageTexture::create_from_image(&skins.read(None)?)?;
        let follower = Gd::from_object(Self { skins, texture });
        for mut skeleton in skeletons {
            let id = skeleton.instance_id().to_i64().to_variant();
            let update = follower.callable("update").bind(&[id]);
            // This signal comes after the skeleton's modifiers, and before the frame is drawn.
            if !skeleton.is_connected("skeleton_updated", &update) {
                skeleton.connect("skeleton_updated", &update);
            }
        }
        Some(follower)
    }

    #[func]
    fn update(&mut self, skeleton: i64) {
        if let Some(image) = self.skins.read(Some(skeleton)) {
            self.texture.update(&image);
        }
    }
}
