//! Random hands and piles, and the given cards that are dealt with them.

use std::ops::RangeInclusive;

use super::{Dice, Recipe};
use crate::eval::{Machine, NONE, Register, Value};
use crate::model::{Fact, RuleSet, reads};
use crate::table::Opening;

const TOO_FEW: &str = "the deck has too few cards for this deal";

/// The deck, and what a `deal` takes from it.
pub struct Pack<'a> {
    rules: &'a RuleSet,
    /// The given cards that each new deal draws anew, such as one that is turned up; the optional ones last.
    /// A card that decides the size of the hands, or the range of a given, is not among them,
    /// and nor is one that a match sets.
    aside: Vec<&'a Fact>,
}

impl<'a> Pack<'a> {
    pub fn new(rules: &'a RuleSet, recipe: Recipe) -> Self {
        let mut aside = Vec::new();
        if let Some(deal) = rules.deal() {
            let ranges = rules.givens.iter().filter_map(|given| given.range.as_ref());
            let ends = ranges.flat_map(|range| [&range.low].into_iter().chain(&range.high));
            let deciding = reads(ends.chain(&deal.each));
            for given in recipe.chosen_givens(rules) {
                let register = given.fact.register;
                let mut of_the_match = rules.as_match().into_iter().flat_map(|own| &own.givens);
                let is_free = !deciding.contains(&register)
                    && of_the_match.all(|own| own.register != register);
                if deal.aside.contains(&register) && is_free {
                    aside.push(&given.fact);
                }
            }
            aside.sort_by_key(|given| given.ty.is_optional());
        }
        Self { rules, aside }
    }

    pub fn is_drawn_anew(&self, given: Register) -> bool {
        self.aside.iter().any(|own| own.register == given)
    }

    /// The cards from which those set aside, the hands and the piles come.
    pub fn deck(&self, givens: &Opening) -> Result<Vec<Value>, &'static str> {
        let mut deck = self.rules.vocabulary.deck.clone();
        for &given in self.rules.set_aside().iter().filter(|&&given| !self.is_drawn_anew(given)) {
            let card = givens.value(given, self.rules);
            if card != NONE && !take_out(&mut deck, card) {
                return Err("one card is set aside twice");
            }
        }
        Ok(deck)
    }

    /// The sizes of a hand that the `deal` allows, and that the deck has the cards for.
    pub fn sizes(
        &self,
        givens: &Opening,
        deck: &[Value],
    ) -> Result<RangeInclusive<usize>, &'static str> {
        let required = self.aside.iter().filter(|given| !given.ty.is_optional()).count();
        let spare = deck.len().checked_sub(required + self.cards_in_piles()).ok_or(TOO_FEW)?;
        let most = spare / self.rules.vocabulary.players.len();
        let Some(deal) = self.rules.deal() else { return Ok(0..=most) };
        let sizes = deal.hand_sizes(&mut Machine::new(givens.registers(self.rules)));
        let (low, high) = sizes.ok_or("the size of the hands cannot be worked out")?.into_inner();
        if low > high {
            Err("the range of sizes for the hands is empty")
        } else if low > most {
            Err(TOO_FEW)
        } else {
            Ok(low..=high.min(most))
        }
    }

    /// The first cards that are set aside come with the other givens, and later ones from here.
    pub fn draw_cards_aside(&self, deck: &[Value], givens: &mut Opening, dice: &mut Dice) {
        let mut deck = deck.to_vec();
        for given in &self.aside {
            let card = draw_aside(&mut deck, given.ty.is_optional(), dice);
            givens.give(given.register, card.expect("`sizes` has counted them"));
        }
    }

    /// Equal hands of one of the [`sizes`](Self::sizes), and then the piles.
    pub fn deal(&self, deck: &[Value], size: usize, opening: &mut Opening, dice: &mut Dice) {
        let vocabulary = &self.rules.vocabulary;
        let players = vocabulary.players.len();
        let mut cards = self.without_cards_aside(deck, size * players, opening, dice);
        dice.shuffle(&mut cards);
        let (held, mut rest) = cards.split_at(size * players);
        for player in vocabulary.seats() {
            let hand = vocabulary.set_of(held.chunks(players).map(|round| round[player.index()]));
            opening.deal(player, hand);
        }

        for pile in self.rules.piles() {
            opening.fill_pile(
                pile,
                rest.split_off(..pile.size).expect("`sizes` has counted the piles"),
                vocabulary,
            );
        }
    }

    /// An optional one goes back, and is none, if the hands and the piles need its card.
    fn without_cards_aside(
        &self,
        deck: &[Value],
        cards_in_hands: usize,
        opening: &mut Opening,
        dice: &mut Dice,
    ) -> Vec<Value> {
        let mut cards = deck.to_vec();
        let mut optional = Vec::new();
        for given in &self.aside {
            let is_drawn = take_out(&mut cards, opening.value(given.register, self.rules));
            if is_drawn && given.ty.is_optional() {
                optional.push(given.register);
            }
        }
        while cards.len() < cards_in_hands + self.cards_in_piles() {
            let given = optional.swap_remove(dice.below(optional.len()));
            cards.push(opening.value(given, self.rules));
            opening.give(given, NONE);
        }
        cards
    }

    fn cards_in_piles(&self) -> usize {
        self.rules.piles().iter().map(|pile| pile.size).sum()
    }
}

/// Takes any card out of a deck. One that is optional is none only if no card is left.
pub fn draw_aside(deck: &mut Vec<Value>, is_optional: bool, dice: &mut Dice) -> Option<Value> {
    if deck.is_empty() {
        return is_optional.then_some(NONE);
    }
    Some(deck.remove(dice.below(deck.len())))
}

/// Removes one copy of a card, and says whether there was one.
pub fn take_out(deck: &mut Vec<Value>, card: Value) -> bool {
    let Some(place) = deck.iter().position(|&own| own == card) else { return false };
    deck.remove(place);
    true
}
