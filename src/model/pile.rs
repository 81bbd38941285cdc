//! Piles whose cards lie in an order.

use std::sync::Arc;

use super::memory::Update;
use crate::eval::{Register, Value};

/// Where such a pile is kept: as a set like any other, and card by card.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PileOrder {
    pub set: Register,
    /// The first of `room` registers, which hold the cards from the top down and then none.
    pub top: Register,
    pub room: usize,
}

impl PileOrder {
    pub fn places(self) -> impl Iterator<Item = Register> {
        (0..self.room).map(move |place| self.top.plus(place))
    }
}

#[derive(Clone, Debug)]
pub struct OrderedPile {
    pub name: String,
    pub order: PileOrder,
}

/// What an update does beyond changing its own fact.
#[derive(Clone, Debug)]
pub struct PileWork {
    /// If that fact is a pile in order. Its set gains one card, loses one, or is cleared.
    pub own: Option<PileOrder>,
    /// Whether a card that it gains goes to the bottom, and not on top.
    pub underneath: bool,
    /// The card at each bit of a set.
    pub deck: Arc<[Value]>,
    pub draw: Option<Draw>,
}

#[derive(Clone, Debug)]
pub struct Draw {
    pub pile: OrderedPile,
    /// Takes the top card out of that pile.
    pub removal: Update,
}
