//! Writes tidy logs.

use std::fmt;

use super::MATCH;
use super::{Content, Words, WrittenValue};
use crate::eval::{Seat, Vocabulary};
use crate::model::{RuleSet, Table};
use crate::table::{Move, Transcript};
use crate::wording::printable;

/// A game that is to be written as a log.
#[derive(Clone, Debug, Default)]
pub struct NewLog {
    /// Comment lines above the log.
    pub heading: Vec<String>,
    /// The `rules` field.
    pub rules: Option<String>,
    /// If it is a match: the deals before `game`, which is its last.
    pub earlier_deals: Option<Vec<Transcript>>,
    pub game: Transcript,
    /// A comment for each of the first moves in a well.
    pub remarks: Vec<String>,
    /// Each seat with whoever played in it, for `meta`.
    pub entrants: Vec<(String, String)>,
    pub expected: Vec<ExpectedEnd>,
    /// The players' scores that it is to expect.
    pub scores: Vec<(&'static str, i64)>,
}

/// A violation `at end` that a new log lists in its `expect`.
#[derive(Clone, Copy, Debug)]
pub struct ExpectedEnd {
    pub rule: usize,
    pub player: Option<Seat>,
    /// In a match.
    pub deal: Option<usize>,
}

impl NewLog {
    pub fn of(game: Transcript) -> Self {
        Self { game, ..Self::default() }
    }

    pub fn text(&self, rules: &RuleSet) -> String {
        fmt::from_fn(|f| self.write(f, rules)).to_string()
    }

    fn write(&self, f: &mut fmt::Formatter, rules: &RuleSet) -> fmt::Result {
        for line in &self.heading {
            writeln!(f, "// {}", printable(line))?;
        }
        writeln!(
            f,
            "{}(",
            if self.earlier_deals.is_some() { MATCH } else { rules.table().log_name() }
        )?;
        if let Some(name) = &self.rules {
            writeln!(f, "    rules: {},", string(name))?;
        }
        if rules.player_counts.is_some() && !self.game.opening.has_hands() {
            writeln!(f, "    players: {},", rules.seat_count())?;
        }
        if !self.entrants.is_empty() {
            let seats = self
                .entrants
                .iter()
                .map(|(seat, who)| format!("{}: {}", string(seat), string(who)));
            writeln!(f, "    meta: (entrants: {{{}}}),", joined(seats))?;
        }
        if let Some(earlier) = &self.earlier_deals {
            write_deals(f, earlier.iter().chain([&self.game]), rules)?;
        } else {
            write_opening(f, &Content::of_opening(&self.game.opening, rules))?;
            match rules.table() {
                Table::Tricks => write_rounds(f, &self.game, &rules.vocabulary)?,
                Table::Well => self.write_drops(f, rules)?,
            }
        }
        let violations = joined(self.expected.iter().map(|own| own.text(rules)));
        let scores =
            self.scores.iter().map(|(player, score)| format!("{}: {score}", string(player)));
        let expect = [
            (!self.expected.is_empty()).then(|| format!("violations: [{violations}]")),
            (!self.scores.is_empty()).then(|| format!("scores: {{{}}}", joined(scores))),
        ];
        if expect.iter().any(Option::is_some) {
            writeln!(f, "    expect: ({}),", joined(expect.into_iter().flatten()))?;
        }
        writeln!(f, ")")
    }

    fn write_drops(&self, f: &mut fmt::Formatter, rules: &RuleSet) -> fmt::Result {
        writeln!(f, "    moves: [")?;
        for (index, &made) in self.game.moves.iter().enumerate() {
            match made {
                // A list of one type is easier for a program to read, and a hold is a string.
                Move::Drop { position, rotation, .. } if rules.hold().is_none() => {
                    let figure = word(made.name(&rules.vocabulary));
                    write!(
                        f,
                        "        (figure: {figure}, position: {position}, rotation: {rotation}),"
                    )?;
                }
                _ => write!(f, "        {},", string(&made.text(&rules.vocabulary)))?,
            }
            if let Some(remark) = self.remarks.get(index) {
                write!(f, " // {}", printable(remark))?;
            }
            writeln!(f)?;
        }
        writeln!(f, "    ],")
    }
}

impl ExpectedEnd {
    fn text(self, rules: &RuleSet) -> String {
        let rule = format!("rule: {}", string(&rules.rules[self.rule].name));
        let deal = self.deal.map(|deal| format!("deal: {deal}"));
        let player =
            self.player.map(|seat| format!("player: {}", string(rules.vocabulary.player(seat))));
        format!("({})", joined([rule].into_iter().chain(deal).chain(player)))
    }
}

fn write_deals<'a>(
    f: &mut fmt::Formatter,
    deals: impl Iterator<Item = &'a Transcript>,
    rules: &RuleSet,
) -> fmt::Result {
    writeln!(f, "    deals: [")?;
    for deal in deals {
        let fields = fmt::from_fn(|f| {
            write_opening(f, &Content::of_opening(&deal.opening, rules))?;
            write_rounds(f, deal, &rules.vocabulary)
        });
        writeln!(f, "        (")?;
        for line in fields.to_string().lines() {
            writeln!(f, "        {line}")?;
        }
        writeln!(f, "        ),")?;
    }
    writeln!(f, "    ],")
}

fn write_opening(f: &mut fmt::Formatter, content: &Content) -> fmt::Result {
    let entry =
        |(name, cards): &(String, Words)| format!("{}: {}", string(name), list(cards.iter()));
    if !content.given.is_empty() {
        writeln!(f, "    given: {},", map(&content.given))?;
    }
    if !content.hands.is_empty() {
        writeln!(f, "    hands: {{")?;
        for hand in &content.hands {
            writeln!(f, "        {},", entry(hand))?;
        }
        writeln!(f, "    }},")?;
    }
    if !content.piles.is_empty() {
        writeln!(f, "    piles: {{{}}},", joined(content.piles.iter().map(entry)))?;
    }
    if let Some(rows) = &content.stack {
        writeln!(f, "    stack: {},", list(rows.iter()))?;
    }
    Ok(())
}

fn write_rounds(f: &mut fmt::Formatter, game: &Transcript, vocabulary: &Vocabulary) -> fmt::Result {
    let names = |moves: &[Move]| list(moves.iter().map(|made| made.name(vocabulary)));
    if !game.before_the_rounds().is_empty() {
        writeln!(f, "    calls: {},", names(game.before_the_rounds()))?;
    }
    writeln!(f, "    rounds: [")?;
    for round in game.rounds() {
        writeln!(f, "        {},", names(round))?;
    }
    writeln!(f, "    ],")
}

fn list<'a>(texts: impl Iterator<Item = &'a str>) -> String {
    format!("[{}]", joined(texts.map(string)))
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

fn map(entries: &[(String, WrittenValue)]) -> String {
    let value = |given: &WrittenValue| match given {
        WrittenValue::One(text) => word(text),
        WrittenValue::Set(words) => format!("[{}]", joined(words.iter().map(word))),
        WrittenValue::Map(entries) => map(entries),
    };
    format!(
        "{{{}}}",
        joined(entries.iter().map(|(name, given)| format!("{}: {}", string(name), value(given))))
    )
}
