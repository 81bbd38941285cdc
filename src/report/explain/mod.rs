//! A game shown move by move.

mod page;
mod rounds;
mod wells;

use std::io::{self, Write};
use std::ops::RangeInclusive;

use super::Styling;
use crate::model::Given;
use crate::replay::{Beat, Narration, Verdict};
use crate::wording::printable;

/// The part of a game that is to be shown.
pub struct Story<'a> {
    pub verdict: &'a Verdict,
    /// Rounds in a game of tricks, and moves in a well.
    pub range: RangeInclusive<usize>,
}

impl Story<'_> {
    /// The moves that one step of the range takes.
    fn stride(&self) -> usize {
        self.verdict.rules().vocabulary.players.len().max(1)
    }

    /// The rounds or moves that were replayed.
    pub fn length(&self) -> usize {
        (self.verdict.replay.len() - self.verdict.unplayed()).div_ceil(self.stride())
    }

    /// The moves in the range, with the start and the end if it reaches them.
    fn beats(&self) -> impl Iterator<Item = Beat> {
        let (first, last) = (*self.range.start(), *self.range.end());
        let before = if first <= 1 { 0 } else { 1 + (first - 1) * self.stride() };
        let through = if last >= self.length() { usize::MAX } else { 1 + last * self.stride() };
        Narration::thorough(self.verdict).take(through).skip(before)
    }

    pub fn write(&self, styling: Styling, out: &mut dyn Write) -> io::Result<()> {
        let (rules, path) = (self.verdict.rules(), self.verdict.replay.record.source.name());
        writeln!(out, "{}, as {}", styling.paint(Styling::STRONG, printable(path)), rules.name())?;
        self.givens().iter().try_for_each(|given| writeln!(out, "{}", printable(given)))?;
        writeln!(out)?;
        match rules.tricks() {
            Some(_) => rounds::write(self, styling, out)?,
            None => wells::write(self, styling, out)?,
        }
        for problem in self.verdict.unmet() {
            writeln!(out, "{}", styling.diagnostic(problem))?;
        }
        self.ending().iter().try_for_each(|line| writeln!(out, "{}", printable(line)))
    }

    /// The value of each given, whether it comes from the log or from the rules.
    fn givens(&self) -> Vec<String> {
        let (rules, opening) = (self.verdict.rules(), &self.verdict.replay.opening.0);
        let line = |Given { fact, .. }: &Given| {
            let shown = |player: usize| {
                let register = fact.register.plus(player);
                let chosen =
                    opening.iter().find(|(set, _)| *set == register).map(|&(_, value)| value);
                rules
                    .vocabulary
                    .show(chosen.unwrap_or(rules.registers[register.0 as usize]), fact.ty)
            };
            let players = rules
                .vocabulary
                .players
                .iter()
                .enumerate()
                .map(|(player, name)| format!("{name} {}", shown(player)));
            format!(
                "{}: {}",
                fact.name,
                if fact.per_player { players.collect::<Vec<_>>().join(", ") } else { shown(0) }
            )
        };
        rules.givens.iter().map(line).collect()
    }

    /// How the whole game came out.
    fn ending(&self) -> Vec<String> {
        let (verdict, outcome) = (self.verdict, self.verdict.outcome());
        let scores = outcome.scores.map(|scores| {
            let scores: Vec<_> =
                scores.iter().map(|(player, score)| format!("{player} {score}")).collect();
            format!("scores: {}", scores.join(", "))
        });
        let lines = outcome.lines.map(|lines| format!("lines cleared: {lines}"));
        let (all, unexpected) = (verdict.expected.len(), verdict.unexpected());
        let status = if verdict.passed() { "passes" } else { "fails" };
        let violations = match all {
            0 => format!("no violations; the log {status}"),
            _ => format!(
                "{}, {} of them expected; the log {status}",
                crate::wording::counted(all, "violation"),
                all - unexpected
            ),
        };
        [scores, lines, Some(violations)].into_iter().flatten().collect()
    }
}

/// The violations of some beats and what they remembered, as indented lines.
fn write_notes(beats: &[Beat], styling: Styling, out: &mut dyn Write) -> io::Result<()> {
    let mut note = |mark: String, text: String| {
        writeln!(out, "    {mark} {}", styling.wrap(&printable(&text), 6).join("\n      "))
    };
    for violation in beats.iter().flat_map(|beat| &beat.violations) {
        let when =
            violation.move_number.map(|number| format!("move {number}, ")).unwrap_or_default();
        note(
            styling.paint(Styling::BAD, '!'),
            format!("{when}{}: {}", violation.rule, violation.summary()),
        )?;
    }
    let mut merged: Vec<(&str, &str, Vec<&str>)> = Vec::new();
    for change in beats.iter().flat_map(|beat| &beat.changes) {
        match merged
            .iter_mut()
            .rfind(|(fact, ..)| *fact == change.fact)
            .filter(|(_, verb, _)| *verb == change.verb)
        {
            Some((.., values)) => values.push(&change.value),
            None => merged.push((&change.fact, change.verb, vec![&change.value])),
        }
    }
    merged.iter().try_for_each(|(fact, verb, values)| {
        note(styling.paint(Styling::FAINT, '+'), format!("{fact} {verb} {}", values.join(", ")))
    })
}

/// The colours that cards can be drawn in.
const INKS: [&str; 6] = ["blue", "red", "yellow", "green", "purple", "cyan"];

/// A game's colour is drawn in the ink of its own name, or else in the next one.
fn ink(colours: &[String], colour: usize) -> usize {
    INKS.iter()
        .position(|ink| colours[colour].eq_ignore_ascii_case(ink))
        .unwrap_or(colour % INKS.len())
}
