//! A game shown move by move.

mod memory;
mod page;
mod rounds;
mod wells;

use std::io::{self, Write};
use std::ops::RangeInclusive;

use super::Styling;
use crate::model::{Given, RuleSet};
use crate::replay::{Step, Verdict};
use crate::table::Occasion;
use crate::wording::{counted, printable};

/// The part of a game that is to be shown.
pub struct Story<'a> {
    pub verdict: &'a Verdict,
    /// Rounds in a game of tricks, and moves in a well.
    pub range: RangeInclusive<usize>,
}

impl Story<'_> {
    /// The rounds or moves that were replayed.
    pub fn length(&self) -> usize {
        position(self.verdict.tally.last_move).unwrap_or(0)
    }

    /// The moves in the range, with the start and the end if it reaches them.
    fn steps(&self) -> impl Iterator<Item = Step> {
        let (first, last) = (*self.range.start(), *self.range.end());
        let place = move |step: &Step| match step.occasion {
            Occasion::End => self.length().max(1),
            occasion => position(occasion).unwrap_or(1),
        };
        let steps = self.verdict.steps().skip_while(move |step| place(step) < first);
        steps.take_while(move |step| place(step) <= last)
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
        for problem in self.verdict.warnings().iter().chain(self.verdict.unmet()) {
            writeln!(out, "{}", styling.diagnostic(problem))?;
        }
        self.ending().iter().try_for_each(|line| writeln!(out, "{}", printable(line)))
    }

    /// The value of each given, whether it comes from the log or from the rules.
    fn givens(&self) -> Vec<String> {
        let rules = self.verdict.rules();
        let (vocabulary, values) =
            (&rules.vocabulary, self.verdict.replay.opening.registers(rules));
        let line = |Given { fact, .. }: &Given| {
            let shown = fact
                .registers(vocabulary)
                .map(|at| vocabulary.show(values[at.0 as usize], fact.ty));
            let entries: Vec<_> = match fact.per_player {
                true => vocabulary
                    .players
                    .iter()
                    .zip(shown)
                    .map(|(name, value)| format!("{name} {value}"))
                    .collect(),
                false => shown.collect(),
            };
            format!("{}: {}", fact.name, entries.join(", "))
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
                counted(all, "violation"),
                all - unexpected
            ),
        };
        [scores, lines, Some(violations)].into_iter().flatten().collect()
    }
}

/// What `--range` counts: the round, or the move in a well.
fn position(occasion: Occasion) -> Option<usize> {
    occasion.round().or(occasion.move_number())
}

/// The violations of some steps and what they remembered, as indented lines.
fn write_notes(
    steps: &[Step],
    rules: &RuleSet,
    styling: Styling,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut note = |mark: String, text: String| {
        writeln!(out, "    {mark} {}", styling.wrap(&printable(&text), 6).join("\n      "))
    };
    for step in steps {
        let when = step
            .occasion
            .move_number()
            .map(|number| format!("move {number}, "))
            .unwrap_or_default();
        let told = step
            .violations
            .iter()
            .map(|violation| format!("{}: {}", violation.rule, violation.summary()));
        let untold = (step.untold > 0).then(|| counted(step.untold, "more violation"));
        told.chain(untold)
            .try_for_each(|text| note(styling.paint(Styling::BAD, '!'), format!("{when}{text}")))?;
    }
    let changes = memory::in_words(steps.iter().flat_map(|step| &step.changes), rules);
    changes.into_iter().try_for_each(|change| note(styling.paint(Styling::FAINT, '+'), change))
}

/// The colours that cards can be drawn in.
const INKS: [&str; 6] = ["blue", "red", "yellow", "green", "purple", "cyan"];

/// A game's colour is drawn in the ink of its own name, or else in the next one.
fn ink(colours: &[String], colour: usize) -> usize {
    INKS.iter()
        .position(|ink| colours[colour].eq_ignore_ascii_case(ink))
        .unwrap_or(colour % INKS.len())
}
