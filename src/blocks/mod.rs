//! The geometry of the well. A line is a bit mask, with column 0 in the lowest bit.

mod shape;
mod stack;

pub use shape::Shape;
pub use stack::Stack;

/// The set bits of a mask, lowest first.
pub fn bits(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        lowest
    })
}

/// A mask with its lowest `count` bits set.
pub fn low_bits(count: usize) -> u64 {
    u64::MAX.checked_shr(64 - count as u32).unwrap_or(0)
}
