//! A player, by their place at the table.

use super::{Field, NONE, Value};

/// Counted from 0, in the order of the `players` declaration.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Seat(u8);

impl Seat {
    #[inline]
    pub fn new(index: usize) -> Self {
        Self(index as u8)
    }

    /// The player that an expression gave, unless it gave none.
    #[inline]
    pub fn from_value(value: Value) -> Option<Self> {
        (value != NONE).then_some(Self(value as u8))
    }

    #[inline]
    pub fn of_play(play: Value) -> Self {
        Self(Field::PLAYER.of(play) as u8)
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }

    #[inline]
    pub fn value(self) -> Value {
        self.0.into()
    }
}
