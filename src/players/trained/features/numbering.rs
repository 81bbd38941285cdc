//! Numbers the features. Each is a plain yes, such as "two unseen cards would beat this one".

use crate::eval::{NONE, Value};

/// The place of a feature among all that a rule set has.
pub type Feature = u32;

pub struct Numbering {
    pub count: usize,
}

/// A feature for each combination of `N` small numbers.
#[derive(Clone, Copy)]
pub struct Family<const N: usize> {
    first: usize,
    sizes: [usize; N],
}

impl Numbering {
    pub fn family<const N: usize>(&mut self, sizes: [usize; N]) -> Family<N> {
        let sizes = sizes.map(|size| size.max(1));
        let family = Family { first: self.count, sizes };
        self.count += sizes.iter().product::<usize>();
        family
    }
}

impl<const N: usize> Family<N> {
    /// A number that is too large counts as the largest, as in "five or more".
    #[inline(always)]
    pub fn at(&self, numbers: [usize; N]) -> Feature {
        let mut place = 0;
        for (size, number) in self.sizes.into_iter().zip(numbers) {
            place = place * size + number.min(size - 1);
        }
        (self.first + place) as Feature
    }
}

/// How many values [`bucket`] has.
pub const BUCKETS: usize = 2 * MAGNITUDES;
const MAGNITUDES: usize = 48;

/// Tells the numbers up to 16 apart, and larger ones to about a fifth of their size.
#[inline]
pub fn bucket(number: Value) -> usize {
    if number == NONE {
        return MAGNITUDES;
    }
    let size = number.unsigned_abs();
    let magnitude = match size.checked_ilog2() {
        Some(power @ 4..) => 4 * power as usize + (size >> (power - 2) & 3) as usize,
        _ => size as usize,
    };
    magnitude.min(MAGNITUDES - 1) + if number < 0 { MAGNITUDES } else { 0 }
}
