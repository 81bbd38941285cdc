//! Moves, as the library's users hold them.
//!
//! The table knows a card only by its place in the deck. Here it also has the deck's fingerprint,
//! so that it cannot be taken for the card at that place in another deck. So have calls and figures.

use crate::eval::Vocabulary;
use crate::table;

/// A card of one deck. [`Rules::card`](crate::Rules::card) finds one by name.
///
/// It can be played under any rules that have the same deck.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Card {
    place: u8,
    deck: u64,
}

/// A call, with its values. [`Rules::call`](crate::Rules::call) finds one by its text.
///
/// It can be made under any rules that have the same calls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Call {
    place: u16,
    calls: u64,
}

/// A figure. [`Rules::figure`](crate::Rules::figure) finds one by name.
///
/// It can be dropped under any rules that have the same figures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Figure {
    place: u8,
    figures: u64,
}

/// One move, legal or not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Move {
    /// The player whose turn it is lays a card.
    Play(Card),
    /// A figure falls down the well.
    Drop {
        /// The figure that falls.
        figure: Figure,
        /// The column of the turned figure's leftmost block, from 0.
        position: i64,
        /// Counter-clockwise quarter turns.
        rotation: i64,
    },
    /// The player whose turn it is makes a call, such as a bid.
    Call(Call),
}

impl Card {
    pub(super) fn new(place: usize, vocabulary: &Vocabulary) -> Self {
        Self { place: place as u8, deck: vocabulary.fingerprints().deck }
    }

    #[inline]
    pub(super) fn place_in(self, vocabulary: &Vocabulary) -> Option<u8> {
        (self.deck == vocabulary.fingerprints().deck).then_some(self.place)
    }
}

impl Call {
    pub(super) fn new(place: usize, vocabulary: &Vocabulary) -> Self {
        Self { place: place as u16, calls: vocabulary.fingerprints().calls }
    }

    #[inline]
    fn place_in(self, vocabulary: &Vocabulary) -> Option<u16> {
        (self.calls == vocabulary.fingerprints().calls).then_some(self.place)
    }
}

impl Figure {
    pub(super) fn new(place: usize, vocabulary: &Vocabulary) -> Self {
        Self { place: place as u8, figures: vocabulary.fingerprints().figures }
    }

    #[inline]
    pub(super) fn place_in(self, vocabulary: &Vocabulary) -> Option<u8> {
        (self.figures == vocabulary.fingerprints().figures).then_some(self.place)
    }
}

impl Move {
    pub(super) fn from_table(made: table::Move, vocabulary: &Vocabulary) -> Self {
        match made {
            table::Move::Play(card) => Self::Play(Card::new(card.0.into(), vocabulary)),
            table::Move::Call(call) => Self::Call(Call::new(call.0.into(), vocabulary)),
            table::Move::Drop { figure, position, rotation } => {
                Self::Drop { figure: Figure::new(figure.0.into(), vocabulary), position, rotation }
            }
        }
    }

    /// Nothing, if it is from another game.
    #[inline]
    pub(super) fn at_table(self, vocabulary: &Vocabulary) -> Option<table::Move> {
        Some(match self {
            Self::Play(card) => table::Move::Play(table::Card(card.place_in(vocabulary)?)),
            Self::Call(call) => table::Move::Call(table::Call(call.place_in(vocabulary)?)),
            Self::Drop { figure, position, rotation } => {
                let figure = table::Figure(figure.place_in(vocabulary)?);
                table::Move::Drop { figure, position, rotation }
            }
        })
    }
}
