//! Every value is one integer, and its type, known at load time, says how to read it.

use super::CardSet;
use crate::blocks::bits;

/// A number, a truth value, an index, a packed card or play, or a bit set. Only a set needs more
/// than an `i64`.
pub type Value = i128;

/// No number is further from 0. Arithmetic that would go past it overflows.
pub const LARGEST: Value = i64::MAX as Value;

/// `none`.
pub const NONE: Value = -LARGEST - 1;

/// Any value but a set, in the bits that it needs.
#[inline]
pub fn narrow(value: Value) -> i64 {
    value as i64
}

/// The bits that a set has, rising.
#[inline]
pub fn elements(set: Value) -> impl Iterator<Item = usize> {
    bits(set as u128)
}

#[inline]
pub fn has(set: Value, bit: Value) -> bool {
    let bit = narrow(bit) as u64;
    bit < Value::BITS.into() && CardSet::from_value(set).contains(bit as usize)
}

/// Some bits of a card or a play. A play is a card with a player and a move above it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Field {
    shift: u32,
    mask: Value,
}

impl Field {
    pub const WHOLE: Self = Self { shift: 0, mask: -1 };
    /// The card's place in the deck, which is its bit in a set.
    pub const INDEX: Self = Self { shift: 0, mask: 0xff };
    pub const COLOUR: Self = Self { shift: 8, mask: 0xff };
    pub const NUMBER: Self = Self { shift: 16, mask: 0xff };
    pub const CARD: Self = Self { shift: 0, mask: 0xff_ffff };
    pub const PLAYER: Self = Self { shift: 24, mask: 0xff };
    /// In `COLOUR`, for a card that has none.
    pub const COLOURLESS: Value = 0xff;
    pub const MOVE: Self = Self { shift: 32, mask: 0x7fff_ffff };

    #[inline]
    pub fn of(self, value: Value) -> Value {
        // Only `WHOLE` reaches into the upper half, and shifting just the lower one is quicker.
        let (upper, lower) = ((value >> 64) << 64, value as u64);
        (upper | Value::from(lower >> self.shift)) & self.mask
    }

    /// A value with only this field set.
    #[inline]
    pub fn holding(self, part: Value) -> Value {
        (part & self.mask) << self.shift
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Number,
    Truth,
    Player,
    Team,
    Colour,
    Card,
    Play,
    Figure,
    /// One that the rule file declares, by its place there.
    Own(u8),
    Call(Calls),
}

/// Which calls a value may be. Each call has the same value in all of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Calls {
    Any,
    /// Those of one `call` declaration, by its place.
    Of(u8),
    /// The `call` in a `let` that is checked apart from its uses, which fits wherever a call does.
    Unknown,
}

impl Kind {
    /// Whether its values are names, which another such kind may share.
    pub fn is_named(self) -> bool {
        matches!(self, Self::Player | Self::Team | Self::Colour | Self::Own(_))
    }

    /// The kind whose names its values go by: a play goes by its card's.
    pub fn named_as(self) -> Self {
        if self == Self::Play { Self::Card } else { self }
    }

    /// A value's place among the names of its kind.
    #[inline]
    pub fn index_of(self, value: Value) -> usize {
        (if self.named_as() == Self::Card { Field::INDEX.of(value) } else { value }) as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    One(Kind),
    Maybe(Kind),
    Set(Kind),
    /// The literal `none`, which fits every optional type.
    None,
    /// The literal `[]`, which fits every set type.
    Empty,
    Range,
    Plays,
}

impl Type {
    pub const NUMBER: Self = Self::One(Kind::Number);
    pub const TRUTH: Self = Self::One(Kind::Truth);

    /// The kind of a single value, optional or not.
    pub fn kind(self) -> Option<Kind> {
        match self {
            Self::One(kind) | Self::Maybe(kind) => Some(kind),
            _ => None,
        }
    }

    /// A single value of another kind, which is optional if this one is.
    pub fn with_kind(self, kind: Kind) -> Self {
        if self.is_optional() { Self::Maybe(kind) } else { Self::One(kind) }
    }

    pub fn is_optional(self) -> bool {
        matches!(self, Self::Maybe(_) | Self::None)
    }

    /// What `clear` leaves, for the types that have such a value.
    pub fn blank(self) -> Option<Value> {
        match self {
            Self::Set(_) | Self::NUMBER | Self::TRUTH => Some(0),
            Self::Maybe(_) => Some(NONE),
            _ => None,
        }
    }
}
