//! Between Godot's maths types and the core's.

use crushform_core::{Bounds, Cuboid};
use glam::{Affine3A, Mat3, Vec3, Vec4};
use godot::meta::Element;
use godot::prelude::*;

pub trait ToCore {
    type Core;
    fn core(self) -> Self::Core;
}

pub trait ToEngine {
    type Engine;
    fn engine(self) -> Self::Engine;
}

impl ToCore for Vector3 {
    type Core = Vec3;
    fn core(self) -> Vec3 {
        Vec3::new(self.x, self.y, self.z)
    }
}

impl ToEngine for Vec3 {
    type Engine = Vector3;
    fn engine(self) -> Vector3 {
        Vector3::new(self.x, self.y, self.z)
    }
}

impl ToCore for Basis {
    type Core = Mat3;
    fn core(self) -> Mat3 {
        let [x, y, z] = self.to_cols().map(Vector3::core);
        Mat3::from_cols(x, y, z)
    }
}

impl ToEngine for Mat3 {
    type Engine = Basis;
    fn engine(self) -> Basis {
        let [x, y, z] = [self.x_axis, self.y_axis, self.z_axis].map(Vec3::engine);
        Basis::from_cols(x, y, z)
    }
}

impl ToCore for Transform3D {
    type Core = Affine3A;
    fn core(self) -> Affine3A {
        Affine3A::from_mat3_translation(self.basis.core(), self.origin.core())
    }
}

impl ToEngine for Affine3A {
    type Engine = Transform3D;
    fn engine(self) -> Transform3D {
        let origin = Vec3::from(self.translation).engine();
        Transform3D::new(Mat3::from(self.matrix3).engine(), origin)
    }
}

impl ToCore for Aabb {
    type Core = Bounds;
    fn core(self) -> Bounds {
        Bounds {
            min: self.position.core(),
            max: self.end().core(),
        }
    }
}

impl ToEngine for Bounds {
    type Engine = Aabb;
    fn engine(self) -> Aabb {
        Aabb::new(self.min.engine(), self.size().engine())
    }
}

impl ToEngine for Cuboid {
    type Engine = Aabb;
    fn engine(self) -> Aabb {
        Aabb::new(self.position.engine(), self.size.engine())
    }
}

/// For a box that must come back with the same bits.
pub fn written(aabb: Aabb) -> Cuboid {
    let (position, size) = (aabb.position.core(), aabb.size.core());
    Cuboid { position, size }
}

pub fn colour(rgba: Vec4) -> Color {
    Color::from_rgba(rgba.x, rgba.y, rgba.z, rgba.w)
}

/// For a shader's array of `vec4`.
pub fn rows(rows: &[Vec4]) -> Variant {
    let rows = rows.iter().map(|it| Vector4::from_array(it.to_array()));
    rows.collect::<PackedVector4Array>().to_variant()
}

pub fn packed_points(points: &[Vec3]) -> PackedVector3Array {
    points.iter().map(|point| point.engine()).collect()
}

/// Lets a script assign an untyped array to a typed list, as it could to one of its own. Returns
/// whether `value` was such an array, with entries that all fit.
pub fn take_untyped<T: Element>(list: &mut Array<T>, value: &Variant) -> bool {
    let typed = value.try_to::<VarArray>().and_then(|untyped| {
        let entries = untyped.iter_shared();
        entries.map(|entry| entry.try_to_relaxed::<T>()).collect()
    });
    typed.map(|typed| *list = typed).is_ok()
}
