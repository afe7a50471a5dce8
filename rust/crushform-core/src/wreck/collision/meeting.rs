//! Where one hull meets another that it moves towards.
//!
//! Godot Physics can tell that too, but between two wrecks it takes tens of milliseconds.

use glam::{Affine3A, Vec2, Vec3};

use super::Hull;
use super::convex::Convex;
use crate::frame::Frame;
use crate::imprint::Patch;

/// Pieces that never overlap by this much sideways, in metres, only graze each other.
const GRAZE: f32 = 0.04;
/// Pieces that overlap by more than this, in metres, have met already.
const MET: f32 = 0.06;
/// Corners within this distance of the foremost, in metres, touch too.
const FLAT: f32 = 0.015;
/// Normals that agree to this cosine are on one face.
const ONE_FACE: f32 = 0.9;

/// In the moving hull's frame, before it has moved.
#[derive(Debug)]
pub struct Meeting {
    /// The share of the motion after which they touch. It is negative if they overlap already.
    pub share: f32,
    /// Points into the moving hull.
    pub normal: Vec3,
    pub touches: Vec<Vec3>,
    /// The shapes that meet.
    pub shapes: [usize; 2],
}

impl Hull {
    /// The faces that meet within `motion`, earliest first. `from_other` places the other hull.
    pub fn meetings(&self, motion: Vec3, other: &Self, from_other: Affine3A) -> Vec<Meeting> {
        let mut all = Vec::new();
        for (others_shape, piece) in other.pieces() {
            let (bounds, mut placed) = (piece.bounds.transformed(from_other), None);
            for (shape, own) in self.pieces() {
                let swept = own.bounds.union(own.bounds.shifted(motion));
                if swept.intersection(bounds).size().min_element() > 0.0 {
                    let placed = placed.get_or_insert_with(|| Placed::new(piece, from_other));
                    all.extend(meeting(own, motion, placed, [shape, others_shape]));
                }
            }
        }
        // Crumpled metal catches. If its slopes counted, wrecks would ride up over each other.
        for it in all
            .iter_mut()
            .filter(|it| from_other.y_axis.y > 0.8 && it.normal.y.abs() < 0.7)
        {
            it.normal = it.normal.with_y(0.0).normalize();
        }
        all.sort_by(|a, b| a.share.total_cmp(&b.share));
        let mut faces: Vec<Meeting> = Vec::new();
        for next in all {
            match faces
                .iter_mut()
                .find(|it| it.normal.dot(next.normal) > ONE_FACE)
            {
                Some(face) if (next.share - face.share) * -motion.dot(face.normal) < FLAT => {
                    face.touches.extend(next.touches);
                }
                Some(_) => {}
                None => faces.push(next),
            }
        }
        faces
    }
}

/// A piece of the other hull, in the moving one's frame.
struct Placed<'a> {
    piece: &'a Convex,
    pose: Affine3A,
    corners: Vec<Vec3>,
}

impl<'a> Placed<'a> {
    fn new(piece: &'a Convex, pose: Affine3A) -> Self {
        let corners = piece.corners.iter().map(|it| pose.transform_point3(*it));
        Self {
            piece,
            pose,
            corners: corners.collect(),
        }
    }

    /// The ways along which it may be apart from a piece: those of the faces of both, and those
    /// across the two bodies' axes. That is all of them for two boxes, and near enough for wrecks.
    fn axes(&self, own: &Convex) -> impl Iterator<Item = Vec3> {
        let turned = |axis| self.pose.transform_vector3(axis);
        let across = (0..9).map(move |it| Vec3::AXES[it % 3].cross(turned(Vec3::AXES[it / 3])));
        let across = across
            .filter(|it| it.length_squared() > 0.01)
            .map(Vec3::normalize);
        own.normals()
            .chain(self.piece.normals().map(turned))
            .chain(across)
    }
}

fn meeting(own: &Convex, motion: Vec3, other: &Placed, shapes: [usize; 2]) -> Option<Meeting> {
    let (mut share, mut normal, mut parting) = (f32::MIN, Vec3::ZERO, f32::MAX);
    let mut grazed = Vec::new();
    for axis in other.axes(own) {
        let axis = axis * motion.dot(axis).signum();
        let ([low, high], [start, end]) = (span(&own.corners, axis), span(&other.corners, axis));
        let speed = motion.dot(axis).max(1e-6);
        let (enter, leave) = ((start - high) / speed, (end - low) / speed);
        if enter > share {
            (share, normal) = (enter, -axis);
        }
        parting = parting.min(leave);
        (share <= parting.min(1.0) && parting >= 0.0).then_some(())?;
        grazed.extend(((high + speed - start).min(end - low) < GRAZE).then_some(axis));
    }
    let is_sideways = |axis: &Vec3| axis.dot(normal).abs() < 0.5;
    (share * -motion.dot(normal) > -MET && !grazed.iter().any(is_sideways)).then_some(())?;

    let frame = Frame::new(normal * span(&other.corners, normal)[1], normal);
    let outline = |corners: &[Vec3], shift: Vec3, sign: f32| {
        let near = corners
            .iter()
            .map(|it| *it + shift)
            .filter(|it| frame.depth(*it) * sign < FLAT);
        let columns = near.map(|it| frame.column(it));
        columns.fold(
            Patch {
                min: Vec2::MAX,
                max: Vec2::MIN,
            },
            Patch::including,
        )
    };
    let (ours, theirs) = (
        outline(&own.corners, motion * share, 1.0),
        outline(&other.corners, Vec3::ZERO, -1.0),
    );
    let (a, b) = (ours.min.max(theirs.min), ours.max.min(theirs.max));
    let shared = Patch {
        min: a.min(b),
        max: a.max(b),
    };
    let to_other = other.pose.inverse();
    let is_on = |piece: &Convex, point: Vec3| piece.pull_in(point).distance(point) < MET;
    let touches = shared
        .columns(2)
        .chain([a.midpoint(b)])
        .map(|it| frame.point(it));
    let touches = touches.filter(|it| {
        is_on(own, *it - motion * share) && is_on(other.piece, to_other.transform_point3(*it))
    });
    let touches: Vec<Vec3> = touches.collect();
    (!touches.is_empty()).then_some(Meeting {
        share,
        normal,
        touches,
        shapes,
    })
}

fn span(corners: &[Vec3], axis: Vec3) -> [f32; 2] {
    let along = corners.iter().map(|corner| corner.dot(axis));
    along.fold([f32::MAX, f32::MIN], |[low, high], it| {
        [low.min(it), high.max(it)]
    })
}
