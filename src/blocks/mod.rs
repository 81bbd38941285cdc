//! The geometry of the well. A line is a bit mask, with column 0 in the lowest bit.

mod shape;
mod stack;

pub use shape::Shape;
pub use stack::Stack;

/// The set bits of a mask, lowest first.
#[inline]
pub fn bits(mask: impl Into<u128>) -> impl Iterator<Item = usize> {
    // Most masks have no upper half, and then cost no more than 64 bits do.
    let mask = mask.into();
    let (mut lower, mut upper, mut offset) = (mask as u64, (mask >> 64) as u64, 0);
    std::iter::from_fn(move || {
        if lower == 0 {
            (lower, offset) = (std::mem::take(&mut upper), 64);
        }
        let lowest = (lower != 0).then(|| offset + lower.trailing_zeros() as usize);
        lower &= lower.wrapping_sub(1);
        lowest
    })
}

/// A mask with its lowest `count` bits set.
pub fn low_bits(count: usize) -> u128 {
    !u128::MAX.unbounded_shl(count as u32)
}
