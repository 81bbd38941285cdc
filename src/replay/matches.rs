//! Replays a match, one deal after another.

use std::sync::{Arc, Once};

use super::binder::Binder;
use super::binding::Replay;
use super::deal_verdict::DealVerdict;
use super::narration::Listing;
use super::narrator::Narrator;
use super::tally::{Outcome, Tally};
use super::violation::{Cause, Violation};
use super::{expect, unfinished};
use crate::diagnostic::{Code, Diagnostic, Error, Note};
use crate::eval::{Register, Value};
use crate::limits;
use crate::log::{Place, Record};
use crate::model::{Match, RuleSet};
use crate::table::{Course, Progress, Standing};
use crate::wording::{counted, quoted};

#[derive(Debug)]
pub struct MatchVerdict {
    pub rules: Arc<RuleSet>,
    pub record: Arc<Record>,
    /// Those that were replayed, which is at least one. A stop leaves the later ones out.
    pub deals: Vec<DealVerdict>,
    /// After the last of them.
    pub standing: Standing,
    pub warnings: Vec<Diagnostic>,
    causes_linked: Once,
}

/// Why a kept fact, or an element of one, has its value as a deal begins.
#[derive(Clone, Debug)]
pub struct InheritedCause {
    pub register: Register,
    pub element: Option<usize>,
    pub cause: Cause,
}

impl MatchVerdict {
    /// With no violation expected yet.
    pub fn of(rules: &Arc<RuleSet>, record: &Arc<Record>) -> Result<Self, Error> {
        if rules.as_match().is_none() {
            let message = format!("this log is a match, but {} is one deal", quoted(rules.name()));
            let mistake = Diagnostic::new(Code::BadLog, message).at(record.site(Place::Rules));
            return Err(mistake.with_help("name rules that have a `match`").into());
        }
        let standing = Standing::before_the_first_deal(rules)
            .map_err(|fault| rules.explain_fault(fault, Some(record.site(Place::ListStart))))?;
        let mut verdict = Self {
            rules: rules.clone(),
            record: record.clone(),
            deals: Vec::with_capacity(record.deals.len()),
            standing,
            warnings: Vec::new(),
            causes_linked: Once::new(),
        };
        for (index, deal) in record.deals.iter().enumerate() {
            if !verdict.replay_deal(deal, record.deals.get(index + 1))? {
                break;
            }
        }
        Ok(verdict)
    }

    pub fn has_ended(&self) -> bool {
        self.standing.course == Course::Ended
    }

    fn as_match(&self) -> &Match {
        self.rules.as_match().expect("other rules have been refused")
    }

    /// Says whether a next deal may be replayed.
    fn replay_deal(
        &mut self,
        deal: &Arc<Record>,
        next: Option<&Arc<Record>>,
    ) -> Result<bool, Error> {
        let replay = Replay::bind_in(Some(&self.standing), self.rules.clone(), deal.clone())?;
        let (mut tally, mut state) = Tally::of_the_moves(&replay)?;
        let is_stopped = state.progress() == Progress::Stopped;
        if let Some(next) = next
            && let Some(unfinished) = unfinished::describe(&replay, &state, Code::BadLog)
        {
            let mistake = unfinished.label(next.site(Place::Whole), "another deal follows");
            return Err(mistake
                .with_help("add the rest of that deal, or end the match there")
                .into());
        }
        state.begin_listed_round(&self.rules, replay.game.rounds_begun());
        tally.scores = (self.standing.close_deal(&self.rules, &mut state, &mut tally))
            .map_err(|fault| replay.fault(fault, Place::ListEnd))?;
        if let Some(next) = next.filter(|_| self.has_ended() && !is_stopped) {
            return Err(self.refuse_extra(deal, next).into());
        }
        let room = limits::MISTAKES.saturating_sub(self.warnings.len());
        self.warnings.extend(replay.warnings.iter().take(room).cloned());
        self.deals.push(DealVerdict::new(replay, tally));
        Ok(!is_stopped)
    }

    #[cold]
    fn refuse_extra(&self, last: &Record, extra: &Record) -> Diagnostic {
        let message = format!("deal {} comes after the match has ended", self.standing.deals + 1);
        let totals = totals_in_words(&self.standing.totals, &self.rules);
        Diagnostic::new(Code::BadLog, message)
            .at(extra.site(Place::Whole))
            .label(last.site(Place::ListEnd), format!("the match ends here, with {totals}"))
            .note(Note::place("in the rules", self.rules.sources.site(self.as_match().until_span)))
            .with_help("end the log there")
    }

