//! Random givens and deals.

use crate::analysis::dice::Dice;
use crate::blocks::bits;
use crate::eval::{Copies, Kind, Machine, NONE, Register, Type, Value};
use crate::log::{self, Transcript};
use crate::model::{Bounds, Fact, Given, Hands, RuleSet};
use crate::table::Opening;

/// How far above its lower end a given with no upper end is chosen.
const OPEN_RANGE: Value = 10;

pub struct Deals<'a> {
    pub rules: &'a RuleSet,
    pub dice: &'a mut Dice,
}

impl Deals<'_> {
    /// Nothing, if the givens that came up leave no room for the rest.
    /// Unless `full`, hands of any size may be dealt.
    pub fn open(&mut self, full: bool) -> Option<(Transcript, Opening)> {
        let rules = self.rules;
        let (mut game, mut opening) = (Transcript::default(), Opening::default());
        let mut machine = Machine::new(rules.registers.clone());
        for given in rules.givens.iter().filter(|given| !given.has_default) {
            self.choose(given, &mut machine)?;
            given
                .fact
                .cells(&rules.vocabulary)
                .into_iter()
                .for_each(|(_, register)| opening.give(register, machine[register]));
            game.given.push((given.fact.name.clone(), self.written(&given.fact, &[], &machine)));
        }
        if rules.hands() != Hands::Unused {
            self.deal(full, &mut machine, &mut game, &mut opening)?;
        }
        (machine.fault.is_none() && opening.out_of_range(rules).is_empty())
            .then_some((game, opening))
    }

    fn choose(&mut self, given: &Given, machine: &mut Machine) -> Option<()> {
        let bounds = given.range.as_ref().map(|range| range.bounds(machine));
        bounds.is_none_or(|bounds| bounds.contains(bounds.low)).then_some(())?;
        for (_, register) in given.fact.cells(&self.rules.vocabulary) {
            machine[register] = self.value(given.fact.ty, bounds);
        }
        Some(())
    }

    fn value(&mut self, ty: Type, bounds: Option<Bounds>) -> Value {
        let vocabulary = &self.rules.vocabulary;
        match ty {
            Type::One(Kind::Number) | Type::Maybe(Kind::Number) => {
                let low = bounds.map_or(0, |bounds| bounds.low);
                self.dice.between(
                    low,
                    bounds.and_then(|bounds| bounds.high).unwrap_or(low.saturating_add(OPEN_RANGE)),
                )
            }
            Type::One(kind) | Type::Maybe(kind) => {
                let values = vocabulary.values(kind);
                values
                    .get(self.dice.below(values.len() + usize::from(ty.is_optional())))
                    .copied()
                    .unwrap_or(NONE)
            }
            Type::Set(kind) => {
                let (copies, all) = (vocabulary.copies_in(kind), vocabulary.values(kind));
                let elements = if kind == Kind::Card { &vocabulary.deck } else { &all };
                let chosen =
                    elements.iter().filter(|_| kind != Kind::Number && self.dice.chance(0.5));
                chosen.fold(0, |set, &element| {
                    Copies::add(copies.as_deref(), set, 1 << kind.index_of(element))
                })
            }
            Type::None | Type::Empty | Type::Range | Type::Plays => 0,
        }
    }

    /// A given as a log writes it, for the values of its first kinds.
    fn written(&self, fact: &Fact, keys: &[Value], machine: &Machine) -> log::Given {
        let vocabulary = &self.rules.vocabulary;
        let Some(&kind) = fact.per.get(keys.len()) else {
            return match (fact.ty, machine[fact.register_for(keys, vocabulary)]) {
                (Type::Set(kind), set) if set == 0 || matches!(kind, Kind::Call(_)) => {
                    log::Given::Set(
                        bits(set as u64)
                            .filter_map(|call| vocabulary.name(kind, call as Value))
                            .collect(),
                    )
                }
                (ty, value) => log::Given::One(vocabulary.show(value, ty)),
            };
        };
        let entry = |key| {
            (
                vocabulary.show(key, Type::One(kind)),
                self.written(fact, &[keys, &[key]].concat(), machine),
            )
        };
        log::Given::Map(vocabulary.values(kind).into_iter().map(entry).collect())
    }

    /// Equal hands, and then the piles.
    fn deal(
        &mut self,
        full: bool,
        machine: &mut Machine,
        game: &mut Transcript,
        opening: &mut Opening,
    ) -> Option<()> {
        let (rules, vocabulary) = (self.rules, &self.rules.vocabulary);
        let declared = rules.tricks().and_then(|tricks| tricks.deal.as_ref());
        let mut deck = vocabulary.deck.clone();
        for aside in declared
            .iter()
            .flat_map(|deal| &deal.aside)
            .map(|&given: &Register| machine[given])
            .filter(|&card| card != NONE)
        {
            deck.remove(deck.iter().position(|&card| card == aside)?);
        }
        let players = vocabulary.players.len();
        let most =
            deck.len().checked_sub(rules.piles().iter().map(|pile| pile.size).sum())? / players;
        let size = match declared.map(|deal| deal.each.each_ref().map(|end| end.eval(machine))) {
            Some([low, high]) => Some(high.min(most as Value))
                .filter(|&high| low.max(0) <= high)
                .map(|high| self.dice.between(low.max(0), high))?
                as usize,
            None if full => most,
            None => self.dice.below(most + 1),
        };
        let mut cards = self.dice.shuffled(deck.into_iter()).into_iter();
        let add = |set: u64, card: Value| {
            Copies::add(vocabulary.copies.as_deref(), set as Value, 1 << Kind::Card.index_of(card))
                as u64
        };
        let mut hands = vec![0; players];
        for (turn, card) in cards.by_ref().take(size * players).enumerate() {
            hands[turn % players] = add(hands[turn % players], card);
        }
        vocabulary.seats().zip(&hands).for_each(|(player, &hand)| opening.deal(player, hand));
        game.hands = Some(hands);
        for pile in rules.piles() {
            let held = cards.by_ref().take(pile.size).fold(0, add);
            opening.give(pile.register, held as Value);
            game.piles.push(held);
        }
        Some(())
    }
}
