//! A game shown move by move.

mod calls;
mod json;
pub mod memory;
mod rounds;
mod wells;

use std::io::{self, Write};
use std::ops::RangeInclusive;

use super::Styling;
use crate::diagnostic::Diagnostic;
use crate::eval::{Kind, NONE, Register, Type, Value};
use crate::model::{Given, Pile, RuleSet};
use crate::replay::{
    DealVerdict, Listing, MatchVerdict, Position, Step, Verdict, in_brief, totals_in_words,
};
use crate::table::{Move, Occasion};
use crate::wording::{counted, names_or_nobody, printable};

/// The part of a log that is to be shown.
pub struct Chronicle<'a> {
    pub verdict: &'a Verdict,
    /// The deals of a match, from 1.
    pub deals: RangeInclusive<usize>,
    /// Within each of those: rounds in a game of tricks, and moves in a well.
    pub range: RangeInclusive<usize>,
    /// Whether the text says what was legal at a move that breaks no rule too.
    pub lists_every_move: bool,
}

/// The same for one deal, or for the game of a well.
pub struct Story<'a> {
    pub verdict: &'a Verdict,
    pub deal: &'a DealVerdict,
    pub range: RangeInclusive<usize>,
    pub lists_every_move: bool,
}

impl<'a> Chronicle<'a> {
    pub fn stories(&self) -> impl Iterator<Item = Story<'a>> {
        let Self { verdict, lists_every_move, .. } = *self;
        if let Some(whole) = verdict.as_match() {
            whole.link_causes();
        }
        let shown = (1..).zip(verdict.deals()).filter(|(number, _)| self.deals.contains(number));
        shown.map(move |(_, deal)| Story {
            verdict,
            deal,
            range: self.range.clone(),
            lists_every_move,
        })
    }

    /// Refuses ranges that lie after the end of the log.
    pub fn require_something(&self) -> Result<(), Diagnostic> {
        let Some(longest) = self.stories().map(|story| story.length()).max() else {
            let message = format!(
                "this log has only {} to show",
                counted(self.verdict.deals().len(), "deal")
            );
            return Err(Diagnostic::usage(message, "choose an earlier one with `--deal`"));
        };
        if *self.range.start() <= longest.max(1) {
            return Ok(());
        }
        let length = counted(
            longest,
            if self.verdict.rules().tricks().is_some() { "round" } else { "move" },
        );
        let message = format!("the range starts after the end of this game, which has {length}");
        Err(Diagnostic::usage(message, "choose an earlier range"))
    }

    pub fn write(&self, styling: Styling, out: &mut dyn Write) -> io::Result<()> {
        let (rules, path) = (self.verdict.rules(), &self.verdict.record().name());
        writeln!(out, "{}, as {}", styling.paint(Styling::STRONG, printable(path)), rules.name())?;
        let totals = self.verdict.as_match().map(MatchVerdict::running_totals).unwrap_or_default();
        for story in self.stories() {
            story.write(&totals, styling, out)?;
        }
        if rules.tricks().is_some() {
            rounds::write_key(rules, styling, out)?;
        }
        for problem in self.verdict.warnings().iter().chain(self.verdict.unmet()) {
            writeln!(out, "{}", styling.diagnostic(problem))?;
        }
        ending(self.verdict).iter().try_for_each(|line| writeln!(out, "{}", printable(line)))
    }

    pub fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        let totals = self.verdict.as_match().map(MatchVerdict::running_totals).unwrap_or_default();
        self.stories().try_for_each(|story| story.write_json(&totals, out))
    }
}

