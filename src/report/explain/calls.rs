//! The calls of a phase, as a table by player.

use std::io::{self, Write};

use textwrap::core::display_width;

use super::write_notes;
use crate::model::RuleSet;
use crate::replay::Step;
use crate::report::Styling;
use crate::report::styling::padded;
use crate::wording::printable;

/// A row ends where the turn comes back to the left, as an auction is written down.
pub fn write(
    phase: usize,
    steps: &[Step],
    rules: &RuleSet,
    styling: Styling,
    out: &mut dyn Write,
) -> io::Result<()> {
    let vocabulary = &rules.vocabulary;
    let seat = |step: &Step| step.turn.map(|turn| turn.player);
    let cell = |step: &Step| {
        let text = step.made.map(|call| call.text(vocabulary)).unwrap_or_default();
        super::marked(step, printable(&text).into_owned(), styling)
    };
    let width = steps
        .iter()
        .map(cell)
        .chain(vocabulary.players.iter().cloned())
        .map(|text| display_width(&text))
        .max();
    let title = &vocabulary.phases[phase];
    let row = |first: &str, cells: Vec<String>, out: &mut dyn Write| {
        let cells: Vec<_> = cells.iter().map(|cell| padded(cell, width.unwrap_or(0))).collect();
        writeln!(
            out,
            "{}",
            format!("{}  {}", padded(first, display_width(title)), cells.join("  ")).trim_end()
        )
    };
    let strong = |text: &String| styling.paint(Styling::STRONG, text);
    row(&strong(title), vocabulary.players.iter().map(strong).collect(), out)?;
    for calls in steps.chunk_by(|a, b| seat(a) < seat(b)) {
        let own = |player| {
            calls.iter().find(|step| seat(step) == Some(player)).map(cell).unwrap_or_default()
        };
        row("", vocabulary.seats().map(own).collect(), out)?;
    }
    write_notes(steps, rules, styling, out)?;
    writeln!(out)
}
