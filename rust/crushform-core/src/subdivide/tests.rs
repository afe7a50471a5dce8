use std::collections::HashMap;

use glam::Vec3;
use half::f16;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

fn triangle(corners: [Vec3; 3]) -> Triangles {
    Triangles {
        positions: corners.into(),
        indices: vec![0, 1, 2],
    }
}

fn cut_one(surface: &Triangles, max_edge: f32) -> Subdivision {
    subdivide(std::slice::from_ref(surface), Mat3::IDENTITY, max_edge)
        .unwrap()
        .remove(0)
}

fn pieces(surface: &Triangles, cut: &Subdivision) -> Vec<[Vec3; 3]> {
    let floats: Vec<f32> = surface.positions.iter().flat_map(Vec3::to_array).collect();
    let mut positions = surface.positions.clone();
    positions.extend(cut.floats(&floats, 3).chunks(3).map(Vec3::from_slice));
    let corners = cut.indices.chunks(3);
    corners
        .map(|corners| [0, 1, 2].map(|n| positions[corners[n] as usize]))
        .collect()
}

fn normal([a, b, c]: [Vec3; 3]) -> Vec3 {
    (b - a).cross(c - a)
}

/// A triangle whose first edge gains one vertex, halfway, and whose others gain none.
fn halved() -> Subdivision {
    let cut = cut_one(
        &triangle([Vec3::ZERO, Vec3::X * 2.0, Vec3::new(1.0, 0.1, 0.0)]),
        1.5,
    );
    assert_eq!(cut.added_vertices(), 1);
    cut
}

fn point() -> impl Strategy<Value = Vec3> {
    prop::array::uniform3(-2.0_f32..2.0).prop_map(Vec3::from)
}

fn uneven_scale() -> impl Strategy<Value = Mat3> {
    let factor = prop::sample::select(vec![-1.0, 0.01, 0.3, 1.0, 2.5]);
    prop::array::uniform3(factor)
        .prop_map(|scale| Mat3::from_rotation_y(0.7) * Mat3::from_diagonal(scale.into()))
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_closed_solid_stays_closed_across_surfaces(corners in prop::array::uniform4(point()), scale in uneven_scale(), max_edge in 0.2_f32..1.0) {
        let faces = [[0, 1, 2], [0, 3, 1], [1, 3, 2], [2, 3, 0]].map(|face| triangle(face.map(|n| corners[n])));
        let mut unmatched: HashMap<_, i32> = HashMap::new();
        for (face, cut) in faces.iter().zip(subdivide(&faces, scale, max_edge).unwrap_or_default()) {
            for piece in pieces(face, &cut) {
                let bits = piece.map(|corner| corner.to_array().map(f32::to_bits));
                for n in 0..3 {
                    *unmatched.entry((bits[n], bits[(n + 1) % 3])).or_default() += 1;
                    *unmatched.entry((bits[(n + 1) % 3], bits[n])).or_default() -= 1;
                }
            }
        }
        prop_assert!(unmatched.values().all(|count| *count == 0));
    }

    #[test]
    fn pieces_tile_their_triangle_and_face_its_way(corners in prop::array::uniform3(point()), max_edge in 0.05_f32..1.0) {
        let whole = normal(corners);
        prop_assume!(whole.length() > 0.05 && corners[0].distance(corners[1]) > max_edge);
        let surface = triangle(corners);
        let normals: Vec<Vec3> = pieces(&surface, &cut_one(&surface, max_edge)).into_iter().map(normal).collect();
        prop_assert!(normals.iter().all(|piece| piece.normalize().dot(whole.normalize()) > 0.99));
        let area: f32 = normals.iter().map(|piece| piece.length()).sum();
        prop_assert!((area / whole.length() - 1.0).abs() < 1e-3);
    }

    #[test]
    fn no_edge_is_much_over_twice_the_limit_in_the_bodys_frame(corners in prop::array::uniform3(point()), scale in uneven_scale(), max_edge in 0.05_f32..1.0) {
        let surface = [triangle(corners)];
        let all = subdivide(&surface, scale, max_edge).map_or(vec![corners], |cuts| pieces(&surface[0], &cuts[0]));
        for [a, b, c] in all {
            let longest = [b - a, c - b, a - c].map(|edge| (scale * edge).length()).into_iter().fold(0.0, f32::max);
            prop_assert!(longest <= 2.25 * max_edge, "{}", longest / max_edge);
        }
    }

    #[test]
    fn vertices_grow_with_area_and_perimeter_only(corners in prop::array::uniform3(point()), thinness in 0_i32..4, max_edge in 0.02_f32..0.2) {
        let [a, b, c] = corners.map(|corner| corner * Vec3::new(1.0, 0.1_f32.powi(thinness), 0.1_f32.powi(thinness)));
        prop_assume!(a.distance(b) > max_edge);
        let surface = triangle([a, b, c]);
        let perimeter = a.distance(b) + b.distance(c) + c.distance(a);
        let fair = surface.area(Mat3::IDENTITY) / (max_edge * max_edge) + perimeter / max_edge;
        prop_assert!(cut_one(&surface, max_edge).added_vertices() as f32 <= 1.5 * fair);
    }
}

#[test]
fn pieces_keep_the_order_of_their_triangles() {
    let layers = [3.0, 0.0, 2.0, 1.0];
    let positions = layers
        .iter()
        .flat_map(|&z| [Vec3::ZERO, Vec3::X, Vec3::Y].map(|corner| corner.with_z(z)));
    let surface = Triangles {
        positions: positions.collect(),
        indices: (0..12).collect(),
    };
    let mut order: Vec<f32> = pieces(&surface, &cut_one(&surface, 0.3))
        .iter()
        .map(|piece| piece[0].z)
        .collect();
    order.dedup();
    assert_eq!(order, layers);
}

