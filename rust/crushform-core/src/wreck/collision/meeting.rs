//! Where one hull meets another that it moves towards, or lies in it.
//!
//! Godot Physics can tell that too, but between two wrecks it takes tens of milliseconds.

use glam::{Affine3A, Vec2, Vec3};

use super::Hull;
use super::convex::Convex;
use crate::Bounds;
use crate::frame::Frame;
use crate::imprint::Patch;

/// Pieces that never overlap by this much sideways, in metres, only graze each other.
const GRAZE: f32 = 0.04;
/// Pieces that overlap by more than this, in metres, have met already.
const MET: f32 = 0.06;
/// Corners within this distance of the foremost, in metres, touch too.
const FLAT: f32 = 0.015;
/// A face is a floor or a roof once its normal is this near the vertical, as a cosine.
const STEEP: f32 = 0.8;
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

#[derive(Clone, Copy, Debug)]
pub struct Overlap {
    pub point: Vec3,
    /// Points into the first hull.
    pub normal: Vec3,
    pub depth: f32,
}

impl Hull {
    /// The faces that meet within `motion`, earliest first. `from_other` places the other hull,
    /// and `up` is against gravity.
    pub fn meetings(
        &self,
        motion: Vec3,
        other: &Self,
        from_other: Affine3A,
        up: Vec3,
    ) -> Vec<Meeting> {
        let mut all = Vec::new();
        self.each_near_pair(motion, other, from_other, |own, placed, shapes| {
            all.extend(meeting(own, motion, placed, shapes));
        });
        all.iter_mut()
            .for_each(|it| it.normal = caught(it.normal, up));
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

    /// Where it lies deepest in another hull, if it does at all.
    pub fn overlap(&self, other: &Self, from_other: Affine3A, up: Vec3) -> Option<Overlap> {
        let away = self.bounds().center() - from_other.transform_point3(other.bounds().center());
        let mut deepest: Option<Overlap> = None;
        self.each_near_pair(Vec3::ZERO, other, from_other, |own, placed, _| {
            let least = deepest.map_or(0.0, |it| it.depth);
            deepest = overlap(own, placed, away, least).or(deepest);
        });
        deepest.map(|it| Overlap {
            normal: caught(it.normal, up),
            ..it
        })
    }

    fn bounds(&self) -> Bounds {
        let boxes = self.pieces().map(|(_, piece)| piece.bounds);
        boxes.reduce(Bounds::union).unwrap_or_default()
    }

    fn each_near_pair(
        &self,
        motion: Vec3,
        other: &Self,
        from_other: Affine3A,
        mut visit: impl FnMut(&Convex, &Placed, [usize; 2]),
    ) {
        let swept = |bounds: Bounds| bounds.union(bounds.shifted(motion));
        let (reach, others_reach) = (swept(self.bounds()), other.bounds().transformed(from_other));
        let is_near =
            |it: &(usize, &Convex)| swept(it.1.bounds).intersection(others_reach).has_volume();
        let near = Vec::from_iter(self.pieces().filter(is_near));
        if near.is_empty() {
            return;
        }
        let turned = |axis: usize| Vec3::from(from_other.matrix3.col(axis));
        let across = (0..9).map(|it| Vec3::AXES[it % 3].cross(turned(it / 3)));
        let across = Vec::from_iter(
            across
                .filter(|it| it.length_squared() > 0.01)
                .map(Vec3::normalize),
        );
        for (others_shape, piece) in other.pieces() {
            let bounds = piece.bounds.transformed(from_other);
            let placed = Placed {
                piece,
                pose: from_other,
                across: &across,
            };
            for &(shape, own) in near
                .iter()
                .take_while(|_| reach.intersection(bounds).has_volume())
            {
                if swept(own.bounds).intersection(bounds).has_volume() {
                    visit(own, &placed, [shape, others_shape]);
                }
            }
        }
    }
}

/// Crumpled metal catches. If its slopes counted, wrecks would ride up over each other.
fn caught(normal: Vec3, up: Vec3) -> Vec3 {
    match normal.dot(up).abs() < STEEP {
        true => normal.reject_from_normalized(up).normalize(),
        false => normal,
    }
}

/// A piece of the other hull, in the moving one's frame.
struct Placed<'a> {
    piece: &'a Convex,
    pose: Affine3A,
    /// The ways across the two bodies' axes.
    across: &'a [Vec3],
}

impl Placed<'_> {
    fn corners(&self) -> Vec<Vec3> {
        let corners = self.piece.corners.iter();
        corners.map(|it| self.pose.transform_point3(*it)).collect()
    }

    #[inline(always)]
    fn span(&self, axis: Vec3) -> [f32; 2] {
        let shift = axis.dot(self.pose.translation.into());
        let [low, high] = self.piece.span(self.pose.matrix3.transpose() * axis);
        [low + shift, high + shift]
    }

    /// The ways along which it may be apart from a piece: those of the faces of both, and those
    /// across the two bodies' axes. That is all of them for two boxes, and near enough for wrecks.
    fn axes(&self, own: &Convex) -> impl Iterator<Item = Vec3> {
        let turned = |axis| self.pose.transform_vector3(axis);
        (self.across.iter().copied())
            .chain(own.normals())
            .chain(self.piece.normals().map(turned))
    }
}

fn meeting(own: &Convex, motion: Vec3, other: &Placed, shapes: [usize; 2]) -> Option<Meeting> {
    let (mut share, mut normal, mut parting) = (f32::MIN, Vec3::ZERO, f32::MAX);
    let mut grazed = Vec::new();
    for axis in other.axes(own) {
        let axis = axis * motion.dot(axis).signum();
        let ([low, high], [start, end]) = (own.span(axis), other.span(axis));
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

    let frame = Frame::new(normal * other.span(normal)[1], normal);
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
        outline(&other.corners(), Vec3::ZERO, -1.0),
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

/// The shortest way out that leads `away` from the other hull. `None` unless it is over `least`.
fn overlap(own: &Convex, other: &Placed, away: Vec3, least: f32) -> Option<Overlap> {
    let (mut depth, mut normal) = (f32::MAX, Vec3::ZERO);
    for axis in other.axes(own) {
        let axis = axis * away.dot(axis).signum();
        let ([low, high], [start, end]) = (own.span(axis), other.span(axis));
        (end - low > least && high > start).then_some(())?;
        if end - low < depth {
            (depth, normal) = (end - low, axis);
        }
    }
    let shared = own
        .bounds
        .intersection(Bounds::around(&other.corners(), Affine3A::IDENTITY)?);
    let level = own.span(normal)[0] + GRAZE;
    let deepest = own.corners.iter().filter(|it| it.dot(normal) <= level);
    Some(Overlap {
        point: shared.closest_point(deepest.clone().sum::<Vec3>() / deepest.count() as f32),
        normal,
        depth,
    })
}
