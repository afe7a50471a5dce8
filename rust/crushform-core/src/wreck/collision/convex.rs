//! Convex hulls that leave out the corners which hardly matter.

use glam::{I64Vec3, Vec3};

use crate::Bounds;

/// Points are rounded to this many steps across their box, so that every test of which side of a
/// face a point lies on is exact in 64 bits.
const STEPS: f32 = (1 << 18) as f32;
/// The most corners that Jolt keeps in a hull.
const MOST_CORNERS: usize = 256;

#[derive(Clone, Copy, Debug)]
pub(super) struct Plane {
    /// Outward.
    pub normal: Vec3,
    offset: f32,
}

impl Plane {
    fn height_of(&self, point: Vec3) -> f32 {
        point.dot(self.normal) - self.offset
    }
}

#[derive(Clone, Debug)]
pub(super) struct Convex {
    pub corners: Vec<Vec3>,
    pub edges: Vec<[Vec3; 2]>,
    pub bounds: Bounds,
    planes: Vec<Plane>,
}

struct Face {
    corners: [usize; 3],
    normal: I64Vec3,
    /// The points above it, and the highest of them with its height in steps.
    above: Vec<usize>,
    highest: (usize, f32),
}

impl Face {
    fn new(corners: [usize; 3], grid: &[I64Vec3]) -> Self {
        let [a, b, c] = corners.map(|corner| grid[corner]);
        Self {
            corners,
            normal: (b - a).cross(c - a),
            above: Vec::new(),
            highest: (0, 0.0),
        }
    }

    /// Exact in its sign.
    fn volume_under(&self, point: usize, grid: &[I64Vec3]) -> i64 {
        self.normal.dot(grid[point] - grid[self.corners[0]])
    }

    fn edges(&self) -> [(usize, usize); 3] {
        let [a, b, c] = self.corners;
        [(a, b), (b, c), (c, a)]
    }
}

impl Convex {
    /// A hull that comes within about `slack` metres of every point. `None` if they are flat.
    pub fn around(points: &[Vec3], slack: f32) -> Option<Self> {
        let bounds = Bounds::around(points, glam::Affine3A::IDENTITY).filter(Bounds::is_finite)?;
        let step = bounds.size().max_element() / STEPS;
        let on_grid = |point: &Vec3| ((*point - bounds.min) / step).round().as_i64vec3();
        let grid: Vec<I64Vec3> = points.iter().map(on_grid).collect();

        let mut faces = first_faces(&grid)?;
        share_out(0..grid.len(), &mut faces, &grid);
        for _ in 4..MOST_CORNERS {
            let tops = faces.iter().map(|face| face.highest);
            let (top, height) = tops.max_by(|a, b| a.1.total_cmp(&b.1))?;
            if height * step <= slack {
                break;
            }
            let covered: Vec<Face> = faces
                .extract_if(.., |face| face.volume_under(top, &grid) > 0)
                .collect();
            let edges: Vec<_> = covered.iter().flat_map(Face::edges).collect();
            let rim = edges.iter().filter(|(a, b)| !edges.contains(&(*b, *a)));
            let kept = faces.len();
            faces.extend(rim.map(|&(a, b)| Face::new([a, b, top], &grid)));
            let orphans = covered.into_iter().flat_map(|face| face.above);
            share_out(orphans, &mut faces[kept..], &grid);
        }

        let mut corners: Vec<usize> = faces.iter().flat_map(|face| face.corners).collect();
        corners.sort_unstable();
        corners.dedup();
        let edges = faces.iter().flat_map(Face::edges).filter(|(a, b)| a < b);
        let plane = |face: &Face| {
            let normal = face.normal.as_dvec3().normalize().as_vec3();
            let offset = normal.dot(points[face.corners[0]]);
            Plane { normal, offset }
        };
        Some(Self {
            corners: corners.into_iter().map(|corner| points[corner]).collect(),
            edges: edges.map(|(a, b)| [points[a], points[b]]).collect(),
            bounds,
            planes: faces.iter().map(plane).collect(),
        })
    }

    pub fn normals(&self) -> impl Iterator<Item = Vec3> {
        self.planes.iter().map(|plane| plane.normal)
    }

    pub fn contains(&self, point: Vec3) -> bool {
        self.planes
            .iter()
            .all(|plane| plane.height_of(point) <= 0.0)
    }

    /// A point of the hull that is near `point`, and is `point` if that lies inside.
    pub fn pull_in(&self, mut point: Vec3) -> Vec3 {
        // Leaving by one face may cross another, and three meet at a corner.
        for _ in 0..4 {
            let heights = self
                .planes
                .iter()
                .map(|plane| (plane.height_of(point), plane));
            match heights.max_by(|a, b| a.0.total_cmp(&b.0)) {
                Some((height, plane)) if height > 0.0 => point -= plane.normal * height,
                _ => break,
            }
        }
        point
    }

    /// How far from `point` the line along `direction` enters and leaves, and by which faces.
    pub fn crossing(&self, point: Vec3, direction: Vec3) -> Option<[(f32, Vec3); 2]> {
        let (mut enter, mut leave) = ((f32::MIN, Vec3::ZERO), (f32::MAX, Vec3::ZERO));
        for plane in &self.planes {
            let (height, climb) = (plane.height_of(point), plane.normal.dot(direction));
            if climb.abs() < 1e-5 {
                if height > 0.0 {
                    return None;
                }
            } else if climb < 0.0 && -height / climb > enter.0 {
                enter = (-height / climb, plane.normal);
            } else if climb > 0.0 && -height / climb < leave.0 {
                leave = (-height / climb, plane.normal);
            }
        }
        (enter.0 <= leave.0).then_some([enter, leave])
    }
}

/// A large tetrahedron.
fn first_faces(grid: &[I64Vec3]) -> Option<Vec<Face>> {
    let most = |measure: &dyn Fn(I64Vec3) -> i64| (0..grid.len()).max_by_key(|&i| measure(grid[i]));
    let a = most(&I64Vec3::element_sum)?;
    let b = most(&|point| (point - grid[a]).length_squared())?;
    let span = |point: I64Vec3| (grid[b] - grid[a]).cross(point - grid[a]);
    let c = most(&|point| span(point).abs().element_sum())?;
    let volume = |point: I64Vec3| span(grid[c]).dot(point - grid[a]);
    let d = most(&|point| volume(point).abs())?;
    // Rounding alone gives a flat cloud a thickness of a step or two.
    if volume(grid[d]).abs() <= 8 * span(grid[c]).abs().element_sum() {
        return None;
    }
    let (b, c) = if volume(grid[d]) > 0 { (c, b) } else { (b, c) };
    let faces = [[a, b, c], [b, a, d], [c, b, d], [a, c, d]];
    Some(faces.map(|corners| Face::new(corners, grid)).into())
}

/// Gives each point to the face that it is highest above, and drops those above none.
fn share_out(points: impl Iterator<Item = usize>, faces: &mut [Face], grid: &[I64Vec3]) {
    let areas: Vec<f32> = faces
        .iter()
        .map(|face| face.normal.as_vec3().length())
        .collect();
    for point in points {
        let heights = faces
            .iter()
            .zip(&areas)
            .map(|(face, area)| face.volume_under(point, grid) as f32 / area);
        if let Some((slot, height)) = heights.enumerate().max_by(|a, b| a.1.total_cmp(&b.1))
            && height > 0.0
        {
            let face = &mut faces[slot];
            face.above.push(point);
            if height > face.highest.1 {
                face.highest = (point, height);
            }
        }
    }
}
