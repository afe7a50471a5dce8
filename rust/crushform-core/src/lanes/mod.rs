//! Eight numbers at once. Only operations that IEEE 754 defines exactly are used, and none is
//! given a NaN, so every CPU gives the same bits.

#[cfg(feature = "no-vectors")]
mod plain;

use std::ops::{Add, Mul, Sub};

use glam::Vec3;
#[cfg(feature = "no-vectors")]
pub(crate) use plain::Lanes;
#[cfg(not(feature = "no-vectors"))]
pub(crate) use wide::f32x8 as Lanes;

pub(crate) const WIDTH: usize = 8;

/// Adding this leaves no bits for a fraction.
const ROUNDER: f32 = 12_582_912.0;
/// [`round`] is exact below this.
pub(crate) const LARGEST_WHOLE: f32 = 4_000_000.0;

#[inline(always)]
pub(crate) fn splat(value: f32) -> Lanes {
    Lanes::splat(value)
}

#[inline(always)]
pub(crate) fn each(value: impl FnMut(usize) -> f32) -> Lanes {
    Lanes::from_array(std::array::from_fn(value))
}

#[inline(always)]
pub(crate) fn load(values: &[f32], first: usize) -> Lanes {
    let mut lanes = [0.0; WIDTH];
    lanes.copy_from_slice(&values[first..first + WIDTH]);
    Lanes::from_array(lanes)
}

/// The nearest whole number, and never −0.
#[inline(always)]
pub(crate) fn round(value: Lanes) -> Lanes {
    value + ROUNDER - ROUNDER
}

/// As `as i16` in each lane, for numbers that fit in 32 bits.
#[inline(always)]
pub(crate) fn to_i16(values: Lanes) -> [i16; WIDTH] {
    #[cfg(feature = "no-vectors")]
    return values.to_array().map(|value| value as i16);
    #[cfg(not(feature = "no-vectors"))]
    wide::i16x8::from_i32x8_saturate(values.fast_trunc_int()).to_array()
}

#[inline(always)]
pub(crate) fn clamp(value: Lanes, low: f32, high: f32) -> Lanes {
    value.fast_max(splat(low)).fast_min(splat(high))
}

/// Whether any of the eight is not 0.
#[inline(always)]
pub(crate) fn any(values: Lanes) -> bool {
    values.simd_ne(splat(0.0)).to_bitmask() != 0
}

/// The greatest of the eight.
#[inline(always)]
pub(crate) fn greatest(values: Lanes) -> f32 {
    let larger = |a: f32, b: f32| if a > b { a } else { b };
    let [a, b, c, d, e, f, g, h] = values.to_array();
    larger(
        larger(larger(a, e), larger(c, g)),
        larger(larger(b, f), larger(d, h)),
    )
}

/// The greatest product of any of the points with a direction.
#[inline(always)]
pub(crate) fn furthest(points: &[Lanes3], direction: Vec3) -> f32 {
    let along = points.iter().map(|points| points.toward(direction));
    greatest(along.fold(splat(f32::MIN), Lanes::fast_max))
}

/// Straight from 0 at `from` to 1 at `to`.
#[inline(always)]
pub(crate) fn ramp(value: Lanes, from: f32, to: f32) -> Lanes {
    clamp((value - from) * (1.0 / (to - from)), 0.0, 1.0)
}

/// Eight vectors.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lanes3 {
    pub x: Lanes,
    pub y: Lanes,
    pub z: Lanes,
}

impl Lanes3 {
    #[inline(always)]
    pub fn by_axis(mut value: impl FnMut(usize) -> Lanes) -> Self {
        Self {
            x: value(0),
            y: value(1),
            z: value(2),
        }
    }

    #[inline(always)]
    pub fn splat(value: Vec3) -> Self {
        Self::by_axis(|axis| splat(value[axis]))
    }