#[test]
fn a_fine_mesh_is_left_alone() {
    let surface = [triangle([Vec3::ZERO, Vec3::X, Vec3::Y])];
    assert!(subdivide(&surface, Mat3::IDENTITY, 1.5).is_none());
    assert!(subdivide(&surface, Mat3::IDENTITY * 0.01, 0.015).is_none());
    assert!(subdivide(&surface, Mat3::IDENTITY * 100.0, 100.0).is_some());
}

#[test]
fn a_vast_mesh_stays_within_the_budget() {
    for far in [Vec3::Y * 1e4, Vec3::Y * 1e-6] {
        let added = cut_one(&triangle([Vec3::ZERO, Vec3::X * 1e6, far]), 0.01).added_vertices();
        assert!(
            (MAX_ADDED_VERTICES / 3..=MAX_ADDED_VERTICES).contains(&added),
            "{added}"
        );
    }
}

#[test]
fn broken_triangles_are_passed_over() {
    let positions = vec![
        Vec3::ZERO,
        Vec3::X,
        Vec3::NAN,
        Vec3::INFINITY,
        Vec3::X * 0.5,
    ];
    let surface = Triangles {
        positions,
        indices: vec![0, 1, 2, 0, 1, 3, 0, 1, 99, 0, 1, 1, 0, 4, 1, 0],
    };
    let cut = cut_one(&surface, 0.1);
    assert_eq!(cut.indices[..6], [0, 1, 2, 0, 1, 3]);
    assert!(
        cut.indices
            .iter()
            .all(|&index| (index as usize) < 5 + cut.added_vertices())
    );
    for max_edge in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        assert!(subdivide(std::slice::from_ref(&surface), Mat3::IDENTITY, max_edge).is_none());
    }
}

#[test]
fn floats_and_bytes_are_interpolated() {
    let cut = halved();
    assert_eq!(cut.floats(&[0.0, 8.0, 1.0, 4.0, 9.0, 9.0], 2), [0.5, 6.0]);
    assert_eq!(cut.bytes(&[250, 10, 0], 1, ByteFormat::Unsigned), [130]);
    assert_eq!(cut.bytes(&[250, 10, 0], 1, ByteFormat::Signed), [2]);
    let halves = [1.0, 4.0, 0.0].map(|value| f16::from_f32(value).to_le_bytes());
    assert_eq!(
        cut.bytes(halves.as_flattened(), 2, ByteFormat::Half),
        f16::from_f32(2.5).to_le_bytes()
    );
}

#[test]
fn the_strongest_bones_stay_and_their_weights_sum_to_one() {
    let (bones, weights) = halved().skin(&[1, 2, 3, 1, 7, 8], &[0.75, 0.25, 0.5, 0.5, 1.0, 0.0], 2);
    assert_eq!(bones, [1, 3]);
    assert_eq!(weights, [0.625 / 0.875, 0.25 / 0.875]);
}

#[test]
fn a_bodys_edge_length_is_near_the_wanted_one_unless_the_body_is_vast() {
    for wanted in [0.001, 0.07, 3.0] {
        assert!((edge_length_for(wanted, 0.0) / wanted - 1.0).abs() < 0.1);
    }
    assert_eq!(edge_length_for(0.07, 30.0), edge_length_for(0.0701, 31.0));
    assert!(edge_length_for(0.001, 3000.0) > 0.18);
}

#[test]
fn each_level_covers_the_surface_with_fewer_triangles_that_can_still_bend() {
    let surface = triangle([Vec3::ZERO, Vec3::X * 3.0, Vec3::Y * 3.0]);
    let whole = std::slice::from_ref(&surface);
    let mut cut = subdivide_in_levels(whole, &[Vec::new()], Mat3::IDENTITY, 0.05)
        .unwrap()
        .remove(0);
    assert_eq!(cut.levels.len(), 3);
    for level in cut.levels.clone() {
        assert!(level.indices.len() < cut.indices.len() * 3 / 4);
        cut.indices = level.indices;
        let areas: Vec<f32> = pieces(&surface, &cut)
            .into_iter()
            .map(|piece| normal(piece).z / 2.0)
            .collect();
        assert!((areas.iter().sum::<f32>() - 4.5).abs() < 1e-3);
        assert!(areas.iter().all(|area| (0.0..0.1).contains(area)));
    }
}

#[test]
fn a_level_starts_from_the_coarsest_imported_one_that_is_near_enough() {
    // Fine enough as it is: one small triangle, many times over.
    let mut surface = triangle([Vec3::ZERO, Vec3::X * 0.01, Vec3::Y * 0.01]);
    surface.indices = [0, 1, 2].repeat(100);
    let level = |error, count| Level {
        error,
        indices: [0, 1, 2].repeat(count),
    };
    let imported = [vec![level(0.001, 50), level(0.05, 10), level(9.0, 1)]];
    let cut = subdivide_in_levels(&[surface], &imported, Mat3::IDENTITY, 0.1)
        .unwrap()
        .remove(0);
    let counts: Vec<_> = cut
        .levels
        .iter()
        .map(|level| level.indices.len() / 3)
        .collect();
    assert_eq!((cut.indices.len() / 3, counts), (100, vec![50, 10]));
}
