//! A quantifier over the round's plays that asks only about their cards, as most winners and points do.
//!
//! What it asks is worked out for the whole deck in advance, so a play costs one look in a table.

use super::by_card::{ByCard, CardTest};
use super::code::Closure;
use super::{CardSet, Expr, Field, Fold, Machine, NONE, Op, Value, narrow};
use crate::syntax::tree::Quantifier;

struct PlaysFold {
    filter: CardTest,
    /// The body's value for each card.
    measures: Vec<i64>,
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
    let measures = card.values(fold.body.as_ref()?)?.into_iter().map(narrow).collect();
    let plays = PlaysFold { filter, measures };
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
    fn measured(&self, machine: &mut Machine) -> impl Iterator<Item = (i64, i64)> {
        let place = |play: Value| Field::INDEX.of(play) as usize;
        let passed =
            if machine.plays().is_empty() { CardSet::EMPTY } else { self.filter.passing(machine) };
        let plays = machine.plays().iter().filter(move |&&play| passed.contains(place(play)));
        plays.map(move |&play| (narrow(play), self.measures[place(play)]))
    }

    /// A tie goes to the earlier play.
    fn best(&self, machine: &mut Machine) -> Value {
        let best =
            self.measured(machine).reduce(|best, next| if next.1 > best.1 { next } else { best });
        best.map_or(NONE, |(play, _)| play.into())
    }

    fn sum(&self, machine: &mut Machine) -> Value {
        self.measured(machine).map(|(_, term)| term).sum::<i64>().into()
    }
}
