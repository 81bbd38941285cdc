//! A hosted game as a log.

use super::{Host, HostedDeal};
use crate::eval::{Fault, Probe, Seat};
use crate::log::{ExpectedEnd, NewLog};
use crate::model::{Moment, Rule, RuleSet};
use crate::table::{FirstBreach, Observer, Progress, State, Transcript};

/// A log that `check` passes, if all of its moves were legal.
pub struct PassingLog {
    pub log: NewLog,
    /// A promise that lets no log end where the game did.
    pub broken_promise: Option<usize>,
    /// Whether it ends sooner for that reason. If it can end nowhere, it expects that violation.
    pub is_shortened: bool,
}

impl Host {
    /// The game as far as it has gone.
    pub fn log(&self) -> NewLog {
        self.log_up_to(self.earlier.len() + 1)
    }

    /// With so many deals.
    pub fn log_up_to(&self, deals: usize) -> NewLog {
        let mut earlier = Vec::from_iter(self.deals().take(deals).map(HostedDeal::transcript));
        let game = earlier.pop().unwrap_or_default();
        NewLog { earlier_deals: self.is_a_match().then_some(earlier), ..NewLog::of(game) }
    }

    /// The game up to the last point at which the promises let a log end. It expects the violations
    /// `at end`. A game that has failed is left whole, so that its log fails likewise.
    pub fn passing_log(&self) -> PassingLog {
        let (rules, mut log) = (&**self.rules(), self.log());
        if self.fault().is_some() {
            return PassingLog { log, is_shortened: false, broken_promise: None };
        }
        let whole_length = log.game.length();
        let mut last = EndViolations::after(&log.game, rules);
        let broken_promise = last.broken_promise;
        if broken_promise.is_some()
            && let Some(length) = last_promised_end(&log.game, rules)
        {
            log.game = log.game.cut_to(length);
            last = EndViolations::after(&log.game, rules);
        }
        let earlier =
            log.earlier_deals.iter().flatten().map(|deal| EndViolations::after(deal, rules));
        for (number, deal) in (1..).zip(earlier.chain([last])) {
            let deal_number = self.is_a_match().then_some(number);
            let expected = |(rule, player)| ExpectedEnd { rule, player, deal: deal_number };
            log.expected.extend(deal.all.into_iter().map(expected));
        }
        PassingLog { is_shortened: log.game.length() < whole_length, log, broken_promise }
    }
}

/// The length of the longest beginning of a deal that a log may end with.
fn last_promised_end(deal: &Transcript, rules: &RuleSet) -> Option<usize> {
    let mut state = State::open(rules, &deal.opening, &mut FirstBreach::default());
    let (mut moves, mut last) = (deal.moves.iter(), None);
    loop {
        let is_a_pause = state.between_rounds() || state.progress() != Progress::Playing;
        if is_a_pause && EndViolations::at(state.clone(), rules).let_a_log_end() {
            last = Some(state.steps());
        }
        let Some(&made) = moves.next() else { return last };
        state.step(rules, made, &mut FirstBreach::default()).ok()?;
    }
}

/// What a deal breaks by ending where it does.
#[derive(Default)]
struct EndViolations {
    all: Vec<(usize, Option<Seat>)>,
    broken_promise: Option<usize>,
    fault: Option<Fault>,
}

impl EndViolations {
    fn after(deal: &Transcript, rules: &RuleSet) -> Self {
        // Most card games have no rule `at end`, and need not be replayed.
        if rules.stage(Moment::End).rules.is_empty() {
            return Self::default();
        }
        deal.state(rules).map(|state| Self::at(state, rules)).unwrap_or_default()
    }

    fn at(mut state: State, rules: &RuleSet) -> Self {
        let mut found = Self::default();
        found.fault = state.finish(rules, &mut found).and_then(|()| state.scores(rules)).err();
        found
    }

    fn let_a_log_end(&self) -> bool {
        self.broken_promise.is_none() && self.fault.is_none()
    }
}

impl Observer for EndViolations {
    fn broken(&mut self, rule: &Rule, player: Option<Seat>, _: &mut Probe) {
        self.all.push((rule.index, player));
        self.broken_promise = self.broken_promise.or(rule.promise.then_some(rule.index));
    }
}
