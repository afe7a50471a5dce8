//! Tells a skinned mesh's materials how its bones have moved, so that they carry their dents.

use godot::classes::image::Format;
use godot::classes::{GeometryInstance3D, Image, ImageTexture};
use godot::prelude::*;

use crate::model::Binds;

/// Keeps the texture `cf_bones` up to date for as long as it lives.
pub struct Bones(Gd<CrushformBones>);

impl Bones {
    /// `rest` is what each bind did to a vertex at rest.
    pub fn follow(node: &Gd<GeometryInstance3D>, rest: &[Transform3D]) -> Option<Self> {
        let binds = Binds::of(node).filter(|binds| binds.binds.len() == rest.len())?;
        let mut skeleton = binds.skeleton.clone();
        let invertible =
            |rest: &Transform3D| (rest.basis.determinant() != 0.0).then(|| rest.affine_inverse());
        let from_rest: Vec<_> = rest.iter().map(invertible).collect();
        let posed = binds.posed();
        let texture = ImageTexture::create_from_image(&motions(&posed, &from_rest)?)?;
        let follower = Gd::from_object(CrushformBones {
            binds,
            from_rest,
            posed,
            texture,
        });
        // This signal comes after the skeleton's modifiers, and before the frame is drawn.
        skeleton.connect("skeleton_updated", &follower.callable("update"));
        Some(Self(follower))
    }

    pub fn texture(&self) -> Variant {
        self.0.bind().texture.to_variant()
    }
}

#[derive(GodotClass)]
#[class(no_init, internal)]
struct CrushformBones {
    binds: Binds,
    from_rest: Vec<Option<Transform3D>>,
    posed: Vec<Transform3D>,
    texture: Gd<ImageTexture>,
}

#[godot_api]
impl CrushformBones {
    #[func]
    fn update(&mut self) {
        let posed = self.binds.posed();
        if posed != self.posed
            && let Some(image) = motions(&posed, &self.from_rest)
        {
            self.texture.update(&image);
            self.posed = posed;
        }
    }
}

fn motions(posed: &[Transform3D], from_rest: &[Option<Transform3D>]) -> Option<Gd<Image>> {
    let rows = posed.iter().zip(from_rest).flat_map(|(posed, from_rest)| {
        let motion = from_rest.map_or(Transform3D::IDENTITY, |from_rest| *posed * from_rest);
        [0, 1, 2].map(|row| {
            let change = motion.basis.rows[row] - Basis::IDENTITY.rows[row];
            [change.x, change.y, change.z, motion.origin.to_array()[row]]
        })
    });
    let texels: Vec<[f32; 4]> = rows.collect();
    let bytes = PackedByteArray::from(bytemuck::cast_slice::<_, u8>(&texels));
    Image::create_from_data(3, posed.len() as i32, false, Format::RGBAF, &bytes)
}
