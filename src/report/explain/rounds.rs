//! A game of tricks as a table of rounds by player.

use std::io::{self, Write};

use anstyle::AnsiColor;
use unicode_width::UnicodeWidthStr;

use super::{INKS, Story, ink, write_notes};
use crate::eval::{Field, Kind, Seat, Vocabulary};
use crate::model::RuleSet;
use crate::replay::Step;
use crate::report::Styling;
use crate::report::styling::padded;
use crate::table::Move;
use crate::wording::printable;

const TERMINAL_INKS: [AnsiColor; INKS.len()] = [
    AnsiColor::Blue,
    AnsiColor::Red,
    AnsiColor::Yellow,
    AnsiColor::Green,
    AnsiColor::Magenta,
    AnsiColor::Cyan,
];

struct Sheet<'a> {
    rules: &'a RuleSet,
    vocabulary: &'a Vocabulary,
    styling: Styling,
    widths: Vec<usize>,
}

pub fn write(story: &Story, styling: Styling, out: &mut dyn Write) -> io::Result<()> {
    let vocabulary = &story.verdict.rules().vocabulary;
    let widest =
        |kind| vocabulary.names(kind).iter().map(|name| printable(name).width()).max().unwrap_or(0);
    let seats = vocabulary.players.iter().map(|player| (player.as_str(), widest(Kind::Card) + 3));
    let (player, colour) = (widest(Kind::Player), widest(Kind::Colour));
    let columns: Vec<_> = [("Round", 0)]
        .into_iter()
        .chain(seats)
        .chain([("Leader", player), ("Colour", colour), ("Winner", player)])
        .collect();
    let sheet = Sheet {
        rules: story.verdict.rules(),
        vocabulary,
        styling,
        widths: columns.iter().map(|(title, width)| title.width().max(*width)).collect(),
    };

    sheet.row(columns.iter().map(|(title, _)| styling.paint(Styling::STRONG, title)), out)?;
    let mut round = Vec::new();
    for step in story.steps() {
        if step.turn.is_none_or(|turn| turn.leads) {
            sheet.round(&std::mem::take(&mut round), out)?;
        }
        match step.turn {
            Some(_) => round.push(step),
            None => write_notes(&[step], sheet.rules, styling, out)?,
        }
    }
    sheet.round(&round, out)?;
    writeln!(
        out,
        "\n{}",
        styling.paint(
            Styling::FAINT,
            "! a violation   (…) a play with no effect   + newly remembered"
        )
    )
}

impl Sheet<'_> {
    fn row(&self, cells: impl Iterator<Item = String>, out: &mut dyn Write) -> io::Result<()> {
        let cells: Vec<_> =
            cells.zip(&self.widths).map(|(cell, &width)| padded(&cell, width)).collect();
        writeln!(out, "{}", cells.join("  ").trim_end())
    }

    fn round(&self, steps: &[Step], out: &mut dyn Write) -> io::Result<()> {
        let Some(lead) = steps.first().and_then(|lead| lead.turn) else { return Ok(()) };
        let name = |player: Option<Seat>| {
            player.map_or("nobody", |player| self.vocabulary.player(player)).to_owned()
        };
        let played_by = |player| {
            let own = steps.iter().find(|step| step.turn.is_some_and(|turn| turn.player == player));
            own.map(|step| self.cell(step))
        };
        let colour = steps.iter().find(|step| step.stands).and_then(card).map(|card| {
            let colour = self.colour_of(card);
            self.inked(colour, &self.vocabulary.colours[colour])
        });
        let winner = steps.last().and_then(|last| last.round_end).map(|end| name(end.winner));
        let cells = self.vocabulary.seats().map(played_by).chain([
            Some(name(Some(lead.leader))),
            colour,
            winner,
        ]);
        let cells = cells.map(|cell| cell.unwrap_or_else(|| "-".to_owned()));
        self.row([lead.round.to_string()].into_iter().chain(cells), out)?;
        write_notes(steps, self.rules, self.styling, out)
    }

    fn cell(&self, step: &Step) -> String {
        let shown = card(step)
            .map(|card| self.inked(self.colour_of(card), self.vocabulary.card_name(card)))
            .unwrap_or_default();
        let mark = if step.violations.is_empty() {
            String::new()
        } else {
            self.styling.paint(Styling::BAD, '!')
        };
        if step.stands { format!("{shown}{mark}") } else { format!("({shown}){mark}") }
    }

    fn colour_of(&self, card: usize) -> usize {
        Field::COLOUR.of(self.vocabulary.deck[card]) as usize
    }

    fn inked(&self, colour: usize, text: &str) -> String {
        self.styling.paint(
            TERMINAL_INKS[ink(&self.vocabulary.colours, colour)].on_default().bold(),
            printable(text),
        )
    }
}

pub fn card(step: &Step) -> Option<usize> {
    match step.made? {
        Move::Play(card) => Some(card.0.into()),
        _ => None,
    }
}
