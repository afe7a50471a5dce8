//! Reads a mesh's triangles, and builds its subdivided and tagged copies.

use std::collections::HashMap;

use crushform_core::parts::found::MeshParts;
use crushform_core::shading::{RawSurface, Tag};
use crushform_core::subdivide::{ByteFormat, Level, Subdivision, Triangles, subdivide_in_levels};
use glam::{Mat3, Vec3};
use godot::builtin::AnyArray;
use godot::classes::mesh::{ArrayCustomFormat, ArrayFormat, ArrayType, PrimitiveType};
use godot::classes::{ArrayMesh, Mesh, RenderingServer};
use godot::meta::PackedElement;
use godot::prelude::*;

use crate::engine::convert::{ToCore, packed_points};

/// A finer copy's metadata: for each surface, an original vertex beside each vertex that was added.
const SOURCES: &str = "_sources";

pub struct SurfaceData {
    /// Lines and points have positions here, and no indices.
    pub triangles: Triangles,
    arrays: VarArray,
    primitive: PrimitiveType,
    pub format: u64,
}

impl SurfaceData {
    pub fn all_of(mesh: &Gd<Mesh>) -> Vec<Self> {
        (0..mesh.get_surface_count())
            .map(|surface| Self::read(mesh, surface))
            .collect()
    }

    pub fn read(mesh: &Gd<Mesh>, surface: i32) -> Self {
        let (primitive, format) = layout(mesh, surface);
        let arrays = mesh.surface_get_arrays(surface);
        let vertices: PackedVector3Array = packed(&arrays, ArrayType::VERTEX);
        let positions: Vec<Vec3> = vertices
            .as_slice()
            .iter()
            .map(|vertex| vertex.core())
            .collect();
        let listed: PackedInt32Array = packed(&arrays, ArrayType::INDEX);
        let order: Vec<u32> = match listed.as_slice() {
            [] => (0..positions.len() as u32).collect(),
            listed => bytemuck::cast_slice(listed).to_vec(),
        };
        let indices = match primitive {
            PrimitiveType::TRIANGLES => order,
            PrimitiveType::TRIANGLE_STRIP => {
                let strip = order.windows(3).enumerate();
                strip
                    .flat_map(|(n, corners)| [corners[n % 2], corners[1 - n % 2], corners[2]])
                    .collect()
            }
            _ => Vec::new(),
        };
        Self {
            triangles: Triangles { positions, indices },
            arrays,
            primitive,
            format,
        }
    }

    /// Empty if the surface has none.
    pub fn array<T: PackedElement>(&self, slot: ArrayType) -> PackedArray<T>
    where
        PackedArray<T>: FromGodot,
    {
        packed(&self.arrays, slot)
    }

    /// The bones and their weights, as many of each for every vertex.
    pub fn skin(&self) -> (PackedInt32Array, PackedFloat32Array) {
        (
            packed(&self.arrays, ArrayType::BONES),
            packed(&self.arrays, ArrayType::WEIGHTS),
        )
    }

    /// The flags that say how to read the arrays.
    fn flags(&self) -> ArrayFormat {
        let custom_formats = 0xfff << ArrayFormat::CUSTOM_BASE.ord();
        ArrayFormat::from_ord(
            self.format & (custom_formats | ArrayFormat::FLAG_USE_8_BONE_WEIGHTS.ord()),
        )
    }

    /// The surface's arrays, or a blend shape's, with the new vertices appended.
    fn extended(&self, arrays: &VarArray, cut: &Subdivision) -> VarArray {
        let vertices = self.triangles.positions.len();
        let extend = |(slot, values): (usize, Variant)| match values.get_type() {
            VariantType::PACKED_VECTOR2_ARRAY => {
                blended(&values, cut, vertices, |v| Vector2::new(v[0], v[1]))
            }
            VariantType::PACKED_VECTOR3_ARRAY => {
                blended(&values, cut, vertices, |v| Vector3::new(v[0], v[1], v[2]))
            }
            VariantType::PACKED_COLOR_ARRAY => blended(&values, cut, vertices, |v| {
                Color::from_rgba(v[0], v[1], v[2], v[3])
            }),
            VariantType::PACKED_FLOAT32_ARRAY => {
                let floats: PackedFloat32Array = values.to();
                appended(
                    &floats,
                    &cut.floats(floats.as_slice(), floats.len() / vertices),
                )
            }
            VariantType::PACKED_BYTE_ARRAY => {
                let bytes: PackedByteArray = values.to();
                appended(
                    &bytes,
                    &cut.bytes(
                        bytes.as_slice(),
                        bytes.len() / vertices,
                        self.byte_format(slot),
                    ),
                )
            }
            _ => Variant::nil(),
        };
        arrays.iter_shared().enumerate().map(extend).collect()
    }

