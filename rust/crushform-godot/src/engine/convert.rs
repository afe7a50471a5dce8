//! Between Godot's maths types and the core's.

use crushform_core::{Bounds, Cuboid};
use glam::{Affine3A, Mat3, Vec3};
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
        Mat3::from_cols(
            self.col_a().core(),
            self.col_b().core(),
            self.col_c().core(),
        )
    }
}

impl ToEngine for Mat3 {
    type Engine = Basis;
    fn engine(self) -> Basis {
        Basis::from_cols(
            self.x_axis.engine(),
            self.y_axis.engine(),
            self.z_axis.engine(),
        )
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
        Transform3D::new(
            Mat3::from(self.matrix3).engine(),
            Vec3::from(self.translation).engine(),
        )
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
pub trait ToWritten {
    fn written(self) -> Cuboid;
}

impl ToWritten for Aabb {
    fn written(self) -> Cuboid {
        Cuboid {
            position: self.position.core(),
            size: self.size.core(),
        }
    }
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
