//! The result of a replay.

use std::sync::Arc;

use super::binding::Replay;
use super::narration::{Listing, Narration, Violations};
use super::{Outcome, Tally, Violation, expect, unfinished};
use crate::diagnostic::{Diagnostic, Error};
use crate::log::Record;
use crate::model::RuleSet;

/// What came of replaying a log. [`Rules::replay`](crate::Rules::replay) makes one.
#[derive(Debug)]
pub struct Verdict {
    pub(crate) replay: Replay,
    pub(crate) tally: Tally,
    /// Whether each of the tally's hits was expected.
    pub(crate) expected: Vec<bool>,
    unmet: Vec<Diagnostic>,
}

impl Verdict {
    /// Replays a record, and compares the result with its `expect`.
    pub(crate) fn of(rules: &Arc<RuleSet>, record: &Arc<Record>) -> Result<Self, Error> {
        Self::expecting(Replay::bind(rules.clone(), record.clone())?)
    }

    /// Runs a replay, and compares the result with its `expect`.
    pub(crate) fn expecting(replay: Replay) -> Result<Self, Error> {
        let tally = Tally::of(&replay)?;
        let (expected, unmet) = expect::compare(&replay, &tally)?;
        Ok(Self { replay, tally, expected, unmet })
    }

    /// Runs a replay as if it had no `expect`.
    pub(crate) fn plain(replay: Replay) -> Result<Self, Error> {
        let tally = Tally::of(&replay)?;
        Ok(Self { replay, expected: vec![false; tally.hits.len()], tally, unmet: Vec::new() })
    }

    /// Also expects the game to be over, as far as its rules can tell.
    pub(crate) fn requiring_completion(mut self) -> Result<Self, Error> {
        self.unmet.extend(unfinished::report(&self.replay)?);
        Ok(self)
    }

    pub(crate) fn rules(&self) -> &RuleSet {
        &self.replay.rules
    }

    pub(crate) fn unexpected(&self) -> usize {
        self.expected.iter().filter(|&&expected| !expected).count()
    }

    /// Whether the violations are exactly the expected ones, and every other expectation is met.
    pub fn passed(&self) -> bool {
        self.unmet.is_empty() && !self.expected.contains(&false)
    }

    /// Every violation in order, expected or not.
    ///
    /// Messages, causes and places are worked out as the iterator advances.
    pub fn violations(&self) -> impl Iterator<Item = Violation> {
        self.violations_at(0..self.expected.len(), Listing::AtViolations)
    }

    /// The violations at some rising places among all of them.
    pub(crate) fn violations_at(
        &self,
        places: impl Iterator<Item = usize>,
        listing: Listing,
    ) -> impl Iterator<Item = Violation> {
        let mut places = places.peekable();
        // A log with nothing to tell is not replayed again.
        let told = places.peek().is_some().then(|| {
            Violations::new(&self.replay, &self.tally.hits, &self.expected, places, listing)
        });
        told.into_iter().flatten()
    }

    pub(crate) fn steps(&self, listing: Listing) -> Narration<'_> {
        Narration::new(&self.replay, &self.tally.hits, &self.expected, listing)
    }

    /// What is doubtful in the log, such as hands of different sizes. It does not fail the log.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.replay.warnings
    }

    /// The expectations that the game did not meet.
    pub fn unmet(&self) -> &[Diagnostic] {
        &self.unmet
    }

    /// How many moves were left after a rule stopped the game.
    pub fn unplayed(&self) -> usize {
        self.tally.unplayed
    }

    /// The winners, the scores and the cleared lines.
    pub fn outcome(&self) -> Outcome {
        self.tally.outcome(self.rules())
    }
}