    fn byte_format(&self, slot: usize) -> ByteFormat {
        let channel = (slot - index_of(ArrayType::CUSTOM0)) as u64;
        let shift = ArrayFormat::CUSTOM_BASE.ord() + channel * ArrayFormat::CUSTOM_BITS.ord();
        match ArrayCustomFormat::from_ord(
            (self.format >> shift & ArrayFormat::CUSTOM_MASK.ord()) as i32,
        ) {
            ArrayCustomFormat::RGBA8_UNORM => ByteFormat::Unsigned,
            ArrayCustomFormat::RGBA8_SNORM => ByteFormat::Signed,
            _ => ByteFormat::Half,
        }
    }

    fn add_to(&self, mesh: &mut Gd<ArrayMesh>, shapes: &Array<VarArray>, cut: &Subdivision) {
        let (mut primitive, mut arrays) = (self.primitive, self.arrays.clone());
        let mut shapes: Vec<VarArray> = shapes.iter_shared().collect();
        if cut.added_vertices() > 0 || !cut.levels.is_empty() {
            primitive = PrimitiveType::TRIANGLES;
            arrays = self.extended(&arrays, cut);
            shapes = shapes
                .iter()
                .map(|shape| self.extended(shape, cut))
                .collect();
            let indices = PackedInt32Array::from(bytemuck::cast_slice(&cut.indices));
            arrays.set(index_of(ArrayType::INDEX), &indices.to_variant());
            let (bones, weights) = self.skin();
            if !bones.is_empty() {
                let width = bones.len() / self.triangles.positions.len();
                let added = cut.skin(bones.as_slice(), weights.as_slice(), width);
                arrays.set(index_of(ArrayType::BONES), &appended(&bones, &added.0));
                arrays.set(index_of(ArrayType::WEIGHTS), &appended(&weights, &added.1));
            }
        }
        let shapes: Array<AnyArray> = shapes.into_iter().map(VarArray::upcast_any_array).collect();
        let mut levels = VarDictionary::new();
        for level in &cut.levels {
            let indices = PackedInt32Array::from(bytemuck::cast_slice(&level.indices));
            levels.set(level.error, &indices);
        }
        mesh.add_surface_from_arrays_ex(primitive, &arrays)
            .lods(&levels)
            .blend_shapes(&shapes)
            .flags(self.flags())
            .done();
    }
}

/// A finer copy with no materials, or `None` if the mesh is fine enough at every level of detail.
pub fn subdivided(mesh: &Gd<Mesh>, to_body: Mat3, max_edge: f32) -> Option<Gd<ArrayMesh>> {
    let surfaces = SurfaceData::all_of(mesh);
    let triangles: Vec<Triangles> = surfaces
        .iter()
        .map(|surface| surface.triangles.clone())
        .collect();
    if triangles.iter().any(|surface| surface.positions.is_empty()) {
        return None;
    }
    let imported = |(index, surface): (i32, &SurfaceData)| {
        let has_levels = surface.primitive == PrimitiveType::TRIANGLES;
        has_levels
            .then(|| levels_of(mesh, index))
            .flatten()
            .unwrap_or_default()
    };
    let imported: Vec<_> = (0..).zip(&surfaces).map(imported).collect();
    let cuts = subdivide_in_levels(&triangles, &imported, to_body, max_edge)?;

    let mut copy = empty_like(mesh);
    for (index, (surface, cut)) in (0..).zip(surfaces.iter().zip(&cuts)) {
        let has_shapes = copy.get_blend_shape_count() > 0;
        let shapes = if has_shapes {
            mesh.surface_get_blend_shape_arrays(index)
        } else {
            Array::new()
        };
        surface.add_to(&mut copy, &shapes, cut);
    }
    let sources = |cut: &Subdivision| cut.sources().map(u32::cast_signed).collect();
    let sources: Array<PackedInt32Array> = cuts.iter().map(sources).collect();
    copy.set_meta(SOURCES, &sources.to_variant());
    (copy.get_surface_count() == mesh.get_surface_count()).then_some(copy)
}

