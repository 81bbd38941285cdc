//! Random givens, hands and piles.

use super::Dice;
use crate::eval::{Copies, Field, Kind, Machine, NONE, Type, Value};
use crate::model::{Bounds, Given, RuleSet};
use crate::table::Opening;

/// How far above its lower end a number with no upper end is chosen.
const OPEN_RANGE: Value = 10;

pub struct Dealer<'a> {
    pub rules: &'a RuleSet,
    pub dice: &'a mut Dice,
}

impl Dealer<'_> {
    /// Each given that has no default, or with `all`, each that `--set` has not fixed.
    /// Nothing, if those that came up leave another no value.
    pub fn givens(&mut self, all: bool) -> Option<Opening> {
        let (rules, mut opening) = (self.rules, Opening::default());
        let mut machine = Machine::new(rules.registers.clone());
        let is_chosen = |given: &&Given| !given.has_default || all && !given.pinned;
        for given in rules.givens.iter().filter(is_chosen) {
            let bounds = given.range.as_ref().map(|range| range.bounds(&mut machine));
            bounds.is_none_or(|bounds| bounds.contains(bounds.low)).then_some(())?;
            for (_, register) in given.fact.cells(&rules.vocabulary) {
                machine[register] = self.value(given.fact.ty, bounds);
                opening.give(register, machine[register]);
            }
        }
        (machine.fault.is_none() && opening.out_of_range(rules).is_empty()).then_some(opening)
    }

    fn value(&mut self, ty: Type, bounds: Option<Bounds>) -> Value {
        let vocabulary = &self.rules.vocabulary;
        match ty {
            Type::One(Kind::Number) | Type::Maybe(Kind::Number) => {
                let low = bounds.map_or(0, |bounds| bounds.low);
                let high =
                    bounds.and_then(|bounds| bounds.high).unwrap_or(low.saturating_add(OPEN_RANGE));
                // In a wide range, none would hardly ever come up as one value among the others.
                let share = 1.0 / (high.abs_diff(low).min(OPEN_RANGE as u64) + 2) as f64;
                if ty.is_optional() && self.dice.chance(share) {
                    NONE
                } else {
                    self.dice.between(low, high)
                }
            }
            Type::One(kind) | Type::Maybe(kind) => {
                let values = vocabulary.values(kind);
                let place = self.dice.below(values.len() + usize::from(ty.is_optional()));
                values.get(place).copied().unwrap_or(NONE)
            }
            Type::Set(kind) => {
                let (copies, elements) = (vocabulary.copies_in(kind), self.elements(kind));
                let chosen = elements.into_iter().filter(|_| self.dice.chance(0.5));
                chosen.fold(0, |set, element| {
                    Copies::add(copies.as_deref(), set, 1 << kind.index_of(element))
                })
            }
            Type::None | Type::Empty | Type::Range | Type::Plays => 0,
        }
    }

    /// What a random set is chosen from. Its numbers are the well's columns, or those of the cards.
    fn elements(&self, kind: Kind) -> Vec<Value> {
        let vocabulary = &self.rules.vocabulary;
        match (kind, self.rules.well()) {
            (Kind::Card, _) => vocabulary.deck.clone(),
            (Kind::Number, Some(well)) => {
                (0..well.columns.as_constant().unwrap_or(OPEN_RANGE)).collect()
            }
            (Kind::Number, None) => {
                let is_printed = |&number: &Value| {
                    vocabulary.deck.iter().any(|&card| Field::NUMBER.of(card) == number)
                };
                vocabulary.values(kind).into_iter().filter(is_printed).collect()
            }
            _ => vocabulary.values(kind),
        }
    }

    /// The cards that are left to deal, and the fewest and the most that each hand is to get.
    pub fn deck(&self, opening: &Opening) -> Result<(Vec<Value>, [usize; 2]), &'static str> {
        let (rules, mut deck) = (self.rules, self.rules.vocabulary.deck.clone());
        let declared = rules.tricks().and_then(|tricks| tricks.deal.as_ref());
        let aside =
            declared.iter().flat_map(|deal| &deal.aside).map(|&given| opening.value(given, rules));
        for card in aside.filter(|&card| card != NONE) {
            deck.remove(
                deck.iter().position(|&own| own == card).ok_or("one card is set aside twice")?,
            );
        }
        let too_few = "the deck has too few cards for this deal";
        let spare = deck.len().checked_sub(rules.piles().iter().map(|pile| pile.size).sum());
        let most = spare.ok_or(too_few)? / rules.vocabulary.players.len();
        let Some(deal) = declared else { return Ok((deck, [most, most])) };
        let mut machine = Machine::new(opening.registers(rules));
        let [low, high] = deal.each.each_ref().map(|end| end.eval(&mut machine).max(0) as usize);
        match machine.fault {
            Some(_) => Err("the size of the hands cannot be worked out"),
            None if low > high.min(most) => Err(too_few),
            None => Ok((deck, [low, high.min(most)])),
        }
    }

    /// Equal hands, and then the piles.
    pub fn deal(&mut self, deck: &[Value], size: usize, opening: &mut Opening) {
        let (rules, vocabulary) = (self.rules, &self.rules.vocabulary);
        let cards = self.dice.shuffled(deck.iter().copied());
        let set = |cards: &mut dyn Iterator<Item = &Value>| {
            cards.fold(0, |set, &card| {
                Copies::add(vocabulary.copies.as_deref(), set, 1 << Kind::Card.index_of(card))
            })
        };
        let players = vocabulary.players.len();
        let (held, rest) = cards.split_at(size * players);
        for player in vocabulary.seats() {
            opening
                .deal(player, set(&mut held.iter().skip(player.index()).step_by(players)) as u64);
        }
        let mut rest = rest.iter();
        for pile in rules.piles() {
            opening.give(pile.register, set(&mut rest.by_ref().take(pile.size)));
        }
    }
}