    #[inline(always)]
    pub fn each(value: impl FnMut(usize) -> Vec3) -> Self {
        let values: [Vec3; WIDTH] = std::array::from_fn(value);
        Self::by_axis(|axis| each(|lane| values[lane][axis]))
    }

    /// One to eight points. The last fills the lanes that are left.
    #[inline(always)]
    pub fn padded(points: &[Vec3]) -> Self {
        Self::each(|lane| points[lane.min(points.len() - 1)])
    }

    pub fn batches(points: &[Vec3]) -> Vec<Self> {
        points.chunks(WIDTH).map(Self::padded).collect()
    }

    #[inline(always)]
    pub fn lane(&self, lane: usize) -> Vec3 {
        Vec3::new(
            self.x.to_array()[lane],
            self.y.to_array()[lane],
            self.z.to_array()[lane],
        )
    }

    #[inline(always)]
    pub fn to_array(self) -> [Vec3; WIDTH] {
        let [x, y, z] = [self.x.to_array(), self.y.to_array(), self.z.to_array()];
        std::array::from_fn(|lane| Vec3::new(x[lane], y[lane], z[lane]))
    }

    /// One direction at eight lengths.
    #[inline(always)]
    pub fn along(direction: Vec3, length: Lanes) -> Self {
        Self::by_axis(|axis| length * direction[axis])
    }

    /// `yes` in the lanes where a comparison held.
    #[inline(always)]
    pub fn select(held: Lanes, yes: Self, no: Self) -> Self {
        Self::by_axis(|axis| held.select(yes.axis(axis), no.axis(axis)))
    }

    #[inline(always)]
    pub fn axis(&self, axis: usize) -> Lanes {
        [self.x, self.y, self.z][axis]
    }

    #[inline(always)]
    pub fn map(self, change: impl Fn(Lanes) -> Lanes) -> Self {
        Self::by_axis(|axis| change(self.axis(axis)))
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> Lanes {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    #[inline(always)]
    pub fn toward(self, direction: Vec3) -> Lanes {
        self.dot(Self::splat(direction))
    }

    #[inline(always)]
    pub fn cross(self, other: Self) -> Self {
        Self {
            x: self.y * other.z - self.z * other.y,
            y: self.z * other.x - self.x * other.z,
            z: self.x * other.y - self.y * other.x,
        }
    }

    #[inline(always)]
    pub fn length(self) -> Lanes {
        self.dot(self).sqrt()
    }

    /// Shortened to `most`, where it is longer.
    #[inline(always)]
    pub fn at_most(self, most: Lanes) -> Self {
        self * (most / self.length().fast_max(splat(1e-9))).fast_min(splat(1.0))
    }

    /// Without its part along a unit direction.
    #[inline(always)]
    pub fn across(self, direction: Vec3) -> Self {
        self - Self::along(direction, self.toward(direction))
    }

    /// A bit for each lane in which the two differ.
    #[inline(always)]
    pub fn differs(self, other: Self) -> u8 {
        (self.x.simd_ne(other.x) | self.y.simd_ne(other.y) | self.z.simd_ne(other.z)).to_bitmask()
            as u8
    }
}

macro_rules! operator {
    ($trait:ident, $name:ident, $other:ty, |$value:ident, $axis:ident| $part:expr) => {
        impl $trait<$other> for Lanes3 {
            type Output = Self;
            #[inline(always)]
            fn $name(self, $value: $other) -> Self {
                Self::by_axis(|$axis| self.axis($axis).$name($part))
            }
        }
    };
}

operator!(Add, add, Lanes3, |other, axis| other.axis(axis));
operator!(Sub, sub, Lanes3, |other, axis| other.axis(axis));
operator!(Add, add, Vec3, |other, axis| other[axis]);
operator!(Sub, sub, Vec3, |other, axis| other[axis]);
operator!(Mul, mul, Vec3, |other, axis| other[axis]);
operator!(Mul, mul, Lanes, |other, axis| other);
operator!(Mul, mul, f32, |other, axis| other);
