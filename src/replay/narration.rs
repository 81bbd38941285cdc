//! A replay told one step at a time.

use std::iter::Peekable;

use super::REPLAYED;
use super::Violation;
use super::binding::Replay;
use super::narrator::Narrator;
use super::step::{Position, Step};
use crate::limits;
use crate::table::{Hit, Lookahead, Move, Occasion, Progress, State};

/// The most violations that are put into words at once. One move may have millions.
const BATCH: usize = 1 << 15;

/// The moves for which to work out what was legal, which costs a try of each other move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Listing {
    Never,
    AtViolations,
    Always,
}

/// Every step, with its first violations, what it remembered and its well.
#[derive(Clone)]
pub struct Narration<'a> {
    replay: &'a Replay,
    hits: &'a [Hit],
    listing: Listing,
    narrator: Narrator<'a>,
    state: Option<State>,
}

impl<'a> Narration<'a> {
    /// `expected` says of each violation whether the log expects it.
    pub fn new(
        replay: &'a Replay,
        hits: &'a [Hit],
        expected: &'a [bool],
        listing: Listing,
    ) -> Self {
        Self { replay, hits, listing, narrator: Narrator::new(replay, expected, true), state: None }
    }

    /// Each step with the game as it is after it.
    pub fn with_positions(mut self) -> impl Iterator<Item = (Step, Position)> {
        std::iter::from_fn(move || {
            let step = self.next()?;
            Some((step, Position::of(self.state.as_ref()?, &self.replay.rules)))
        })
    }

    /// What could be played in place of the next move.
    fn legal_moves(&self) -> Option<Vec<Move>> {
        let (state, rules) = (self.state.as_ref()?, &*self.replay.rules);
        let is_wanted = match self.listing {
            Listing::Never => false,
            Listing::AtViolations => self.is_next(&self.hits[self.narrator.next_wanted()?]),
            Listing::Always => true,
        };
        let next = self.replay.next(state).filter(|_| is_wanted && !state.is_over())?;
        Some(Lookahead::default().instead_of(next, state, rules))
    }

    fn step(&mut self) -> Option<Step> {
        self.narrator.step.legal = self.legal_moves();
        let Self { replay, narrator, .. } = self;
        match &mut self.state {
            _ if narrator.ended => return None,
            None => self.state = Some(replay.start(narrator).expect(REPLAYED)),
            Some(state) => {
                let (made, turn) = (replay.next(state), state.turn(&replay.rules));
                if replay.advance(state, narrator).expect(REPLAYED) {
                    let step = &mut narrator.step;
                    (step.occasion, step.made, step.turn) =
                        (Occasion::current(state.machine()), made, turn);
                } else {
                    (narrator.ended, narrator.step.occasion) = (true, Occasion::End);
                    replay.finish(state, narrator).expect(REPLAYED);
                }
            }
        }
        Some(narrator.take_step())
    }

    /// Whether a violation comes at the very next step.
    fn is_next(&self, hit: &Hit) -> bool {
        let Some(state) = &self.state else { return hit.occasion == Occasion::Start };
        let goes_on = state.progress() != Progress::Stopped;
        match (self.replay.next(state).filter(|_| goes_on), hit.occasion) {
            (None, _) => true,
            (Some(Move::Call(_)), occasion) => occasion.call_number() == Some(state.calls() + 1),
            (Some(_), occasion) => occasion.move_number() == Some(state.moves() + 1),
        }
    }
}

impl Iterator for Narration<'_> {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        self.narrator.want_next(limits::STEP_VIOLATIONS);
        let mut step = self.step()?;
        if step.well.is_none() && self.replay.rules.tricks().is_none() {
            let refused = step.violations.last().and_then(|violation| violation.scene.well.clone());
            step.well =
                refused.or_else(|| Some(self.narrator.well(self.state.as_ref()?.machine())));
        }
        Some(step)
    }
}

/// Some of a replay's violations, put into words as they are asked for.
pub struct Violations<'a, I: Iterator> {
    narration: Narration<'a>,
    /// Their places among the hits, rising.
    wanted: Peekable<I>,
    ready: std::vec::IntoIter<Violation>,
}

impl<'a, I: Iterator<Item = usize>> Violations<'a, I> {
    pub fn new(
        replay: &'a Replay,
        hits: &'a [Hit],
        expected: &'a [bool],
        wanted: I,
        listing: Listing,
    ) -> Self {
        let narrator = Narrator::new(replay, expected, false);
        let narration = Narration { replay, hits, listing, narrator, state: None };
        Self { narration, wanted: wanted.peekable(), ready: Vec::new().into_iter() }
    }
}

impl<I: Iterator<Item = usize>> Iterator for Violations<'_, I> {
    type Item = Violation;

    fn next(&mut self) -> Option<Violation> {
        let hits = self.narration.hits;
        while self.ready.len() == 0 {
            let occasion = hits[*self.wanted.peek()?].occasion;
            while !self.narration.is_next(&hits[*self.wanted.peek()?]) {
                self.narration.step()?;
            }
            let is_due = |&index: &usize| hits[index].occasion == occasion;
            let batch = std::iter::from_fn(|| self.wanted.next_if(is_due)).take(BATCH).collect();
            // A step cannot pause, so one with more to tell is made on a copy, and then again.
            let mut copy = self.wanted.peek().is_some_and(is_due).then(|| self.narration.clone());
            let narration = copy.as_mut().unwrap_or(&mut self.narration);
            narration.narrator.want(batch);
            self.ready = narration.step()?.violations.into_iter();
        }
        self.ready.next()
    }
}
