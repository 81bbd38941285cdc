//! Writes tidy logs.

use std::fmt;

use super::Given;
use crate::blocks::bits;
use crate::eval::{Copies, Kind, Machine, Register, Seat, Type, Value, Vocabulary};
use crate::model::{Fact, Reads, RuleSet, Table};
use crate::table::{Move, Opening, State};
use crate::wording::printable;

/// A game that is to be written as a log.
#[derive(Clone, Debug, Default)]
pub struct Transcript {
    /// Comment lines above the log.
    pub heading: Vec<String>,
    /// The `rules` field.
    pub rules: Option<String>,
    pub given: Vec<(String, Given)>,
    /// Each player's cards, as a set.
    pub hands: Option<Vec<u64>>,
    pub piles: Vec<(String, u64)>,
    pub calls: Vec<Move>,
    /// A line for each round, or for each move in a well.
    pub lines: Vec<Vec<Move>>,
    /// A comment for each of the first lines of moves.
    pub remarks: Vec<String>,
}

impl Transcript {
    /// A game with no move yet.
    pub fn opened(rules: &RuleSet, opening: &Opening) -> Self {
        let (stated, machine) = (opening.stated(), Machine::new(opening.registers(rules)));
        let givens = rules.givens.iter().map(|given| &given.fact);
        let given = |fact: &Fact| {
            Some((fact.name.clone(), written(fact, &[], &stated, &machine, &rules.vocabulary)?))
        };
        let hand = |player: Seat| machine[Register::HANDS.plus(player.index())] as u64;
        let piles = rules.piles().iter().filter(|pile| stated.contains(&pile.register));
        Self {
            given: givens.filter_map(given).collect(),
            hands: stated
                .contains(&Register::HANDS)
                .then(|| rules.vocabulary.seats().map(hand).collect()),
            piles: piles.map(|pile| (pile.name.clone(), machine[pile.register] as u64)).collect(),
            ..Self::default()
        }
    }

    /// Its calls and its moves.
    pub fn length(&self) -> usize {
        self.calls.len() + self.lines.iter().map(Vec::len).sum::<usize>()
    }

    pub fn cut_to(mut self, mut length: usize) -> Self {
        for moves in [&mut self.calls].into_iter().chain(&mut self.lines) {
            moves.truncate(length);
            length -= moves.len();
        }
        self.lines.retain(|line| !line.is_empty());
        self
    }

    /// The same game for other rules, which know all of its names.
    pub fn in_terms_of(&self, rules: &RuleSet, own: &RuleSet) -> Self {
        let (new, old) = (&rules.vocabulary, &own.vocabulary);
        let add = |set: Value, card: usize| Copies::add(new.copies.as_deref(), set, 1 << card);
        let cards = |set: u64| {
            bits(set).filter_map(|card| new.find(Kind::Card, old.card_name(card))).fold(0, add)
                as u64
        };
        let moves = |moves: &Vec<Move>| {
            moves.iter().filter_map(|made| made.in_terms_of(new, old)).collect()
        };
        let hand = |hands: &Vec<u64>, player: &String| {
            old.find(Kind::Player, player).map_or(0, |seat| cards(hands[seat]))
        };
        Self {
            hands: self
                .hands
                .as_ref()
                .map(|hands| new.players.iter().map(|player| hand(hands, player)).collect()),
            piles: self.piles.iter().map(|(name, pile)| (name.clone(), cards(*pile))).collect(),
            calls: moves(&self.calls),
            lines: self.lines.iter().map(moves).collect(),
            ..self.clone()
        }
    }

    /// A game in a well.
    pub fn of_drops(moves: &[Move]) -> Self {
        Self { lines: moves.iter().map(|&made| vec![made]).collect(), ..Self::default() }
    }

    /// Adds the move that a game is about to make.
    pub fn push(&mut self, next: Move, before: &State) {
        match self.lines.last_mut().filter(|_| !before.between_rounds()) {
            _ if matches!(next, Move::Call(_)) => self.calls.push(next),
            Some(round) => round.push(next),
            None => self.lines.push(vec![next]),
        }
    }

    pub fn text(&self, rules: &RuleSet) -> String {
        fmt::from_fn(|f| self.write(f, rules)).to_string()
    }

