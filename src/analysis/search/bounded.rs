//! Games of tricks, one length after another: bounded model checking.

use super::judge::Witness;
use super::unrolled::Unrolled;
use super::{Findings, Goal};
use crate::circuit::{
    Circuit, FALSE, Forbidden, Game, Model, TRUE, UnknownMove, UnknownOpening, Wire,
};
use crate::log::Transcript;
use crate::table::{Call, Move};

/// The work for a question that only helps: whether two values are the same, or a game can be nicer.
const SIDE_EFFORT: u64 = 300_000;
/// The work for all the questions about how nice a game can be.
const NICETY_EFFORT: u64 = 2_000_000;

struct Unrolling<'a> {
    circuit: &'a Circuit,
    opening: &'a UnknownOpening<'a>,
    moves: Vec<UnknownMove>,
    /// For each step but the last, whether it has a violation.
    violations: Vec<Wire>,
}

impl Findings<'_> {
    /// Finding a game one move shorter is often far easier than ruling out all that are shorter still.
    pub(super) fn descend(&mut self, effort: u64) -> Result<(), String> {
        let mut length = usize::MAX;
        while self.best.is_some() && self.longest() < length && self.longest() > self.cleared + 1 {
            length = self.longest();
            self.unroll(length - 1, effort)?;
        }
        Ok(())
    }

    /// Asks about the lengths from `first` on. One that takes more than `effort` is passed over, as a
    /// longer game may be easy to find.
    /// Gives the name of something that the two sides declare in ways that do not match.
    pub(super) fn unroll(&mut self, first: usize, mut effort: u64) -> Result<(), String> {
        let (circuit, question) = (&Circuit::new(&self.allowance), self.question);
        let opening = &UnknownOpening::new(circuit, &self.sides())?;
        let mut unrolling =
            Unrolling { circuit, opening, moves: Vec::new(), violations: Vec::new() };
        let mut before = Unrolled::new(circuit, question, opening.games.clone());
        let mut pairs = before.pairs();
        for length in 0..=self.longest() {
            let last = unrolling.moves.last();
            let after = before.after(last, Forbidden::default());
            let is_met = after.is_met();
            let lacks_calls = !opening.has_calls.filter(|_| length == 0).unwrap_or(FALSE);
            let is_asked = length >= first.max(self.cleared);
            match is_asked.then(|| circuit.solve(&[is_met, lacks_calls], effort)).flatten() {
                Some(None) => self.clear(length),
                Some(Some(model)) => {
                    let nicest = unrolling.nicest(model, vec![is_met, lacks_calls], &after, self);
                    self.offer(nicest);
                    return Ok(());
                }
                None if circuit.is_spent() => return Ok(()),
                None if is_asked && first == 0 => effort = effort.min(SIDE_EFFORT),
                None => {}
            }
            // The start sees that a log has calls, even if it stops the game before the first.
            if let Some(has_calls) = opening.has_calls.filter(|_| length == 0 && is_asked)
                && let Some(witness) =
                    unrolling.stopped_before_a_call(circuit.and(is_met, has_calls), &after, self)
            {
                self.offer(Some(witness));
                return Ok(());
            }
            // A fault at the end of a log can hide what a step has done until a later one.
            let is_hidden = circuit.and(after.is_touched(), !is_met);
            let is_plain = (length > 0 || opening.has_calls.is_none())
                && circuit.rules_out(is_hidden, SIDE_EFFORT);
            before = before.going_on(last, is_plain);
            before.merge(&mut pairs, SIDE_EFFORT);
            unrolling
                .violations
                .push(circuit.any(before.games.iter().map(|game| game.broke(|_| true))));

            let next =
                UnknownMove::new(circuit, &before.games, last.map_or(TRUE, |last| last.is_call));
            if let Some(has_calls) = opening.has_calls.filter(|_| length == 0) {
                circuit.require(!circuit.xor(has_calls, next.is_call));
            }
            unrolling.moves.push(next);
        }
        if self.cleared > self.longest() && circuit.rules_out(TRUE, SIDE_EFFORT) {
            self.is_proved = true;
        }
        Ok(())
    }
}

impl Unrolling<'_> {
    /// A game of this length with as few needless violations as can be had, and a simple deal.
    fn nicest(
        &self,
        mut model: Model,
        mut wanted: Vec<Wire>,
        after: &Unrolled,
        findings: &mut Findings,
    ) -> Option<Witness> {
        let circuit = self.circuit;
        let is_needless = |rule: usize| after.question.goal != Goal::Breaks(rule);
        let needless = |game: &Game| {
            let hits = game.step.hits.iter().filter(|hit| is_needless(hit.rule));
            Vec::from_iter(hits.map(|hit| !hit.applies))
        };
        let last_steps =
            after.games.iter().flat_map(|game| [needless(game), needless(&game.finished().0)]);
        let earlier = self.violations.iter().map(|&any| !any);
        let niceties: Vec<_> = [circuit.all(earlier.clone())]
            .into_iter()
            .chain(earlier)
            .chain(last_steps.flatten())
            .chain(self.opening.niceties(circuit))
            .collect();

        let floor = findings.allowance.left().saturating_sub(NICETY_EFFORT);
        let mut is_current = false;
        for nicety in niceties.into_iter().take_while(|_| findings.allowance.left() > floor) {
            wanted.push(nicety);
            if !(is_current && model.holds(nicety)) {
                match circuit.solve(&wanted, SIDE_EFFORT).flatten() {
                    Some(nicer) => (model, is_current) = (nicer, true),
                    None => _ = wanted.pop(),
                }
            }
        }
        (0..after.games.len())
            .find_map(|side| findings.judge.confirm(self.game(&model, side)?, side))
    }

    fn stopped_before_a_call(
        &self,
        is_met: Wire,
        after: &Unrolled,
        findings: &mut Findings,
    ) -> Option<Witness> {
        let is_over = after.games.iter().map(|game| self.circuit.or(game.stopped, game.is_error()));
        let model = self.circuit.solve(&[is_met, self.circuit.any(is_over)], u64::MAX).flatten()?;
        (0..after.games.len()).find_map(|side| {
            let game = Transcript { calls: vec![Move::Call(Call(0))], ..self.game(&model, side)? };
            findings.judge.confirm(game, side)
        })
    }

    fn game(&self, model: &Model, side: usize) -> Option<Transcript> {
        let mut game =
            Transcript::opened(self.opening.games[side].rules, &self.opening.in_game(model, side)?);
        for next in &self.moves {
            match (next.in_game(model, side)?, game.lines.last_mut()) {
                (call @ Move::Call(_), _) => game.calls.push(call),
                (card, Some(round)) if !model.holds(next.leads) => round.push(card),
                (card, _) => game.lines.push(vec![card]),
            }
        }
        Some(game)
    }
}