    /// Compares each deal and the whole with their `expect`, and gives what was not met.
    pub fn compare_with_expect(&mut self) -> Result<Vec<Diagnostic>, Error> {
        let mut unmet = Vec::new();
        for deal in &mut self.deals {
            let (expected, unmet_here) = expect::compare(&deal.replay, &deal.tally)?;
            deal.expected = expected;
            unmet.extend(unmet_here);
        }
        let (of_the_whole, unmet_by_the_whole) = expect::compare_match(self)?;
        let all = self.deals.iter_mut().flat_map(|deal| &mut deal.expected);
        for (left, is_expected) in all.filter(|is_taken| !**is_taken).zip(of_the_whole) {
            *left = is_expected;
        }
        for deal in self.unplayed_deals().iter().filter(|deal| !deal.content.expect.is_empty()) {
            let message = "this deal expects something, but the match stops before it";
            unmet
                .push(Diagnostic::new(Code::UnmetExpectation, message).at(deal.site(Place::Whole)));
        }
        unmet.extend(unmet_by_the_whole);
        unmet.truncate(limits::MISTAKES);
        Ok(unmet)
    }

    /// Nothing, if the match has come to its end.
    pub fn unfinished(&self) -> Result<Option<Diagnostic>, Error> {
        if self.has_ended() {
            return Ok(None);
        }
        let of_the_deal = unfinished::report(&self.deals[self.deals.len() - 1].replay)?;
        let totals = totals_in_words(&self.standing.totals, &self.rules);
        let message = format!(
            "the match is not over after {}, with {totals}",
            counted(self.deals.len(), "deal")
        );
        let of_the_match = Diagnostic::new(Code::Unfinished, message)
            .label(self.record.site(Place::ListEnd), "the log ends here")
            .note(Note::place(
                "the match ends by this",
                self.rules.sources.site(self.as_match().until_span),
            ))
            .with_help("add the rest of the match, or check without `--complete`");
        Ok(Some(of_the_deal.unwrap_or(of_the_match)))
    }

    fn unplayed_deals(&self) -> &[Arc<Record>] {
        &self.record.deals[self.deals.len()..]
    }

    /// The calls and the cards of the deals after a stop.
    pub fn moves_in_unplayed_deals(&self) -> usize {
        let in_rounds = |deal: &Record| {
            if self.rules.has_calls_during_play() {
                // A call may be several pieces.
                Binder::new(&self.rules, deal).mixed_rounds().0.len()
            } else {
                deal.content.pieces.len()
            }
        };
        self.unplayed_deals().iter().map(|deal| deal.content.calls.len() + in_rounds(deal)).sum()
    }

    /// The players' totals after each deal.
    pub fn running_totals(&self) -> Vec<Vec<Value>> {
        let mut totals = vec![0; self.standing.totals.len()];
        let after = |deal: &DealVerdict| {
            for (total, score) in totals.iter_mut().zip(deal.tally.scores.iter().flatten()) {
                *total += score;
            }
            totals.clone()
        };
        self.deals.iter().map(after).collect()
    }

    pub fn outcome(&self) -> Outcome {
        Outcome::of_match(
            self.deals.iter().map(DealVerdict::outcome).collect(),
            &self.standing,
            &self.rules,
        )
    }

    /// Lets each deal cite what earlier ones have put in the kept facts. It takes a narration of
    /// them all, so it waits until something is to be told.
    pub fn link_causes(&self) {
        let kept = &self.as_match().kept;
        self.causes_linked.call_once(|| {
            for pair in self.deals.windows(2).filter(|_| !kept.is_empty()) {
                let causes = Narrator::causes_at_the_end(&pair[0], kept);
                pair[1].replay.inherited.get_or_init(|| causes);
            }
        });
    }

    /// The violations at some rising places among those of all deals.
    pub fn violations_at(
        &self,
        places: impl Iterator<Item = usize>,
        listing: Listing,
    ) -> impl Iterator<Item = Violation> {
        let (mut places, mut end) = (places.peekable(), 0);
        if places.peek().is_some() {
            self.link_causes();
        }
        let later_moves = self.moves_in_unplayed_deals();
        let told = self.deals.iter().flat_map(move |deal| {
            let start = end;
            end += deal.expected.len();
            let own: Vec<_> = std::iter::from_fn(|| places.next_if(|&place| place < end)).collect();
            deal.violations_at(own.into_iter().map(move |place| place - start), listing)
        });
        told.map(move |violation| violation.leaving_unplayed(later_moves))
    }
}

/// "North 3, South 0".
pub fn totals_in_words(totals: &[Value], rules: &RuleSet) -> String {
    let entries = rules.vocabulary.players.iter().zip(totals);
    Vec::from_iter(entries.map(|(player, total)| format!("{player} {total}"))).join(", ")
}
