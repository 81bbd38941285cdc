//! Some cards of a deck.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use super::Value;
use crate::blocks::{bits, low_bits};
use crate::limits;

/// A set of places in the deck. Where the deck has copies, `copies.rs` says which places those take,
/// and `Vocabulary::joined` and `Vocabulary::without` count them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct CardSet(u128);

impl CardSet {
    pub const EMPTY: Self = Self(0);

    #[inline]
    pub fn only(place: usize) -> Self {
        // A look-up takes fewer steps than a shift of 128 bits.
        static SINGLES: [u128; limits::CARDS] = {
            let (mut singles, mut place) = ([0; limits::CARDS], 0);
            while place < limits::CARDS {
                singles[place] = 1 << place;
                place += 1;
            }
            singles
        };
        Self(SINGLES[place % limits::CARDS])
    }

    /// The whole of a deck that has so many cards.
    pub fn first(count: usize) -> Self {
        Self(low_bits(count))
    }

    /// The set that a register or an expression holds.
    #[inline]
    pub fn from_value(value: Value) -> Self {
        Self(value as u128)
    }

    #[inline]
    pub fn value(self) -> Value {
        self.0 as Value
    }

    #[inline]
    pub fn contains(self, place: usize) -> bool {
        let half = if place < 64 { self.0 as u64 } else { (self.0 >> 64) as u64 };
        half >> (place % 64) & 1 == 1
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub fn len(self) -> usize {
        let (lower, upper) = (self.0 as u64, (self.0 >> 64) as u64);
        (lower.count_ones() + if upper == 0 { 0 } else { ones_in_a_wide_deck(upper) }) as usize
    }

    /// Rising.
    #[inline]
    pub fn places(self) -> impl Iterator<Item = usize> {
        bits(self.0)
    }

    #[inline]
    pub fn filter(self, mut keeps: impl FnMut(usize) -> bool) -> Self {
        self.places().filter(|&place| keeps(place)).collect()
    }
}

/// Kept out of line, so that a deck of up to 64 cards does not pay for it.
#[cold]
#[inline(never)]
fn ones_in_a_wide_deck(upper: u64) -> u32 {
    upper.count_ones()
}

impl FromIterator<usize> for CardSet {
    #[inline]
    fn from_iter<I: IntoIterator<Item = usize>>(places: I) -> Self {
        places.into_iter().fold(Self::EMPTY, |set, place| set | Self::only(place))
    }
}

impl BitAnd for CardSet {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for CardSet {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for CardSet {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl Sub for CardSet {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
