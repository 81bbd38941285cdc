//! Every value is 64 bits, and its type, known at load time, says how to read them.

use std::fmt;

/// A number, a truth value, an index, a packed card or play, or a bit set.
pub type Value = i64;

/// `none`. Arithmetic that would give this number overflows instead.
pub const NONE: Value = i64::MIN;

/// Some bits of a card or a play. A play is a card with a player and a move above it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Field {
    shift: u32,
    mask: i64,
}

impl Field {
    pub const WHOLE: Self = Self { shift: 0, mask: -1 };
    /// The card's place in the deck, which is its bit in a set.
    pub const INDEX: Self = Self { shift: 0, mask: 0xff };
    pub const COLOUR: Self = Self { shift: 8, mask: 0xff };
    pub const NUMBER: Self = Self { shift: 16, mask: 0xff };
    pub const CARD: Self = Self { shift: 0, mask: 0xff_ffff };
    pub const PLAYER: Self = Self { shift: 24, mask: 0xff };
    pub const MOVE: Self = Self { shift: 32, mask: 0x7fff_ffff };

    #[inline]
    pub fn of(self, value: Value) -> Value {
        value >> self.shift & self.mask
    }

    /// A value with only this field set.
    #[inline]
    pub fn holding(self, part: Value) -> Value {
        (part & self.mask) << self.shift
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Number,
    Truth,
    Player,
    Colour,
    Card,
    Play,
    Figure,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Number => "number",
            Self::Truth => "truth",
            Self::Player => "player",
            Self::Colour => "colour",
            Self::Card => "card",
            Self::Play => "play",
            Self::Figure => "figure",
        }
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

    pub fn fits_in_a_set(self) -> bool {
        !matches!(self, Self::Truth | Self::Play)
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

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::TRUTH => write!(f, "a truth value"),
            Self::One(kind) => write!(f, "a {}", kind.name()),
            Self::Maybe(kind) => write!(f, "{} or none", Self::One(kind)),
            Self::Set(kind) => write!(f, "a set of {}s", kind.name()),
            Self::None => write!(f, "none"),
            Self::Empty => write!(f, "an empty set"),
            Self::Range => write!(f, "a range"),
            Self::Plays => write!(f, "a list of plays"),
        }
    }
}
