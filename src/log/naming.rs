//! A game in the names that a log would use. Other rules can read that, with no text between.

use super::{Content, Words, WrittenValue};
use crate::eval::{CardSet, Kind, Machine, Register, Type, Value, Vocabulary, elements};
use crate::model::{Fact, Reads, RuleSet};
use crate::table::{Move, Opening, Transcript};

impl Content {
    /// Notes that the next piece is a figure that is held.
    pub fn begin_hold(&mut self) {
        self.holds.push(self.pieces.len());
        self.placements.push((0, 0));
    }

    pub fn of(game: &Transcript, rules: &RuleSet) -> Self {
        let vocabulary = &rules.vocabulary;
        let mut content = Self::of_opening(&game.opening, rules);
        for &made in game.before_the_rounds() {
            match (made, made.figure(rules)) {
                (Move::Drop { position, rotation, .. }, _) => {
                    content.pieces.push(made.name(vocabulary));
                    content.placements.push((position, rotation));
                }
                (_, Some(held)) => {
                    content.begin_hold();
                    content.pieces.push(held.name(vocabulary));
                }
                (_, None) => content.calls.push(made.name(vocabulary)),
            }
        }
        for round in game.rounds() {
            for made in round {
                content.pieces.push(made.name(vocabulary));
            }
            content.round_ends.push(content.pieces.len() as u32);
        }
        content
    }

    /// Only what the opening states: the givens, the hands, the piles and the stack.
    pub fn of_opening(opening: &Opening, rules: &RuleSet) -> Self {
        let vocabulary = &rules.vocabulary;
        let stated = opening.stated();
        let registers = opening.registers(rules);
        let machine = Machine::new(registers.clone());
        let cards = |register: Register| -> Words {
            CardSet::from_value(machine[register])
                .places()
                .map(|card| vocabulary.card_name(card))
                .collect()
        };
        let mut content = Self::default();
        for fact in rules.givens.iter().map(|given| &given.fact) {
            if let Some(value) = written(fact, &[], &stated, &machine, vocabulary) {
                content.given.push((fact.name.clone(), value));
            }
        }
        if stated.contains(&Register::HANDS) {
            for (seat, player) in vocabulary.players.iter().enumerate() {
                content.hands.push((player.clone(), cards(Register::HANDS.plus(seat))));
            }
        }
        for pile in rules.piles().iter().filter(|pile| stated.contains(&pile.register)) {
            let cards = pile.cards(&registers, vocabulary).into_iter();
            let names = cards.map(|card| vocabulary.card_name(Kind::Card.index_of(card)));
            content.piles.push((pile.name.clone(), names.collect()));
        }
        content.stack = opening.stack().map(|stack| stack.picture().into_iter().collect());
        content
    }
}

/// A given as a log writes it, for the values of its first kinds. What is not stated is left out.
fn written(
    fact: &Fact,
    keys: &[Value],
    stated: &Reads,
    machine: &Machine,
    vocabulary: &Vocabulary,
) -> Option<WrittenValue> {
    let Some(&kind) = fact.per.get(keys.len()) else {
        let register = *stated.get(&fact.register_for(keys, vocabulary))?;
        return Some(match (fact.ty, machine[register]) {
            (Type::Set(kind), set) => {
                let element = |bit| vocabulary.show(vocabulary.element(kind, bit), Type::One(kind));
                WrittenValue::Set(elements(set).map(element).collect())
            }
            (ty, value) => WrittenValue::One(vocabulary.show(value, ty)),
        });
    };
    let entry = |key| {
        let inner = written(fact, &[keys, &[key]].concat(), stated, machine, vocabulary)?;
        Some((vocabulary.show(key, Type::One(kind)), inner))
    };
    let entries: Vec<_> = vocabulary.values(kind).into_iter().filter_map(entry).collect();
    if entries.is_empty() { None } else { Some(WrittenValue::Map(entries)) }
}