/// A mesh of triangles that share their corners, with no edge longer than `max_edge`.
pub fn mesh_of_faces(faces: &[[Vec3; 3]], max_edge: f32) -> Gd<ArrayMesh> {
    let (mut numbers, mut corners) = (HashMap::new(), Vec::new());
    let number = |corner: &Vec3| {
        let known = numbers.entry(corner.to_array().map(f32::to_bits));
        *known.or_insert_with(|| {
            corners.push(*corner);
            corners.len() as i32 - 1
        })
    };
    let indices: PackedInt32Array = faces.as_flattened().iter().map(number).collect();
    let mut normals = vec![Vec3::ZERO; corners.len()];
    for (&[a, b, c], numbers) in faces.iter().zip(indices.as_slice().chunks(3)) {
        (numbers.iter()).for_each(|&it| normals[it as usize] += (c - a).cross(b - a));
    }
    (normals.iter_mut()).for_each(|it| *it = it.normalize_or(Vec3::Y));
    let (mut mesh, mut arrays) = (ArrayMesh::new_gd(), VarArray::new());
    arrays.resize(index_of(ArrayType::MAX), &Variant::nil());
    arrays.set(
        index_of(ArrayType::NORMAL),
        &packed_points(&normals).to_variant(),
    );
    arrays.set(
        index_of(ArrayType::VERTEX),
        &packed_points(&corners).to_variant(),
    );
    arrays.set(index_of(ArrayType::INDEX), &indices.to_variant());
    mesh.add_surface_from_arrays(PrimitiveType::TRIANGLES, &arrays);
    subdivided(&mesh.clone().upcast(), Mat3::IDENTITY, max_edge).unwrap_or(mesh)
}

/// For each of the `count` vertices of a surface, the number of its found part.
fn part_numbers(mesh: &Gd<Mesh>, surface: usize, count: usize, parts: &MeshParts) -> Vec<u8> {
    let all = mesh.has_meta(SOURCES).then(|| mesh.get_meta(SOURCES));
    let sources = all.and_then(|it| it.try_to::<Array<PackedInt32Array>>().ok()?.get(surface));
    let sources = sources.unwrap_or_default();
    let added = sources.as_slice().iter().map(|&it| it as usize);
    let vertices = (0..count.saturating_sub(sources.len())).chain(added);
    vertices.map(|it| parts.number_of(surface, it)).collect()
}

/// An exact copy with no materials, whose vertices carry the tag.
pub fn tagged(mesh: &Gd<Mesh>, tag: Tag, parts: Option<&MeshParts>) -> Option<Gd<ArrayMesh>> {
    // What a saved ArrayMesh holds. Unlike its arrays, this keeps compression and levels of detail.
    let surfaces = mesh
        .get("_surfaces")
        .try_to::<VarArray>()
        .unwrap_or_else(|_| {
            let stored = |at| RenderingServer::singleton().mesh_get_surface(mesh.get_rid(), at);
            (0..mesh.get_surface_count())
                .map(|at| stored(at).to_variant())
                .collect()
        });
    for (index, surface) in surfaces.iter_shared().enumerate() {
        let mut surface: VarDictionary = surface.try_to().ok()?;
        let bytes = |key: &str| {
            surface
                .get_or_nil(key)
                .try_to::<PackedByteArray>()
                .unwrap_or_default()
        };
        let number = |key: &str| surface.get(key)?.try_to::<i64>().ok();
        let vertex_count = number("vertex_count")? as usize;
        let parts = parts.map(|it| part_numbers(mesh, index, vertex_count, it));
        let (format, attributes) = tag.written(&RawSurface {
            format: number("format")?.cast_unsigned(),
            vertex_count,
            parts: &parts.unwrap_or_default(),
            attributes: bytes("attribute_data").as_slice(),
            skin: bytes("skin_data").as_slice(),
        });
        surface.set("format", format.cast_signed());
        surface.set("attribute_data", &PackedByteArray::from(attributes));
        surface.remove("material");
    }
    let mut copy = empty_like(mesh);
    copy.set("_surfaces", &surfaces.to_variant());
    Some(copy)
}

