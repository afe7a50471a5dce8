//! Cuts a surface into the pieces that hang together.

use glam::Vec3;

use crate::Bounds;
use crate::subdivide::Triangles;

/// Corners within this share of the surface's size are one.
const WELD: f32 = 1e-5;

/// The connected pieces of one surface, in the mesh's own space.
#[derive(Debug, Default)]
pub struct Shells {
    /// The box and the area of each, in the order of their first vertices.
    pub(super) all: Vec<(Bounds, f32)>,
    /// For each vertex, the place of its shell. Empty if there is only one.
    of_vertex: Vec<u32>,
}

impl Shells {
    pub fn of(triangles: &Triangles) -> Self {
        let positions = &triangles.positions;
        let mut sets = Sets((0..positions.len() as u32).collect());
        weld(positions, &mut sets);
        let is_whole = |face: &&[u32]| face.iter().all(|&at| (at as usize) < positions.len());
        let faces = || triangles.indices.chunks_exact(3).filter(is_whole);
        for face in faces() {
            sets.join(face[0], face[1]);
            sets.join(face[0], face[2]);
        }
        let mut shells = Self::default();
        for (vertex, &position) in (0..).zip(positions) {
            let (leader, point) = (sets.leader(vertex), Bounds::centered(position, Vec3::ZERO));
            let shell = if leader == vertex {
                shells.all.push((point, 0.0));
                shells.all.len() as u32 - 1
            } else {
                shells.of_vertex[leader as usize]
            };
            shells.of_vertex.push(shell);
            let bounds = &mut shells.all[shell as usize].0;
            *bounds = bounds.union(point);
        }
        for face in faces() {
            let [a, b, c] = [0, 1, 2].map(|corner| positions[face[corner] as usize]);
            let shell = shells.shell_of(face[0] as usize);
            shells.all[shell].1 += (b - a).cross(c - a).length() / 2.0;
        }
        if shells.all.len() == 1 {
            shells.of_vertex = Vec::new();
        }
        shells
    }

    pub(super) fn shell_of(&self, vertex: usize) -> usize {
        self.of_vertex.get(vertex).map_or(0, |&it| it as usize)
    }
}

/// Joins the vertices that a seam or a sharp edge has doubled.
fn weld(positions: &[Vec3], sets: &mut Sets) {
    let finite = || positions.iter().copied().filter(|it| it.is_finite());
    let low = finite().fold(Vec3::MAX, Vec3::min);
    let step = (finite().fold(Vec3::MIN, Vec3::max) - low).max_element() * WELD;
    let key = |position: Vec3| {
        let cell = ((position - low) / step).round().as_u64vec3() & 0x1f_ffff;
        cell.x << 42 | cell.y << 21 | cell.z
    };
    let mut keys: Vec<(u64, u32)> = positions.iter().map(|it| key(*it)).zip(0..).collect();
    keys.sort_unstable();
    for pair in keys.windows(2).filter(|pair| pair[0].0 == pair[1].0) {
        sets.join(pair[0].1, pair[1].1);
    }
}

/// Sets of numbers. Each is led by its lowest.
struct Sets(Vec<u32>);

impl Sets {
    fn leader(&mut self, mut member: u32) -> u32 {
        while self.0[member as usize] != member {
            self.0[member as usize] = self.0[self.0[member as usize] as usize];
            member = self.0[member as usize];
        }
        member
    }

    fn join(&mut self, a: u32, b: u32) {
        let (a, b) = (self.leader(a), self.leader(b));
        self.0[a.max(b) as usize] = a.min(b);
    }
}
