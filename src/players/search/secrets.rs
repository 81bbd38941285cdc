//! Guesses at the calls that other players have made in secret.

use fastrand::Rng;

use super::layout::{Layout, Slots};
use super::shuffle;
use crate::blocks::bits;
use crate::eval::{Kind, NONE, Parameter};
use crate::model::RuleSet;
use crate::table::{Lookahead, Move, State};

/// A call whose cards are known by their slots. If the layout is dealt anew, it still passes or
/// discards whatever lies there.
#[derive(Clone)]
pub struct SecretCall {
    call: usize,
    /// For each value that is a card of the caller's hand: its place among the values, and its slot.
    cards: Vec<(usize, usize)>,
}

impl SecretCall {
    /// Any legal call of a form.
    pub fn any(form: u8, game: &State, rules: &RuleSet, rng: &mut Rng) -> Option<Self> {
        let mut calls =
            Vec::from_iter(rules.vocabulary.calls.forms[usize::from(form)].calls.clone());
        shuffle(&mut calls, rng);
        let mut lookahead = Lookahead::default();
        let mut is_legal = |call| {
            game.misfit(rules, call).is_none() && lookahead.objection(game, rules, call).is_none()
        };
        calls
            .into_iter()
            .find(|&call| is_legal(Move::call(call)))
            .map(|call| Self { call, cards: Vec::new() })
    }

    /// Notes which of the caller's slots its cards lie in.
    pub fn tie_to(&mut self, layout: &Layout, mut held: Slots, rules: &RuleSet) {
        for (place, parameter) in self.parameters(rules).iter().enumerate() {
            let value = parameter.by_call[self.call];
            if parameter.ty.kind() == Some(Kind::Card)
                && value != NONE
                && let Some(slot) =
                    bits(layout.having(Kind::Card.index_of(value) as u8, held)).next()
            {
                self.cards.push((place, slot));
                held &= !(1 << slot);
            }
        }
    }

    pub fn has_cards(&self) -> bool {
        !self.cards.is_empty()
    }

    pub fn slots(&self) -> impl Iterator<Item = usize> {
        self.cards.iter().map(|&(_, slot)| slot)
    }

    pub fn in_layout(&self, layout: &Layout, rules: &RuleSet) -> Move {
        let parameters = self.parameters(rules);
        let mut call = self.call;
        for &(place, slot) in &self.cards {
            let Parameter { values, by_call, .. } = &parameters[place];
            let rank = |card| values.iter().position(|&value| value == card).unwrap_or(0);
            // The calls of a form are in the order of their values, the first counting most.
            let stride: usize =
                parameters[place + 1..].iter().map(|later| later.values.len()).product();
            let card = rules.vocabulary.deck[usize::from(layout.cards[slot])];
            call = call + stride * rank(card) - stride * rank(by_call[self.call]);
        }
        Move::call(call)
    }

    fn parameters<'r>(&self, rules: &'r RuleSet) -> &'r [Parameter] {
        let calls = &rules.vocabulary.calls;
        &calls.forms[usize::from(calls.form_of[self.call])].parameters
    }
}
