//! Rays against a collider that is made of boxes.

use glam::{Affine3A, Vec3};

use crate::Bounds;
use crate::ray::RayHit;

/// Each box, with the transform from the rays' frame to its own.
pub struct Boxes(pub Vec<(Bounds, Affine3A)>);

impl Boxes {
    /// As an engine's rays do, one that starts inside a box hits there, with no normal.
    pub fn cast(&self, from: Vec3, to: Vec3) -> Option<RayHit> {
        let hit = |(bounds, to_box): &(Bounds, Affine3A)| {
            let start = to_box.transform_point3(from);
            let step = to_box.transform_vector3(to - from);
            let (enter, leave) = bounds.crossing(start, step)?;
            (enter <= 1.0 && leave >= 0.0).then_some(())?;
            let outward = -bounds.inward_at(start + step * enter);
            let normal = (to_box.matrix3.transpose() * outward).normalize_or_zero();
            Some(if enter < 0.0 {
                (0.0, Vec3::ZERO)
            } else {
                (enter, normal)
            })
        };
        let hits = self.0.iter().filter_map(hit);
        let (share, normal) = hits.min_by(|a, b| a.0.total_cmp(&b.0))?;
        Some(RayHit {
            point: from.lerp(to, share),
            normal,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ray_meets_the_nearest_box_where_it_stands() {
        let at = |x: f32| {
            let to_box = Affine3A::from_translation(Vec3::X * -x);
            (Bounds::centered(Vec3::ZERO, Vec3::ONE), to_box)
        };
        let boxes = Boxes(vec![at(6.0), at(3.0)]);
        let hit = boxes.cast(Vec3::ZERO, Vec3::X * 10.0).unwrap();
        assert_eq!((hit.point, hit.normal), (Vec3::X * 2.5, Vec3::NEG_X));
        let inside = boxes.cast(Vec3::X * 3.0, Vec3::X * 10.0).unwrap();
        assert_eq!((inside.point, inside.normal), (Vec3::X * 3.0, Vec3::ZERO));
        assert!(boxes.cast(Vec3::ZERO, Vec3::X * 2.0).is_none());
    }
}
