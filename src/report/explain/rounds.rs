//! A game of tricks as a table of rounds by player.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::{Story, calls, marked, write_notes};
use crate::eval::{Kind, Seat, Vocabulary};
use crate::model::RuleSet;
use crate::replay::Step;
use crate::report::Styling;
use crate::report::ink::{Ink, inks};
use crate::report::styling::padded;
use crate::table::Within;
use crate::wording::printable;

struct Sheet<'a> {
    rules: &'a RuleSet,
    vocabulary: &'a Vocabulary,
    styling: Styling,
    widths: Vec<usize>,
    inks: Vec<Ink>,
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
        inks: inks(&vocabulary.colours),
        widths: columns.iter().map(|(title, width)| title.width().max(*width)).collect(),
    };

    let mut heading = Some(columns.iter().map(|(title, _)| styling.paint(Styling::STRONG, title)));
    let mut steps = story.steps().peekable();
    while let Some(first) = steps.next() {
        let part = |step: &Step| match step.turn?.within {
            Within::Phase(phase) => Some((phase, 0)),
            Within::Round { number, .. } => Some((0, number)),
        };
        let (own, within) = (part(&first), first.turn.map(|turn| turn.within));
        let same = std::iter::from_fn(|| steps.next_if(|next| own.is_some() && part(next) == own));
        let group: Vec<_> = [first].into_iter().chain(same).collect();
        if matches!(within, Some(Within::Round { .. })) || !sheet.rules.has_opening_phases() {
            heading.take().map_or(Ok(()), |titles| sheet.row(titles, out))?;
        }
        match within {
            None => write_notes(&group, sheet.rules, styling, out)?,
            Some(Within::Phase(phase)) => calls::write(phase, &group, sheet.rules, styling, out)?,
            Some(Within::Round { number, leader, .. }) => {
                sheet.round(number, leader, &group, out)?;
            }
        }
    }
    // A table of calls has left a blank line.
    if heading.is_none() || story.deal.tally.last_move.call_number().is_none() {
        writeln!(out)?;
    }
    Ok(())
}

pub fn write_key(rules: &RuleSet, styling: Styling, out: &mut dyn Write) -> io::Result<()> {
    let calls = if rules.has_calls_during_play() { "> a call   " } else { "" };
    let key =
        format!("{calls}! a violation   (…) no effect   ? what was legal   + newly remembered");
    writeln!(out, "{}", styling.paint(Styling::FAINT, key))
}

impl Sheet<'_> {
    fn row(&self, cells: impl Iterator<Item = String>, out: &mut dyn Write) -> io::Result<()> {
        let cells: Vec<_> =
            cells.zip(&self.widths).map(|(cell, &width)| padded(&cell, width)).collect();
        writeln!(out, "{}", cells.join("  ").trim_end())
    }

    fn round(
        &self,
        number: usize,
        leader: Seat,
        steps: &[Step],
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let name = |player: Option<Seat>| {
            player.map_or("nobody", |player| self.vocabulary.player(player)).to_owned()
        };
        let cards = || steps.iter().filter(|step| card(step).is_some());
        let played_by = |player| {
            let own = cards().find(|step| step.turn.is_some_and(|turn| turn.player == player));
            own.map(|step| self.cell(step))
        };
        let colour = cards().rfind(|step| step.stands).and_then(|last| last.round_colour);
        let colour =
            colour.map(|colour| self.inked(Some(colour), &self.vocabulary.colours[colour]));
        let winner = steps.iter().find_map(|step| step.round_end).map(|end| name(end.winner));
        let cells = self.vocabulary.seats().map(played_by).chain([
            Some(name(Some(leader))),
            colour,
            winner,
        ]);
        let cells = cells.map(|cell| cell.unwrap_or_else(|| "-".to_owned()));
        self.row([number.to_string()].into_iter().chain(cells), out)?;
        write_notes(steps, self.rules, self.styling, out)
    }

    fn cell(&self, step: &Step) -> String {
        let shown = card(step).map(|card| self.inked(step.colour, self.vocabulary.card_name(card)));
        marked(step, shown.unwrap_or_default(), self.styling)
    }

    fn inked(&self, colour: Option<usize>, text: &str) -> String {
        let ink = colour.map(|colour| self.inks[colour].style());
        self.styling.paint(ink.unwrap_or_default().bold(), printable(text))
    }
}

fn card(step: &Step) -> Option<usize> {
    step.made?.card().map(|card| card.0.into())
}
