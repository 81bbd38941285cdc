//! Who sees what, and who chooses. None of this changes a verdict.

use std::sync::{Arc, OnceLock};

use super::RuleSet;
use super::memory::Fact;
use super::sightline::Sightline;
use crate::eval::{Expr, Op, Register, Type};

#[derive(Clone, Debug, Default)]
pub struct Sight {
    /// The forms of call whose values only their player sees.
    pub secret_calls: Vec<u8>,
    /// The cards that the deal sets aside face down, in its order.
    pub secret_givens: Vec<Register>,
    pub shown: Vec<Shown>,
    /// The set of players whose hands lie open, and the set of those who see them, if not all do.
    pub open_hands: Option<Expr>,
    pub audience_of_hands: Option<Expr>,
    /// Who chooses the next move, or none if that is whoever makes it.
    pub chooser: Option<Expr>,
    /// For each team, the set of the players whom it lists. A player is in the first that does.
    pub teams: Vec<Expr>,
    /// For each seat. They are made when first asked for.
    pub(super) lines: OnceLock<Vec<Arc<Sightline>>>,
}

impl Sight {
    /// Whether a player may ever see a hand that is not their own.
    pub fn opens_hands(&self) -> bool {
        self.open_hands.is_some() || self.chooser.is_some()
    }

    /// Whether a fact lies on the table, whatever happens.
    pub fn always_shows(&self, fact: Register) -> bool {
        self.shown.iter().filter(|shown| shown.guard.is_none() && shown.audience.is_none()).any(
            |shown| match &shown.value {
                ShownValue::One(value, _) => matches!(value.op(), Op::Read(own) if *own == fact),
                ShownValue::Each(own) => own.register == fact,
            },
        )
    }

    /// It does that of each pile in order, unless a `show` has the pile's name.
    pub fn shows_the_size_of(&self, set: Register, rules: &RuleSet) -> bool {
        let pile = rules.ordered_piles.iter().find(|pile| pile.order.set == set);
        pile.is_some_and(|pile| self.shown.iter().all(|shown| shown.label != pile.name))
    }
}

/// Something that lies on the table.
#[derive(Clone, Debug)]
pub struct Shown {
    pub label: String,
    pub value: ShownValue,
    pub guard: Option<Expr>,
    /// The set of players who see it, if not all do.
    pub audience: Option<Expr>,
}

#[derive(Clone, Debug)]
pub enum ShownValue {
    One(Expr, Type),
    /// A fact that is kept per something.
    Each(Fact),
}
