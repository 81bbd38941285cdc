//! What cards are worth, in a game that counts something for each card that is won or laid.

use super::ranking::lay;
use crate::eval::{CardSet, Machine, Value};
use crate::model::{Change, Moment, RuleSet};

pub struct Points {
    /// For each place in the deck.
    pub of_card: Vec<Value>,
    /// The cards that are furthest from being worth nothing.
    pub dearest: CardSet,
}

impl Points {
    /// By the first update that adds different amounts for rounds of different single cards.
    pub fn of(rules: &RuleSet) -> Option<Self> {
        let stages = [Moment::AfterRound, Moment::AfterMove].map(|moment| rules.stage(moment));
        let updates = stages.into_iter().flat_map(|stage| &stage.updates);
        let mut counting =
            updates.filter(|update| matches!(update.change, Change::Increase | Change::Decrease));
        let mut scratch = Machine::new(rules.registers.clone());
        let of_card = counting.find_map(|update| {
            let worth = |&card: &Value| {
                lay(&[card], &mut scratch);
                let counts = update
                    .guard
                    .as_ref()
                    .is_none_or(|guard| guard.eval_quietly(&mut scratch) == Some(1));
                update.value.eval_quietly(&mut scratch).filter(|_| counts).unwrap_or(0)
            };
            let of_card = Vec::from_iter(rules.vocabulary.deck.iter().map(worth));
            of_card.iter().any(|&worth| worth != of_card[0]).then_some(of_card)
        })?;
        let most = of_card.iter().map(|worth| worth.unsigned_abs()).max()?;
        let dearest =
            rules.vocabulary.whole_deck().filter(|card| of_card[card].unsigned_abs() == most);
        Some(Self { of_card, dearest })
    }
}
