//! Where each part of a record stands in its text.

use hashbrown::HashMap;

use crate::source::Span;

/// A part of a record. Everything is counted from 0, in the order written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Place {
    Whole,
    Rules,
    Players,
    Move(usize),
    Call(usize),
    /// The opening bracket of the calls.
    CallsStart,
    Round(usize),
    /// The brackets around the moves or the rounds.
    ListStart,
    ListEnd,
    Given,
    GivenName(usize),
    GivenValue(usize),
    /// An entry inside a given value that is a map.
    GivenFor(usize, usize),
    Hands,
    HandOwner(usize),
    HandCard(usize, usize),
    Piles,
    PileName(usize),
    PileCard(usize, usize),
    Stack,
    StackRow(usize),
    Expected(usize),
    Winners,
    Winner(usize),
    Scores,
    Score(usize),
    OnlyScore,
    Lines,
}

#[derive(Debug, Default)]
pub struct Places {
    /// The kinds that a log may have millions of.
    lists: [Vec<Span>; 5],
    others: HashMap<Place, Span>,
}

impl Place {
    fn in_list(self) -> Option<(usize, usize)> {
        match self {
            Self::Move(index) => Some((0, index)),
            Self::Round(index) => Some((1, index)),
            Self::Expected(index) => Some((2, index)),
            Self::Call(index) => Some((4, index)),
            Self::Winner(index) => Some((3, index)),
            _ => None,
        }
    }
}

impl Places {
    pub fn set(&mut self, place: Place, span: Span) {
        match place.in_list() {
            Some((list, index)) => self.lists[list].resize(index + 1, span),
            None => drop(self.others.insert(place, span)),
        }
    }

    /// A part that is not written anywhere stands for the record as a whole.
    pub fn get(&self, place: Place) -> Span {
        let own = match place.in_list() {
            Some((list, index)) => self.lists[list].get(index),
            None => self.others.get(&place),
        };
        own.or_else(|| self.others.get(&Place::Whole)).copied().unwrap_or_default()
    }
}
