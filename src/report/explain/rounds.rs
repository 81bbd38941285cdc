//! A game of tricks as a table of rounds by player.

use std::io::{self, Write};

use anstyle::AnsiColor;
use unicode_width::UnicodeWidthStr;

use super::{INKS, Story, ink, write_notes};
use crate::eval::{Field, Kind, Vocabulary};
use crate::replay::Beat;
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
        vocabulary,
        styling,
        widths: columns.iter().map(|(title, width)| title.width().max(*width)).collect(),
    };

    sheet.row(columns.iter().map(|(title, _)| styling.paint(Styling::STRONG, title)), out)?;
    let mut round = Vec::new();
    for beat in story.beats() {
        if beat.made.is_none() {
            sheet.round(&std::mem::take(&mut round), out)?;
            write_notes(&[beat], styling, out)?;
            continue;
        }
        round.push(beat);
        if round.len() == vocabulary.players.len() {
            sheet.round(&std::mem::take(&mut round), out)?;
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

    fn round(&self, beats: &[Beat], out: &mut dyn Write) -> io::Result<()> {
        let Some((number, _)) = beats.first().and_then(|lead| lead.made) else { return Ok(()) };
        let players = &self.vocabulary.players;
        let name = |player: Option<usize>| {
            player.map_or("nobody".to_owned(), |player| players[player].clone())
        };
        let played_by = |player| {
            beats.iter().find(|beat| beat.player == Some(player)).map(|beat| self.cell(beat))
        };
        let colour = beats.iter().find(|beat| beat.stands).and_then(card).map(|card| {
            let colour = self.colour_of(card);
            self.inked(colour, &self.vocabulary.colours[colour])
        });
        let winner = beats.last().and_then(|last| last.winner).map(name);
        let cells =
            (0..players.len()).map(played_by).chain([Some(name(beats[0].player)), colour, winner]);
        let cells = cells.map(|cell| cell.unwrap_or_else(|| "-".to_owned()));
        self.row([number.div_ceil(players.len()).to_string()].into_iter().chain(cells), out)?;
        write_notes(beats, self.styling, out)
    }

    fn cell(&self, beat: &Beat) -> String {
        let shown = card(beat)
            .map(|card| self.inked(self.colour_of(card), self.vocabulary.card_name(card)))
            .unwrap_or_default();
        let mark = if beat.violations.is_empty() {
            String::new()
        } else {
            self.styling.paint(Styling::BAD, '!')
        };
        if beat.stands { format!("{shown}{mark}") } else { format!("({shown}){mark}") }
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

pub fn card(beat: &Beat) -> Option<usize> {
    match beat.made? {
        (_, Move::Play(card)) => Some(card.0.into()),
        _ => None,
    }
}