    fn write(&self, f: &mut fmt::Formatter, rules: &RuleSet) -> fmt::Result {
        let vocabulary = &rules.vocabulary;
        for line in &self.heading {
            writeln!(f, "// {}", printable(line))?;
        }
        writeln!(f, "{}(", rules.table().log_name())?;
        if let Some(name) = &self.rules {
            writeln!(f, "    rules: {},", string(name))?;
        }
        if !self.given.is_empty() {
            writeln!(f, "    given: {},", map(&self.given))?;
        }
        let cards = |set| joined(bits(set).map(|card| string(vocabulary.card_name(card))));
        if let Some(hands) = &self.hands {
            writeln!(f, "    hands: {{")?;
            for (player, &hand) in vocabulary.players.iter().zip(hands) {
                writeln!(f, "        {}: [{}],", string(player), cards(hand))?;
            }
            writeln!(f, "    }},")?;
        }
        if !self.piles.is_empty() {
            let piles =
                self.piles.iter().map(|(name, set)| format!("{}: [{}]", string(name), cards(*set)));
            writeln!(f, "    piles: {{{}}},", joined(piles))?;
        }
        if !self.calls.is_empty() {
            writeln!(
                f,
                "    calls: [{}],",
                joined(self.calls.iter().map(|call| string(&call.text(vocabulary))))
            )?;
        }
        let tricks = rules.table() == Table::Tricks;
        writeln!(f, "    {}: [", if tricks { "rounds" } else { "moves" })?;
        for (index, line) in self.lines.iter().enumerate() {
            let moves = joined(line.iter().map(|&made| match made {
                Move::Play(_) | Move::Call(_) => string(&made.text(vocabulary)),
                Move::Drop { figure, position, rotation } => {
                    let figure = word(&vocabulary.figures[usize::from(figure.0)].name);
                    format!("(figure: {figure}, position: {position}, rotation: {rotation})")
                }
            }));
            let remark = self
                .remarks
                .get(index)
                .map(|remark| format!(" // {}", printable(remark)))
                .unwrap_or_default();
            if tricks {
                writeln!(f, "        [{moves}],{remark}")
            } else {
                writeln!(f, "        {moves},{remark}")
            }?;
        }
        writeln!(f, "    ],\n)")
    }
}

/// A given as a log writes it, for the values of its first kinds. What is not stated is left out.
fn written(
    fact: &Fact,
    keys: &[Value],
    stated: &Reads,
    machine: &Machine,
    vocabulary: &Vocabulary,
) -> Option<Given> {
    let Some(&kind) = fact.per.get(keys.len()) else {
        let register = *stated.get(&fact.register_for(keys, vocabulary))?;
        return Some(match (fact.ty, machine[register]) {
            (Type::Set(kind), set) => {
                let element = |bit| vocabulary.show(vocabulary.element(kind, bit), Type::One(kind));
                Given::Set(bits(set as u64).map(element).collect())
            }
            (ty, value) => Given::One(vocabulary.show(value, ty)),
        });
    };
    let entry = |key| {
        let inner = written(fact, &[keys, &[key]].concat(), stated, machine, vocabulary)?;
        Some((vocabulary.show(key, Type::One(kind)), inner))
    };
    let entries: Vec<_> = vocabulary.values(kind).into_iter().filter_map(entry).collect();
    if entries.is_empty() { None } else { Some(Given::Map(entries)) }
}

/// Rust's escapes are RON's too, and they keep control characters out of the file.
fn string(text: &str) -> String {
    format!("{text:?}")
}

fn word(text: &str) -> String {
    if text.parse().is_ok_and(|number: i64| number.to_string() == text) {
        text.to_owned()
    } else {
        string(text)
    }
}

fn joined(parts: impl Iterator<Item = String>) -> String {
    parts.collect::<Vec<_>>().join(", ")
}

fn map(entries: &[(String, Given)]) -> String {
    let value = |given: &Given| match given {
        Given::One(text) => word(text),
        Given::Set(words) => format!("[{}]", joined(words.iter().map(word))),
        Given::Map(entries) => map(entries),
    };
    format!(
        "{{{}}}",
        joined(entries.iter().map(|(name, given)| format!("{}: {}", string(name), value(given))))
    )
}
