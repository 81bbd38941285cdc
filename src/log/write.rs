//! Writes tidy logs.

use std::fmt;

use super::Given;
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
        if let Some(hands) = &self.hands {
            writeln!(f, "    hands: {{")?;
            for (player, &hand) in vocabulary.players.iter().zip(hands) {
                let cards = joined(
                    crate::blocks::bits(hand).map(|card| string(vocabulary.card_name(card))),
                );
                writeln!(f, "        {}: [{cards}],", string(player))?;
            }
            writeln!(f, "    }},")?;
        }
        let tricks = rules.table() == Table::Tricks;
        writeln!(f, "    {}: [", if tricks { "rounds" } else { "moves" })?;
        for (index, line) in self.lines.iter().enumerate() {
            let moves = joined(line.iter().map(|&made| match made {
                Move::Play(card) => string(vocabulary.card_name(card.0.into())),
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
        Given::ByPlayer(entries) => map(entries),
    };
    format!(
        "{{{}}}",
        joined(entries.iter().map(|(name, given)| format!("{}: {}", string(name), value(given))))
    )
}