fn empty_like(mesh: &Gd<Mesh>) -> Gd<ArrayMesh> {
    let mut copy = ArrayMesh::new_gd();
    if let Ok(original) = mesh.clone().try_cast::<ArrayMesh>() {
        copy.set_blend_shape_mode(original.get_blend_shape_mode());
        for shape in 0..original.get_blend_shape_count() {
            copy.add_blend_shape(&original.get_blend_shape_name(shape));
        }
    }
    copy.set_custom_aabb(RenderingServer::singleton().mesh_get_custom_aabb(mesh.get_rid()));
    copy
}

fn levels_of(mesh: &Gd<Mesh>, surface: i32) -> Option<Vec<Level>> {
    let data = RenderingServer::singleton().mesh_get_surface(mesh.get_rid(), surface);
    let bytes = |data: &VarDictionary| data.get("index_data")?.try_to::<PackedByteArray>().ok();
    let count: u32 = data.get("index_count")?.try_to().ok()?;
    let width = bytes(&data)?.len().checked_div(count as usize)?.max(1);
    let index = |bytes: &[u8]| {
        bytes
            .iter()
            .rfold(0, |index, &byte| index << 8 | u32::from(byte))
    };
    let level = |level: Variant| {
        let level: VarDictionary = level.try_to().ok()?;
        Some(Level {
            error: level.get("edge_length")?.try_to().ok()?,
            indices: bytes(&level)?.as_slice().chunks(width).map(index).collect(),
        })
    };
    let levels: AnyArray = data.get("lods")?.try_to().ok()?;
    Some(levels.iter_shared().filter_map(level).collect())
}

/// Only an ArrayMesh tells these without its data being fetched.
fn layout(mesh: &Gd<Mesh>, surface: i32) -> (PrimitiveType, u64) {
    if let Ok(mesh) = mesh.clone().try_cast::<ArrayMesh>() {
        return (
            mesh.surface_get_primitive_type(surface),
            mesh.surface_get_format(surface).ord(),
        );
    }
    let data = RenderingServer::singleton().mesh_get_surface(mesh.get_rid(), surface);
    let number = |key: &str| {
        data.get(key)
            .and_then(|value| value.try_to::<i64>().ok())
            .unwrap_or(0)
    };
    (
        PrimitiveType::from_ord(number("primitive") as i32),
        number("format").cast_unsigned(),
    )
}

fn index_of(slot: ArrayType) -> usize {
    slot.ord() as usize
}

fn packed<T: PackedElement>(arrays: &VarArray, slot: ArrayType) -> PackedArray<T>
where
    PackedArray<T>: FromGodot,
{
    arrays
        .get(index_of(slot))
        .and_then(|values| values.try_to().ok())
        .unwrap_or_default()
}

/// Extends an array of vectors or colours, which `element` makes from their floats.
fn blended<T: PackedElement>(
    values: &Variant,
    cut: &Subdivision,
    vertices: usize,
    element: fn(&[f32]) -> T,
) -> Variant
where
    PackedArray<T>: FromGodot + ToGodot,
{
    let floats = values
        .call("to_byte_array", &[])
        .to::<PackedByteArray>()
        .to_float32_array();
    let width = floats.len() / vertices;
    let added: Vec<T> = cut
        .floats(floats.as_slice(), width)
        .chunks_exact(width)
        .map(element)
        .collect();
    appended(&values.to(), &added)
}

fn appended<T: PackedElement>(values: &PackedArray<T>, added: &[T]) -> Variant
where
    PackedArray<T>: ToGodot,
{
    let mut all = values.clone();
    all.extend_array(&PackedArray::from(added));
    all.to_variant()
}
