//! Irregularity that is fixed to the body, and the same on every machine.

use glam::Vec3;

use crate::lanes::{Lanes3, clamp, round};

/// Four zigzags, in cycles a unit. They follow none of the body's axes, and share no period.
const WAVES: [Vec3; 4] = [
    Vec3::new(0.371, 0.113, -0.137),
    Vec3::new(-0.107, 0.409, 0.163),
    Vec3::new(0.149, -0.089, 0.397),
    Vec3::new(-0.241, -0.211, 0.131),
];
/// How far, in cycles, each zigzag shifts the next. Without it their creases would be parallel.
const BENDING: f32 = 0.55;

/// Three independent values from about −1 to 1, which turn about once a unit. The kinks at the
/// turns suit sheet metal better than smooth noise does.
#[inline(always)]
pub(crate) fn kinked(at: Lanes3) -> Lanes3 {
    let zigzag = |phase| {
        let from_whole: crate::lanes::Lanes = phase - round(phase);
        from_whole.abs() - 0.25
    };
    let a = zigzag(at.toward(WAVES[0]));
    let b = zigzag(at.toward(WAVES[1]) + a * BENDING);
    let c = zigzag(at.toward(WAVES[2]) - a * BENDING);
    let d = zigzag(at.toward(WAVES[3]) + b * BENDING);
    Lanes3 {
        x: (a + b) - (c + d),
        y: (a - b) + (c - d),
        z: (a - b) - (c - d),
    }
}

/// As [`kinked`], but its own mirror image in X and in Z. `offset` shifts the pattern.
#[inline(always)]
pub(super) fn mirrored(at: Lanes3, offset: f32) -> Lanes3 {
    let (x, z) = (at.x.abs(), at.z.abs());
    let noise = kinked(Lanes3 { x, z, ..at } + Vec3::splat(offset));
    Lanes3 {
        x: noise.x * clamp(at.x * 2.0, -1.0, 1.0),
        z: noise.z * clamp(at.z * 2.0, -1.0, 1.0),
        ..noise
    }
}
