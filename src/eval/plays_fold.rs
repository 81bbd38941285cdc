//! A quantifier over the round's plays that asks only about their cards, as most winners and points do.
//!
//! What it asks is worked out for the whole deck in advance, so a play costs one look in a table.

use super::by_card::{ByCard, CardTest};
use super::code::Closure;
use super::{CardSet, Expr, Field, Fold, Machine, NONE, Op, Value};
use crate::syntax::tree::Quantifier;

struct PlaysFold {
    filter: CardTest,
    /// The body's value for each card.
    measures: Vec<Value>,
}

/// Nothing, if the quantifier is not of that kind.
pub fn compile(fold: &Fold) -> Option<Closure> {
    if fold.recorded || !matches!(fold.collection.op(), Op::Plays) {
        return None;
    }
    let card = ByCard { registers: &[fold.variable], are_plays: true, deck: fold.deck.as_ref()? };
    let filter = match &fold.filter {
        Some(filter) => card.test(filter, |part: &Expr| !part.reads(fold.variable))?,
        None => CardTest::Fixed(CardSet::first(card.deck.len())),
    };
    let plays = PlaysFold { filter, measures: card.values(fold.body.as_ref()?)? };
    // With so few plays and such small terms, a sum cannot overflow.
    let is_small = plays.measures.iter().all(|&term| i32::try_from(term).is_ok());
    match fold.quantifier {
        Quantifier::Best => Some(Box::new(move |machine| plays.best(machine))),
        Quantifier::Sum if is_small => Some(Box::new(move |machine| plays.sum(machine))),
        _ => None,
    }
}

impl PlaysFold {
    /// The plays that pass the filter, each with its measure.
    #[inline(always)]
    fn measured(&self, machine: &mut Machine) -> impl Iterator<Item = (Value, Value)> {
        let place = |play: Value| Field::INDEX.of(play) as usize;
        let cards = machine.plays().iter().map(|&play| place(play)).collect();
        let passed = self.filter.select(cards, machine);
        let plays = machine.plays().iter().filter(move |&&play| passed.contains(place(play)));
        plays.map(move |&play| (play, self.measures[place(play)]))
    }

    /// A tie goes to the earlier play.
    fn best(&self, machine: &mut Machine) -> Value {
        let best =
            self.measured(machine).reduce(|best, next| if next.1 > best.1 { next } else { best });
        best.map_or(NONE, |(play, _)| play)
    }

    fn sum(&self, machine: &mut Machine) -> Value {
        self.measured(machine).map(|(_, term)| term).sum()
    }
}
