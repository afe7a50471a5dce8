//! Cuts triangles into rows that run along their longest edge, so that a sliver is a single row
//! and costs vertices in proportion to its length.

use std::collections::HashMap;

use glam::{Mat3, Vec3};

use super::surface::{Blend, Subdivision, Triangles};

/// A vertex, and its weights on the corners of the triangle being cut.
#[derive(Clone, Copy)]
struct Point {
    index: u32,
    weights: Vec3,
}

/// The triangle being cut. Its longest edge runs from corner 0 to corner 1.
struct Face {
    corners: [u32; 3],
    /// Turns a difference of weights into a vector in the body's frame.
    span: Mat3,
}

impl Face {
    fn distance(&self, from: Point, to: Point) -> f32 {
        (self.span * (to.weights - from.weights)).length()
    }
}

pub struct Cutter<'a> {
    surface: &'a Triangles,
    to_body: Mat3,
    max_edge: f32,
    /// How many more vertices may be added. Each method gives `None` when they run out.
    budget: &'a mut usize,
    /// The first new vertex of each edge cut so far.
    edges: HashMap<(u32, u32), u32>,
    result: Subdivision,
}

impl<'a> Cutter<'a> {
    pub fn cut(
        surface: &'a Triangles,
        to_body: Mat3,
        max_edge: f32,
        budget: &'a mut usize,
    ) -> Option<Subdivision> {
        let mut cutter = Self {
            surface,
            to_body,
            max_edge,
            budget,
            edges: HashMap::new(),
            result: Subdivision::default(),
        };
        for corners in surface.indices.chunks_exact(3) {
            if let Some(positions) = surface.corners(corners) {
                cutter.cut_triangle([corners[0], corners[1], corners[2]], positions)?;
            }
        }
        Some(cutter.result)
    }

    fn cut_triangle(&mut self, mut corners: [u32; 3], mut positions: [Vec3; 3]) -> Option<()> {
        let lengths = [0, 1, 2].map(|from| self.length(positions[from], positions[(from + 1) % 3]));
        let longest = (0..3).max_by(|&a, &b| lengths[a].total_cmp(&lengths[b]))?;
        if self.pieces(lengths[longest]) == 1 || !lengths.iter().all(|length| length.is_finite()) {
            self.result.indices.extend(corners);
            return Some(());
        }
        corners.rotate_left(longest);
        positions.rotate_left(longest);
        let [_, base, side] = positions.map(|position| self.to_body * (position - positions[0]));
        let face = Face {
            corners,
            span: Mat3::from_cols(Vec3::ZERO, base, side),
        };

        let mut lower = self.edge(&face, 0, 1)?;
        let (left, right) = (self.edge(&face, 0, 2)?, self.edge(&face, 1, 2)?);
        let height = base.normalize_or_zero().cross(side).length();
        let rows = self.pieces(height).min(left.len() - 1).min(right.len() - 1);
        for row in 1..=rows {
            let stretch = |side: &[Point]| {
                let level = |row: usize| (row * (side.len() - 1) + rows / 2) / rows;
                side[level(row - 1) + 1..=level(row)].to_vec()
            };
            let (mut upper, mut down) = (stretch(&left), stretch(&right));
            let next = if row < rows {
                self.row(&face, *upper.last()?, *down.last()?)?
            } else {
                vec![down[down.len() - 1]]
            };
            upper.pop();
            down.pop();
            upper.extend(next.iter().chain(down.iter().rev()));
            self.join(&face, &lower, &upper);
            lower = next;
        }
        Some(())
    }

    fn length(&self, from: Vec3, to: Vec3) -> f32 {
        (self.to_body * (to - from)).length()
    }

    fn pieces(&self, length: f32) -> usize {
        ((length / self.max_edge).ceil() as usize).max(1)
    }

    /// The points along an edge of the face, with both its ends.
    fn edge(&mut self, face: &Face, from: usize, to: usize) -> Option<Vec<Point>> {
        let position = |corner: usize| self.surface.positions[face.corners[corner] as usize];
        // Always blend from the same end, so that every copy of the edge rounds alike.
        if position(to).to_array() < position(from).to_array() {
            let mut points = self.edge(face, to, from)?;
            points.reverse();
            return Some(points);
        }
        let pieces = self.pieces(self.length(position(from), position(to)));
        let (start, end) = (face.corners[from], face.corners[to]);
        let share = |piece: usize| piece as f32 / pieces as f32;
        let first = match self.edges.get(&(start, end)) {
            Some(&first) => first,
            None => {
                let first = self.add((1..pieces).map(|piece| Blend {
                    corners: [start, end, start],
                    weights: [1.0 - share(piece), share(piece), 0.0],
                }))?;
                self.edges.insert((start, end), first);
                first
            }
        };
        let end_point = |corner: usize| Point {
            index: face.corners[corner],
            weights: Vec3::AXES[corner],
        };
        Some(line(end_point(from), end_point(to), pieces, first))
    }

    /// The points across the face between two on its edges. There is always one in between.
    fn row(&mut self, face: &Face, from: Point, to: Point) -> Option<Vec<Point>> {
        let pieces = self.pieces(face.distance(from, to)).max(2);
        let first = self.add((1..pieces).map(|piece| {
            Blend {
                corners: face.corners,
                weights: from
                    .weights
                    .lerp(to.weights, piece as f32 / pieces as f32)
                    .to_array(),
            }
        }))?;
        Some(line(from, to, pieces, first))
    }

    /// Adds vertices, and gives the number of the first.
    fn add(&mut self, blends: impl ExactSizeIterator<Item = Blend>) -> Option<u32> {
        *self.budget = self.budget.checked_sub(blends.len())?;
        let first = self.surface.positions.len() + self.result.blends.len();
        self.result.blends.extend(blends);
        u32::try_from(first).ok()
    }

    /// Fills the convex strip between a row and the points that arch over it from end to end.
    fn join(&mut self, face: &Face, lower: &[Point], upper: &[Point]) {
        let mut emit =
            |points: [Point; 3]| self.result.indices.extend(points.map(|point| point.index));
        // The row's ends lie in line with the arch's first and last points: each gets one triangle.
        emit([lower[0], lower[1], upper[0]]);
        let (last_low, last_up) = (lower.len() - 2, upper.len() - 1);
        let (mut low, mut up) = (1, 0);
        while low < last_low || up < last_up {
            let takes_lower = up == last_up
                || low < last_low
                    && face.distance(lower[low + 1], upper[up])
                        < face.distance(lower[low], upper[up + 1]);
            if takes_lower {
                emit([lower[low], lower[low + 1], upper[up]]);
                low += 1;
            } else {
                emit([lower[low], upper[up + 1], upper[up]]);
                up += 1;
            }
        }
        emit([lower[low], lower[low + 1], upper[up]]);
    }
}

/// Evenly spaced points from one to another; those in between are numbered from `first`.
fn line(from: Point, to: Point, pieces: usize, first: u32) -> Vec<Point> {
    let between = (1..pieces).zip(first..).map(|(piece, index)| Point {
        index,
        weights: from.weights.lerp(to.weights, piece as f32 / pieces as f32),
    });
    std::iter::once(from).chain(between).chain([to]).collect()
}