impl Story<'_> {
    /// The rounds or moves that were replayed.
    pub fn length(&self) -> usize {
        position(self.deal.tally.last_move).unwrap_or(0)
    }

    /// The round or the move that a step goes with. The start and the calls go with the first.
    pub fn place(&self, occasion: Occasion) -> usize {
        match occasion {
            Occasion::End => self.length().max(1),
            _ => position(occasion).unwrap_or(1),
        }
    }

    /// The steps in the range.
    fn steps(&self) -> impl Iterator<Item = Step> {
        let listing = if self.lists_every_move { Listing::Always } else { Listing::AtViolations };
        let steps = self
            .deal
            .steps(listing)
            .take_while(|step| self.place(step.occasion) <= *self.range.end());
        steps.filter(|step| self.range.contains(&self.place(step.occasion)))
    }

    /// The steps up to the end of the range, each with its legal moves and what it leads to.
    pub fn positions(&self) -> impl Iterator<Item = (Step, Position)> {
        let all = self.deal.steps(Listing::Always).with_positions();
        all.take_while(|(step, _)| self.place(step.occasion) <= *self.range.end())
    }

    /// `totals` are those after each deal of a match.
    fn write(
        &self,
        totals: &[Vec<Value>],
        styling: Styling,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let (rules, number) = (self.verdict.rules(), self.deal.replay.deal);
        if let Some(number) = number {
            let gap = if number == 1 { "\n" } else { "" };
            writeln!(out, "{gap}{}", styling.paint(Styling::STRONG, format!("Deal {number}")))?;
        }
        self.givens().iter().try_for_each(|given| writeln!(out, "{}", printable(given)))?;
        writeln!(out)?;
        match rules.tricks() {
            Some(_) => rounds::write(self, styling, out)?,
            None => wells::write(self, styling, out)?,
        }
        if let Some((number, scores)) = number.zip(self.deal.tally.scores.as_ref()) {
            writeln!(out, "scores: {}", printable(&totals_in_words(scores, rules)))?;
            writeln!(out, "totals: {}\n", printable(&totals_in_words(&totals[number - 1], rules)))?;
        }
        Ok(())
    }

    /// The piles, and the value of each given, whether it comes from the log or from the rules.
    pub fn givens(&self) -> Vec<String> {
        let rules = self.verdict.rules();
        let (vocabulary, values) =
            (&rules.vocabulary, self.deal.replay.game.opening.registers(rules));
        let line = |Given { fact, .. }: &Given| {
            let entry = |register: Register| {
                let mut words = fact.keys(register, vocabulary);
                words.push(vocabulary.show(values[register.0 as usize], fact.ty));
                words.join(" ")
            };
            let entries: Vec<_> = fact.registers(vocabulary).into_iter().map(entry).collect();
            format!("{}: {}", fact.name, entries.join(", "))
        };
        let piles = rules.piles().iter().filter(|pile| values[pile.register.0 as usize] != 0);
        let pile = |pile: &Pile| {
            let cards = pile.cards(&values, vocabulary).into_iter();
            let names =
                Vec::from_iter(cards.map(|card| vocabulary.show(card, Type::One(Kind::Card))));
            format!("{}: {}", pile.name, names.join(", "))
        };
        // One that is none or false by default is an extra, which most games leave out.
        let is_used = |given: &&Given| {
            let register = given.fact.register.0 as usize;
            let is_off =
                rules.registers[register] == if given.fact.ty == Type::TRUTH { 0 } else { NONE };
            let is_none = is_off && values[register] == rules.registers[register];
            !(is_none && given.has_default && given.fact.per.is_empty())
        };
        // A match tells its deals and totals in other lines, so these are only for a log that gives them.
        let stated = self.deal.replay.game.opening.stated();
        let is_told_by_the_match = |Given { fact, .. }: &Given| {
            rules.as_match().is_some_and(|own| [own.deal, own.totals].contains(&fact.register))
                && !fact.registers(vocabulary).iter().any(|register| stated.contains(register))
        };
        let givens =
            rules.givens.iter().filter(is_used).filter(|given| !is_told_by_the_match(given));
        givens.map(line).chain(piles.map(pile)).collect()
    }
}

/// How the whole game came out.
pub fn ending(verdict: &Verdict) -> Vec<String> {
    let outcome = verdict.outcome();
    let what = outcome.deals.map_or("scores".to_owned(), |deals| {
        format!("totals after {}", counted(deals.len(), "deal"))
    });
    let scores = outcome.scores.map(|scores| {
        let scores: Vec<_> =
            scores.iter().map(|(player, score)| format!("{player} {score}")).collect();
        format!("{what}: {}", scores.join(", "))
    });
    let scores = scores.or(outcome.score.map(|score| format!("score: {score}")));
    let won_by = outcome.won_by.map(|names| format!("won by: {}", names_or_nobody(&names)));
    let lines = outcome.lines.map(|lines| format!("lines cleared: {lines}"));
    let (all, unexpected) = (verdict.count(), verdict.unexpected());
    let status = if verdict.passed() { "passes" } else { "fails" };
    let violations = match all {
        0 => format!("no violations; the log {status}"),
        _ => format!(
            "{}, {} of them expected; the log {status}",
            counted(all, "violation"),
            all - unexpected
        ),
    };
    [scores, won_by, lines, Some(violations)].into_iter().flatten().collect()
}

/// A card or a call, with a mark if it broke a rule, and in brackets if it had no effect.
fn marked(step: &Step, shown: String, styling: Styling) -> String {
    let mark =
        if step.violations.is_empty() { String::new() } else { styling.paint(Styling::BAD, '!') };
    if step.stands { shown + &mark } else { format!("({shown}){mark}") }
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
    let mut last_card = None;
    for step in steps {
        if let Some(card @ Move::Play(_)) = step.made {
            last_card = Some(card.name(&rules.vocabulary));
        }
        let when = step.occasion.label().map(|label| format!("{label}, ")).unwrap_or_default();
        if let (Occasion::Call { round: 1.., .. }, Some(call), Some(turn)) =
            (step.occasion, step.made, step.turn)
        {
            let (player, call) =
                (rules.vocabulary.player(turn.player), call.text(&rules.vocabulary));
            let after = last_card.map(|card| format!("after {card}, ")).unwrap_or_default();
            let call = if step.stands { call } else { format!("({call})") };
            note(styling.paint(Styling::STRONG, '>'), format!("{when}{after}{player}: {call}"))?;
        }
        let told = step
            .violations
            .iter()
            .map(|violation| format!("{}: {}", violation.rule, violation.summary()));
        let untold = (step.untold > 0).then(|| counted(step.untold, "more violation"));
        told.chain(untold)
            .try_for_each(|text| note(styling.paint(Styling::BAD, '!'), format!("{when}{text}")))?;
        if let Some(legal) = &step.legal {
            note(
                styling.paint(Styling::FAINT, '?'),
                format!("{when}{}", in_brief(legal, &rules.vocabulary)),
            )?;
        }
    }
    let changes = memory::in_words(steps.iter().flat_map(|step| &step.changes), rules);
    changes.into_iter().try_for_each(|change| note(styling.paint(Styling::FAINT, '+'), change))
}
