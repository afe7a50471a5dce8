//! Convex hulls that leave out the corners which hardly matter.

use glam::{I64Vec3, Vec3};

use crate::Bounds;
use crate::lanes::{self, Lanes, Lanes3, WIDTH, splat};

/// Points are rounded to this many steps across their box, so that every test of which side of a
/// face a point lies on is exact in 64 bits.
const STEPS: f32 = (1 << 18) as f32;
/// The most corners that Jolt keeps in a hull.
const MOST_CORNERS: usize = 256;
/// A line that climbs less than this runs along a face.
const LEVEL: f32 = 1e-5;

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
    /// The corners again.
    batches: Vec<Lanes3>,
}

/// Points on a grid, and the same points in batches for finding the highest above a face.
struct Cloud {
    grid: Vec<I64Vec3>,
    batches: Vec<Lanes3>,
}

#[derive(Clone, Copy)]
struct Face {
    corners: [usize; 3],
    normal: I64Vec3,
    /// Its corners' product with the normal.
    level: i64,
    unit: Vec3,
    /// How far the highest point is above it, in steps.
    height: f32,
}

impl Cloud {
    fn face(&self, corners: [usize; 3]) -> Face {
        let [a, b, c] = corners.map(|corner| self.grid[corner]);
        let normal = (b - a).cross(c - a);
        let unit = normal.as_vec3().normalize_or_zero();
        Face {
            corners,
            normal,
            level: normal.dot(a),
            unit,
            height: lanes::furthest(&self.batches, unit) - unit.dot(a.as_vec3()),
        }
    }

    fn highest_above(&self, face: &Face) -> Option<usize> {
        let top = splat(lanes::furthest(&self.batches, face.unit));
        let mut batches = self.batches.iter().enumerate();
        batches.find_map(|(batch, points)| {
            let lower = points.toward(face.unit).simd_lt(top).to_bitmask() as u8;
            (lower != u8::MAX).then(|| batch * WIDTH + lower.trailing_ones() as usize)
        })
    }
}

impl Face {
    /// It is exact.
    fn is_under(&self, point: I64Vec3) -> bool {
        self.normal.dot(point) > self.level
    }

    fn edges(&self) -> [(usize, usize); 3] {
        let [a, b, c] = self.corners;
        [(a, b), (b, c), (c, a)]
    }
}

impl Convex {
    /// A hull that comes within about `slack` metres of every point. `None` if they are flat.
    pub fn around(points: &[Vec3], slack: f32) -> Option<Self> {
        let batches = Lanes3::batches(points);
        let [min, max] = [-1.0, 1.0].map(|way| {
            Vec3::from_array(Vec3::AXES.map(|axis| way * lanes::furthest(&batches, axis * way)))
        });
        let bounds = Some(Bounds { min, max }).filter(Bounds::has_volume)?;
        let step = bounds.size().max_element() / STEPS;
        let on_grid = |it: Lanes3| ((it - min) * (1.0 / step)).map(lanes::round);
        let batches: Vec<_> = batches.into_iter().map(on_grid).collect();
        let grid = batches.iter().flat_map(|it| it.to_array());
        let grid = grid.take(points.len()).map(|it| it.as_i64vec3()).collect();
        let cloud = Cloud { grid, batches };

        let mut faces = Vec::with_capacity(64);
        faces.extend(first_faces(&cloud.grid)?.map(|corners| cloud.face(corners)));
        let mut rim: Vec<(usize, usize)> = Vec::with_capacity(32);
        // A height of less than a step may be rounding.
        let least = (slack / step).max(1.0);
        for _ in 4..MOST_CORNERS {
            let higher = faces.iter().filter(|face| face.height > least);
            let Some(lowest) = higher.max_by(|a, b| a.height.total_cmp(&b.height)) else {
                break;
            };
            let top = cloud.highest_above(lowest)?;
            for face in faces.extract_if(.., |face| face.is_under(cloud.grid[top])) {
                for (a, b) in face.edges() {
                    match rim.iter().position(|&edge| edge == (b, a)) {
                        Some(shared) => drop(rim.swap_remove(shared)),
                        None => rim.push((a, b)),
                    }
                }
            }
            faces.extend(rim.drain(..).map(|(a, b)| cloud.face([a, b, top])));
        }

        let mut corners: Vec<usize> = faces.iter().flat_map(|face| face.corners).collect();
        corners.sort_unstable();
        corners.dedup();
        let corners: Vec<Vec3> = corners.into_iter().map(|corner| points[corner]).collect();
        let edges = faces.iter().flat_map(Face::edges).filter(|(a, b)| a < b);
        let mut planes: Vec<Plane> = Vec::with_capacity(faces.len());
        for face in &faces {
            let (normal, offset) = (face.unit, face.unit.dot(points[face.corners[0]]));
            if planes.iter().all(|plane| plane.normal != normal) {
                planes.push(Plane { normal, offset });
            }
        }
        Some(Self {
            batches: Lanes3::batches(&corners),
            corners,
            edges: edges.map(|(a, b)| [points[a], points[b]]).collect(),
            bounds,
            planes,
        })
    }

