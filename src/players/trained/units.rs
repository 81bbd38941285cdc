//! One number for each unit of the hidden layer.
//!
//! Nothing here branches, so the compiler works on several units at once. That changes no order of
//! a sum, and so no bit of it.

use std::ops::{Add, AddAssign, Mul};

pub const UNITS: usize = 32;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Units(pub [f32; UNITS]);

impl Units {
    pub const ZERO: Self = Self([0.0; UNITS]);

    #[inline(always)]
    pub fn zip(mut self, other: &Self, combine: impl Fn(f32, f32) -> f32) -> Self {
        for unit in 0..UNITS {
            self.0[unit] = combine(self.0[unit], other.0[unit]);
        }
        self
    }

    #[inline(always)]
    pub fn map(self, change: impl Fn(f32) -> f32) -> Self {
        self.zip(&Self::ZERO, |own, _| change(own))
    }

    /// In four sums side by side.
    #[inline(always)]
    pub fn dot(self, other: &Self) -> f32 {
        let mut sums = [0.0; 4];
        for products in self.zip(other, |a, b| a * b).0.as_chunks::<4>().0 {
            for (sum, product) in sums.iter_mut().zip(products) {
                *sum += product;
            }
        }
        (sums[0] + sums[2]) + (sums[1] + sums[3])
    }
}

impl Add<&Self> for Units {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: &Self) -> Self {
        self.zip(other, |a, b| a + b)
    }
}

impl AddAssign<&Self> for Units {
    #[inline(always)]
    fn add_assign(&mut self, other: &Self) {
        for unit in 0..UNITS {
            self.0[unit] += other.0[unit];
        }
    }
}

impl Mul<f32> for Units {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: f32) -> Self {
        self.map(|own| own * factor)
    }
}
