//! The result of a replay.

use std::slice;
use std::sync::Arc;

use super::binding::Replay;
use super::deal_verdict::DealVerdict;
use super::matches::MatchVerdict;
use super::narration::Listing;
use super::tally::{Outcome, Tally};
use super::violation::Violation;
use super::{expect, stated_score, unfinished};
use crate::diagnostic::{Diagnostic, Error};
use crate::log::{NewLog, Record};
use crate::model::RuleSet;
use crate::source::Source;
use crate::table::Hit;

/// What came of replaying a log. [`Rules::replay`](crate::Rules::replay) makes one.
#[derive(Debug)]
pub struct Verdict {
    judged: Judged,
    unmet: Vec<Diagnostic>,
}

#[derive(Debug)]
#[expect(
    clippy::large_enum_variant,
    reason = "the large one is the usual one, and a box would slow it"
)]
enum Judged {
    Deal(DealVerdict),
    Match(MatchVerdict),
}

impl Verdict {
    /// Replays a game from its text, so that reports can point into that.
    pub(crate) fn of_new(log: &NewLog, name: &str, rules: &Arc<RuleSet>) -> Result<Self, Error> {
        Self::of(rules, &Record::parse(Source::new(name, log.text(rules)))?.into())
    }

    /// Replays a record, and compares the result with its `expect`.
    pub(crate) fn of(rules: &Arc<RuleSet>, record: &Arc<Record>) -> Result<Self, Error> {
        let mut verdict = Self::ignoring_expect(rules, record)?;
        match &mut verdict.judged {
            Judged::Deal(deal) => {
                (deal.expected, verdict.unmet) = expect::compare(&deal.replay, &deal.tally)?;
            }
            Judged::Match(whole) => verdict.unmet = whole.compare_with_expect()?,
        }
        Ok(verdict)
    }

    /// Replays a record as if it had no `expect`.
    #[inline]
    pub(crate) fn ignoring_expect(
        rules: &Arc<RuleSet>,
        record: &Arc<Record>,
    ) -> Result<Self, Error> {
        if record.is_a_match() {
            return Ok(Self {
                judged: Judged::Match(MatchVerdict::of(rules, record)?),
                unmet: Vec::new(),
            });
        }
        let mut replay = Replay::bind(rules.clone(), record.clone())?;
        let mut tally = Tally::of(&replay)?;
        if record.is_of_bridge() {
            replay.warnings.extend(stated_score::unchecked(&replay, &tally));
            if let Some(rules) = stated_score::rules_that_say_so(&replay, &tally) {
                replay.rules = rules.into();
                tally = Tally::of(&replay)?;
            }
        }
        Ok(Self { judged: Judged::Deal(DealVerdict::new(replay, tally)), unmet: Vec::new() })
    }

    /// Also expects the game to be over, as far as its rules can tell.
    pub(crate) fn requiring_completion(mut self) -> Result<Self, Error> {
        if !self.is_unfinished() {
            return Ok(self);
        }
        self.unmet.extend(match &self.judged {
            Judged::Deal(deal) => unfinished::report(&deal.replay)?,
            Judged::Match(whole) => whole.unfinished()?,
        });
        Ok(self)
    }

    /// Whether its rules can tell that the game is not over.
    pub(crate) fn is_unfinished(&self) -> bool {
        match &self.judged {
            Judged::Deal(deal) => deal.tally.is_unfinished,
            Judged::Match(whole) => !whole.has_ended(),
        }
    }

    /// Those of a match that were replayed. Any other log has just one.
    pub(crate) fn deals(&self) -> &[DealVerdict] {
        match &self.judged {
            Judged::Deal(deal) => slice::from_ref(deal),
            Judged::Match(whole) => &whole.deals,
        }
    }

    /// For a log that is known to be no match.
    pub(crate) fn only_deal(&self) -> &DealVerdict {
        debug_assert!(self.as_match().is_none());
        &self.deals()[0]
    }

    pub(crate) fn as_match(&self) -> Option<&MatchVerdict> {
        if let Judged::Match(whole) = &self.judged { Some(whole) } else { None }
    }

    pub(crate) fn record(&self) -> &Record {
        self.as_match().map_or(&self.deals()[0].replay.record, |whole| &whole.record)
    }

    pub(crate) fn rules(&self) -> &RuleSet {
        &self.deals()[0].replay.rules
    }

    pub(crate) fn hits(&self) -> impl Iterator<Item = &Hit> + Clone {
        self.deals().iter().flat_map(|deal| &deal.tally.hits)
    }

    /// Whether each of those was expected.
    pub(crate) fn expected(&self) -> impl Iterator<Item = bool> + Clone {
        self.deals().iter().flat_map(|deal| &deal.expected).copied()
    }

    /// How many violations there are.
    pub(crate) fn count(&self) -> usize {
        self.deals().iter().map(|deal| deal.expected.len()).sum()
    }

    pub(crate) fn unexpected(&self) -> usize {
        self.expected().filter(|&expected| !expected).count()
    }

    /// Whether the violations are exactly the expected ones, and every other expectation is met.
    pub fn passed(&self) -> bool {
        self.unmet.is_empty() && self.expected().all(|expected| expected)
    }

    /// Every violation in order, expected or not.
    ///
    /// Messages, causes and places are worked out as the iterator advances.
    pub fn violations(&self) -> impl Iterator<Item = Violation> {
        self.violations_at(0..self.count(), Listing::AtViolations)
    }

    /// The violations at some rising places among all of them.
    pub(crate) fn violations_at(
        &self,
        places: impl Iterator<Item = usize>,
        listing: Listing,
    ) -> impl Iterator<Item = Violation> {
        let (of_a_deal, of_a_match) = match &self.judged {
            Judged::Deal(deal) => (Some(deal.violations_at(places, listing)), None),
            Judged::Match(whole) => (None, Some(whole.violations_at(places, listing))),
        };
        of_a_deal.into_iter().flatten().chain(of_a_match.into_iter().flatten())
    }

    /// What is doubtful in the log, such as hands of different sizes. It does not fail the log.
    pub fn warnings(&self) -> &[Diagnostic] {
        self.as_match().map_or(&self.deals()[0].replay.warnings, |whole| &whole.warnings)
    }

    /// The expectations that the game did not meet.
    pub fn unmet(&self) -> &[Diagnostic] {
        &self.unmet
    }

    /// How many moves were left after a rule stopped the game.
    pub fn unplayed(&self) -> usize {
        let in_later_deals = self.as_match().map_or(0, MatchVerdict::moves_in_unplayed_deals);
        self.deals().iter().map(|deal| deal.tally.unplayed).sum::<usize>() + in_later_deals
    }

    /// The winners, the scores and the cleared lines.
    pub fn outcome(&self) -> Outcome {
        match &self.judged {
            Judged::Deal(deal) => deal.outcome(),
            Judged::Match(whole) => whole.outcome(),
        }
    }
}
