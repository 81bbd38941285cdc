//! What each table has been told.

use std::ops::RangeInclusive;

use super::matches::Match;
use super::pile::PileOrder;
use crate::blocks::Stack;
use crate::eval::{CardSet, Expr, Machine, NONE, Register, Value, Vocabulary};
use crate::source::Span;
use crate::syntax::tree::Timing;

#[derive(Clone, Debug)]
pub enum Setup {
    Tricks(Box<Tricks>),
    Well(Well),
}

#[derive(Clone, Debug)]
pub struct Tricks {
    pub hands: Hands,
    pub deal: Option<Deal>,
    pub phases: Vec<Phase>,
    pub offers: Vec<Offer>,
    pub as_match: Option<Match>,
    /// A set of players, worked out before each round.
    pub sitting_out: Option<(Expr, Span)>,
    pub first_leader: Expr,
    pub first_leader_span: Span,
    pub next_leader: Expr,
    pub winner: Expr,
    pub winner_span: Span,
    /// The declaration, if the game ends once whoever moves has no legal move.
    pub ends_when_stuck: Option<Span>,
    /// What reports show: the colour of the card being judged, and that of its round.
    pub card_colour: Expr,
    pub round_colour: Option<Expr>,
}

#[derive(Clone, Debug)]
pub struct Phase {
    pub span: Span,
    pub timing: Timing,
    pub when: Option<Expr>,
    /// The forms of call, by their places.
    pub takes: Vec<u8>,
    pub first: Expr,
    pub first_span: Span,
    pub next: Option<Expr>,
    /// Without it, the phase is one call long.
    pub until: Option<Expr>,
}

impl Phase {
    /// The expressions that decide whether it is being held.
    pub fn conditions(&self) -> impl Iterator<Item = &Expr> {
        self.when.iter().chain(&self.until)
    }
}

/// A form of call that a player may make before laying their card.
#[derive(Clone, Debug)]
pub struct Offer {
    pub form: u8,
    pub when: Option<Expr>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Deal {
    pub span: Span,
    /// The fewest and the most cards that a random deal gives each hand.
    pub each: [Expr; 2],
    pub piles: Vec<Pile>,
    /// The givens whose card a random deal keeps out of the hands.
    pub aside: Vec<Register>,
}

impl Deal {
    /// How many cards a hand may get, with some givens. Nothing, if that cannot be worked out.
    pub fn hand_sizes(&self, givens: &mut Machine) -> Option<RangeInclusive<usize>> {
        let mut end = |end: &Expr| {
            Some(usize::try_from(end.eval_quietly(givens)?.max(0)).unwrap_or(usize::MAX))
        };
        Some(end(&self.each[0])?..=end(&self.each[1])?)
    }
}

/// A pile that a log states, and a deal fills.
#[derive(Clone, Debug)]
pub struct Pile {
    pub name: String,
    pub register: Register,
    pub size: usize,
    pub order: Option<PileOrder>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hands {
    Unused,
    Optional,
    Required,
}

impl Hands {
    pub const ALL: [Self; 3] = [Self::Unused, Self::Optional, Self::Required];

    /// The word after `hands`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Unused => "unused",
            Self::Optional => "optional",
            Self::Required => "required",
        }
    }
}

#[derive(Clone, Debug)]
pub struct Well {
    pub columns: Expr,
    pub span: Span,
    /// What lies in it at the start, and the declaration that draws that.
    pub stack: Option<(Stack, Span)>,
    /// Whether a log may draw another.
    pub stack_optional: bool,
    /// How many figures the player sees after the one that has come.
    pub previews: usize,
    pub hold: Option<Hold>,
}

/// The facts that `offer hold` declares. Each is a figure or none. Its calls are the game's only ones.
#[derive(Clone, Copy, Debug)]
pub struct Hold {
    pub held: Register,
    /// The figure that has come out of the hold, until it is dropped.
    pub released: Register,
}

impl Pile {
    /// Its cards: from the top down if they have an order, and else in that of the deck.
    pub fn cards(&self, registers: &[Value], vocabulary: &Vocabulary) -> Vec<Value> {
        let value = |register: Register| registers[register.0 as usize];
        match self.order {
            Some(order) => order.places().map(value).take_while(|&card| card != NONE).collect(),
            None => CardSet::from_value(value(self.register))
                .places()
                .map(|bit| vocabulary.deck[bit])
                .collect(),
        }
    }
}
