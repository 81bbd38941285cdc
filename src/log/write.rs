//! Writes tidy logs.

use std::fmt;

use super::Given;
use crate::blocks::bits;
use crate::model::{RuleSet, Table};
use crate::table::{Move, State};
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
    /// The cards of each pile that is dealt, in the order of the rules' `deal`.
    pub piles: Vec<u64>,
    pub calls: Vec<Move>,
    /// A line for each round, or for each move in a well.
    pub lines: Vec<Vec<Move>>,
    /// A comment for each of the first lines of moves.
    pub remarks: Vec<String>,
}

impl Transcript {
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
            let piles = rules.piles().iter().zip(&self.piles);
            writeln!(
                f,
                "    piles: {{{}}},",
                joined(piles.map(|(pile, &set)| format!(
                    "{}: [{}]",
                    string(&pile.name),
                    cards(set)
                )))
            )?;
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
