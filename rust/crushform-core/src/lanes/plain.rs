//! The part of `wide::f32x8` that is in use, one lane at a time.

use std::hint::black_box;
use std::ops::{Add, AddAssign, BitAnd, BitOr, Div, Mul, MulAssign, Sub};

const WIDTH: usize = 8;

/// A comparison gives 1 where it holds, and 0 elsewhere.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lanes([f32; WIDTH]);

impl Lanes {
    /// `black_box` keeps the compiler from vectorising it after all.
    fn zip(self, other: Self, join: impl Fn(f32, f32) -> f32) -> Self {
        Self(std::array::from_fn(|lane| {
            black_box(join(self.0[lane], other.0[lane]))
        }))
    }

    pub fn splat(value: f32) -> Self {
        Self([value; WIDTH])
    }

    pub fn from_array(values: [f32; WIDTH]) -> Self {
        Self(values)
    }

    pub fn to_array(self) -> [f32; WIDTH] {
        self.0
    }

    pub fn abs(self) -> Self {
        self.zip(self, |value, _| value.abs())
    }

    pub fn copysign(self, sign: Self) -> Self {
        self.zip(sign, f32::copysign)
    }

    pub fn sqrt(self) -> Self {
        self.zip(self, |value, _| value.sqrt())
    }

    pub fn fast_min(self, other: Self) -> Self {
        self.zip(other, f32::min)
    }

    pub fn fast_max(self, other: Self) -> Self {
        self.zip(other, f32::max)
    }

    pub fn simd_lt(self, other: Self) -> Self {
        self.zip(other, |a, b| (a < b).into())
    }

    pub fn simd_ne(self, other: Self) -> Self {
        self.zip(other, |a, b| (a != b).into())
    }

    pub fn select(self, yes: Self, no: Self) -> Self {
        Self(std::array::from_fn(|lane| {
            if self.0[lane] > 0.0 {
                yes.0[lane]
            } else {
                no.0[lane]
            }
        }))
    }

    pub fn to_bitmask(self) -> u32 {
        (0..WIDTH)
            .map(|lane| u32::from(self.0[lane] > 0.0) << lane)
            .sum()
    }
}

macro_rules! operator {
    ($trait:ident, $name:ident, $join:expr) => {
        impl $trait for Lanes {
            type Output = Self;
            fn $name(self, other: Self) -> Self {
                self.zip(other, $join)
            }
        }
        impl $trait<f32> for Lanes {
            type Output = Self;
            fn $name(self, other: f32) -> Self {
                self.zip(Self::splat(other), $join)
            }
        }
        impl $trait<Lanes> for f32 {
            type Output = Lanes;
            fn $name(self, other: Lanes) -> Lanes {
                Lanes::splat(self).zip(other, $join)
            }
        }
    };
}

impl AddAssign for Lanes {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl MulAssign for Lanes {
    fn mul_assign(&mut self, other: Self) {
        *self = *self * other;
    }
}

operator!(Add, add, f32::add);
operator!(Sub, sub, f32::sub);
operator!(Mul, mul, f32::mul);
operator!(Div, div, f32::div);
operator!(BitAnd, bitand, f32::min);
operator!(BitOr, bitor, f32::max);
