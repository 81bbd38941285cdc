//! Random values for the givens.

use super::cards::{draw_aside, take_out};
use super::{Dealing, Dice};
use crate::eval::{Copies, Field, Kind, LARGEST, Machine, NONE, Type, Value, narrow};
use crate::model::{Bounds, Given, RuleSet};
use crate::table::Opening;

/// How far above its lower end a number with no upper end is chosen.
const OPEN_RANGE: Value = 10;

impl Dealing<'_> {
    /// Nothing, if the values that came up leave another given no value.
    pub(super) fn choose_givens(&mut self) -> Option<Opening> {
        let rules = self.rules;
        let mut opening = self.carried.clone();
        let mut machine = Machine::new(opening.registers(rules));
        let mut deck = self.deck_without_fixed_cards();
        for given in self.dealer.recipe.chosen_givens(rules) {
            if self.carried.carries(&given.fact, &rules.vocabulary) {
                continue;
            }
            let bounds = given.range.as_ref().map(|range| range.bounds(&mut machine));
            if bounds.is_some_and(|bounds| !bounds.contains(bounds.low)) {
                return None;
            }
            let ty = given.fact.ty;
            for register in given.fact.registers(&rules.vocabulary) {
                machine[register] = if rules.set_aside().contains(&register) {
                    draw_aside(&mut deck, ty.is_optional(), self.dice)?
                } else if self.dealer.unshared.contains(&given.fact.register) {
                    value(rules, ty, bounds, &mut self.spare_dice)?
                } else {
                    value(rules, ty, bounds, self.dice)?
                };
                opening.give(register, machine[register]);
            }
        }
        let fits = machine.fault.is_none() && opening.out_of_range(rules).is_empty();
        fits.then_some(opening)
    }

    /// The deck without the cards that are set aside by a default, by `--set` or by a match.
    fn deck_without_fixed_cards(&self) -> Vec<Value> {
        let mut deck = self.rules.vocabulary.deck.clone();
        for &register in self.rules.set_aside() {
            let mut chosen = self.dealer.recipe.chosen_givens(self.rules);
            let is_free =
                |given: &Given| !self.carried.carries(&given.fact, &self.rules.vocabulary);
            if !chosen.any(|given| given.fact.register == register && is_free(given)) {
                take_out(&mut deck, self.carried.value(register, self.rules));
            }
        }
        deck
    }
}

fn value(rules: &RuleSet, ty: Type, bounds: Option<Bounds>, dice: &mut Dice) -> Option<Value> {
    let vocabulary = &rules.vocabulary;
    match ty {
        Type::One(Kind::Number) | Type::Maybe(Kind::Number) => {
            Some(number(bounds, ty.is_optional(), dice))
        }
        Type::One(Kind::Card) | Type::Maybe(Kind::Card) => {
            one_of(&vocabulary.deck, ty.is_optional(), dice)
        }
        Type::One(kind) | Type::Maybe(kind) => {
            one_of(&vocabulary.values(kind), ty.is_optional(), dice)
        }
        Type::Set(kind) => {
            let copies = vocabulary.copies_in(kind);
            let chosen = elements(rules, kind).into_iter().filter(|_| dice.chance(0.5));
            Some(chosen.fold(0, |set, element| {
                Copies::add(copies.as_deref(), set, 1 << kind.index_of(element))
            }))
        }
        Type::None | Type::Empty | Type::Range | Type::Plays => Some(0),
    }
}

/// All are equally likely. If it is optional, none counts as one more.
fn one_of(values: &[Value], is_optional: bool, dice: &mut Dice) -> Option<Value> {
    let choices = values.len() + usize::from(is_optional);
    (choices > 0).then(|| values.get(dice.below(choices)).copied().unwrap_or(NONE))
}

fn number(bounds: Option<Bounds>, is_optional: bool, dice: &mut Dice) -> Value {
    let low = bounds.map_or(0, |bounds| bounds.low);
    let high = bounds.and_then(|bounds| bounds.high).unwrap_or(LARGEST.min(low + OPEN_RANGE));
    // In a wide range, none would hardly ever come up as one value among the others.
    let share = 1.0 / (high.abs_diff(low).min(OPEN_RANGE as u128) + 2) as f64;
    if is_optional && dice.chance(share) {
        NONE
    } else {
        dice.between(narrow(low), narrow(high)).into()
    }
}

/// What a random set is chosen from. Its numbers are the well's columns, or those of the cards.
fn elements(rules: &RuleSet, kind: Kind) -> Vec<Value> {
    let vocabulary = &rules.vocabulary;
    match (kind, rules.well()) {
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