    /// The lowest and highest product of its corners with an axis.
    #[inline(always)]
    pub fn span(&self, axis: Vec3) -> [f32; 2] {
        let (mut low, mut high) = (splat(f32::MAX), splat(f32::MIN));
        for along in self.batches.iter().map(|it| it.toward(axis)) {
            (low, high) = (low.fast_min(along), high.fast_max(along));
        }
        [-lanes::greatest(0.0 - low), lanes::greatest(high)]
    }

    /// For eight lines, how far each runs from its point to where it leaves the hull. It is negative
    /// for one that misses.
    #[inline(always)]
    pub fn exits(&self, points: Lanes3, directions: Lanes3) -> Lanes {
        let (mut enter, mut leave) = (splat(f32::MIN), splat(f32::MAX));
        for plane in &self.planes {
            let climb = directions.toward(plane.normal);
            let depth = plane.offset - points.toward(plane.normal);
            // A line along a face counts as leaving by it very slowly.
            let (distance, is_entering) = (
                depth / climb.abs().fast_max(splat(LEVEL)),
                climb.simd_lt(splat(-LEVEL)),
            );
            enter = is_entering.select(enter.fast_max(0.0 - distance), enter);
            leave = is_entering.select(leave, leave.fast_min(distance));
        }
        leave.simd_lt(enter).select(splat(-1.0), leave)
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
    pub fn pull_in(&self, point: Vec3) -> Vec3 {
        match self.contains(point) {
            true => point,
            false => self.pull_all_in(Lanes3::splat(point)).lane(0),
        }
    }

    /// The same for eight points.
    #[inline(always)]
    pub fn pull_all_in(&self, mut points: Lanes3) -> Lanes3 {
        // Leaving by one face may cross another, and three meet at a corner.
        for _ in 0..4 {
            let (mut most, mut way) = (splat(0.0), Lanes3::splat(Vec3::ZERO));
            for plane in &self.planes {
                let height = points.toward(plane.normal) - plane.offset;
                let is_higher = most.simd_lt(height);
                if is_higher.to_bitmask() != 0 {
                    way = Lanes3::select(is_higher, Lanes3::splat(plane.normal), way);
                    most = most.fast_max(height);
                }
            }
            points = points - way * most;
            if lanes::greatest(most) < LEVEL {
                break;
            }
        }
        points
    }

    /// How far from `point` the line along `direction` enters and leaves, and by which faces.
    pub fn crossing(&self, point: Vec3, direction: Vec3) -> Option<[(f32, Vec3); 2]> {
        let (mut enter, mut leave) = ((f32::MIN, Vec3::ZERO), (f32::MAX, Vec3::ZERO));
        for plane in &self.planes {
            let (height, climb) = (plane.height_of(point), plane.normal.dot(direction));
            if climb.abs() < LEVEL {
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
fn first_faces(grid: &[I64Vec3]) -> Option<[[usize; 3]; 4]> {
    fn most(grid: &[I64Vec3], measure: impl Fn(I64Vec3) -> i64) -> Option<usize> {
        (0..grid.len()).max_by_key(|&i| measure(grid[i]))
    }
    let a = most(grid, I64Vec3::element_sum)?;
    let b = most(grid, |point| (point - grid[a]).length_squared())?;
    let span = |point: I64Vec3| (grid[b] - grid[a]).cross(point - grid[a]);
    let c = most(grid, |point| span(point).abs().element_sum())?;
    let base = span(grid[c]);
    let volume = |point: I64Vec3| base.dot(point - grid[a]);
    let d = most(grid, |point| volume(point).abs())?;
    // Rounding alone gives a flat cloud a thickness of a step or two.
    if volume(grid[d]).abs() <= 8 * base.abs().element_sum() {
        return None;
    }
    let (b, c) = if volume(grid[d]) > 0 { (c, b) } else { (b, c) };
    Some([[a, b, c], [b, a, d], [c, b, d], [a, c, d]])
}
