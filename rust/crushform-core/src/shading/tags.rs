//! Writes into a surface's vertices what a shared material must know of them.
//!
//! CUSTOM3 takes the mesh's slot, and the found part that the vertex is in.
//! CUSTOM2 takes a skin's first four bones, and CUSTOM1 four more.

use glam::Affine3A;

use super::slots::SLOTS_A_COPY;

/// The bits of Godot's `Mesh.ArrayFormat`.
const CUSTOM0: u64 = 1 << 6;
const BONES: u64 = 1 << 10;
const FIRST_FORMAT_BIT: u64 = 13;
const R_FLOAT: u64 = 4;
const RGBA_FLOAT: u64 = 7;
const DYNAMIC_UPDATE: u64 = 1 << 26;
const EIGHT_WEIGHTS: u64 = 1 << 27;

/// `CF_SLOT_SCALE` and `CF_BONES_A_ROW` in the Deform include.
pub const SLOT_SCALE: f32 = 16_777_216.0;
pub const BONES_A_ROW: usize = 64;

/// What a mesh's vertices are to say. The default is what they say with no tag.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Tag {
    pub slot: usize,
    /// Where its skin's binds start in the car's list of bones.
    pub first_bone: Option<usize>,
}

/// What a mesh has room for. The default, for a mesh that is not known, is nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TagRoom {
    pub for_slot: bool,
    pub for_bones: bool,
    /// A shader can learn its bones, from a tag or else from Godot.
    pub tells_bones: bool,
}

impl TagRoom {
    /// From the formats of its surfaces.
    pub fn of(formats: impl Iterator<Item = u64>) -> Self {
        formats
            .reduce(|a, b| a | b)
            .map_or_else(Self::default, |format| {
                let for_slot = format & (CUSTOM0 << 3 | DYNAMIC_UPDATE) == 0;
                let for_bones = for_slot && format & (CUSTOM0 << 1 | CUSTOM0 << 2) == 0;
                Self {
                    for_slot,
                    for_bones,
                    tells_bones: format & BONES != 0 && (for_bones || format & EIGHT_WEIGHTS == 0),
                }
            })
    }
}

/// The parts of a surface that a tag reads, as the rendering server stores them.
pub struct RawSurface<'a> {
    pub format: u64,
    pub vertex_count: usize,
    pub attributes: &'a [u8],
    /// For each vertex, its bones and then their weights, in 16 bits each.
    pub skin: &'a [u8],
    /// For each vertex, the number of its found part. It may be empty.
    pub parts: &'a [u8],
}

impl Tag {
    /// The surface's new format and attributes. It must have room for the tag.
    pub fn written(&self, surface: &RawSurface) -> (u64, Vec<u8>) {
        let count = surface.vertex_count.max(1);
        let (stride, skin_stride) = (surface.attributes.len() / count, surface.skin.len() / count);
        let bones = self.first_bone.map_or(0, |_| skin_stride / 4);
        let mut format = surface.format;
        for (channel, kind) in [(3, R_FLOAT), (2, RGBA_FLOAT), (1, RGBA_FLOAT)]
            .into_iter()
            .take(1 + bones / 4)
        {
            let shift = FIRST_FORMAT_BIT + 3 * channel;
            format = format & !(7 << shift) | kind << shift | CUSTOM0 << channel;
        }
        let mut bytes = Vec::with_capacity(count * (stride + 4 * bones + 4));
        for vertex in 0..surface.vertex_count {
            bytes.extend(&surface.attributes[vertex * stride..][..stride]);
            let skin = &surface.skin[vertex * skin_stride..][..skin_stride];
            let number = |at: usize| u16::from_le_bytes([skin[2 * at], skin[2 * at + 1]]);
            for pull in (4..bones).chain(0..bones.min(4)) {
                let bone = self.first_bone.unwrap_or(0) + usize::from(number(pull)) + 1;
                let weight = f32::from(number(bones + pull)) / f32::from(u16::MAX);
                bytes.extend((2.0 * bone as f32 + weight).to_le_bytes());
            }
            let part = surface.parts.get(vertex).map_or(0, |&it| usize::from(it));
            bytes.extend(((self.slot + part * SLOTS_A_COPY) as f32 / SLOT_SCALE).to_le_bytes());
        }
        (format, bytes)
    }
}

/// A bone's three texels in `cf_bones`, from what it did to a vertex at rest and what it does now.
pub fn bone_texels(rest: Affine3A, posed: Affine3A) -> [[f32; 4]; 3] {
    let motion = Some(posed * rest.inverse()).filter(|motion| motion.is_finite());
    let change = glam::Mat4::from(motion.unwrap_or_default()) - glam::Mat4::IDENTITY;
    [0, 1, 2].map(|row| change.row(row).to_array())
}
