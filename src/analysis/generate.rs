//! Games as logs that pass.

use super::contest::{Problem, PromisedRounds};
use super::lineup::Lineup;
use crate::diagnostic::{Code, Diagnostic};
use crate::host::{BrokenEnds, Dealer, Dice, Host, PassingLog, Recipe};
use crate::log::NewLog;
use crate::model::{Hands, RuleSet, Table};
use crate::players::Seats;
use crate::table::Transcript;
use crate::wording::{counted, quoted};

/// A game may keep the promises nowhere, or lack its length, so it is played this many times.
const ATTEMPTS: u64 = 1000;
const ATTEMPTS_BEFORE_SEARCH: u64 = 50;
/// It is not played again once this many moves have come to nothing.
const WASTED_MOVES: usize = 100_000;
/// Each attempt is a game of its own, whose number is this much higher than that of the last.
const NUMBERS: u64 = 1 << 32;

pub struct Generator {
    dealer: Dealer,
    pub seats: Seats,
    /// Whether each game must have the recipe's full length.
    is_exact: bool,
    /// Whether a contest's search may stand in for the players.
    may_search: bool,
    /// Of the games so far.
    pub stuck: usize,
    pub broken_ends: BrokenEnds,
    /// Those that were played, and gave way to another.
    pub left_out: usize,
    /// Those whose log ends sooner, to keep a promise `at end`.
    pub shortened: usize,
}

pub struct Generated {
    pub log: NewLog,
    /// Whether an expression fails in it.
    pub has_failed: bool,
}

impl Generator {
    pub fn new(lineup: &Lineup, recipe: Recipe, is_exact: bool) -> Self {
        let rules = &lineup.rules;
        let is_like_a_contest = rules.table() == Table::Tricks && rules.hands() == Hands::Unused;
        Self {
            dealer: Dealer::new(rules, recipe).swapping_figures(),
            seats: lineup.seated(),
            is_exact,
            may_search: is_exact
                && is_like_a_contest
                && !recipe.vary_givens
                && lineup.is_all_random(),
            stuck: 0,
            broken_ends: BrokenEnds::default(),
            left_out: 0,
            shortened: 0,
        }
    }

    /// The game that has a number.
    pub fn game(&mut self, number: u64) -> Result<Generated, Diagnostic> {
        if self.may_search {
            // Each slip of the search breaks a rule, so the players have the first try at a share of them.
            if self.dealer.recipe.slips > 0.0
                && let Ok(played) = self.play(number, ATTEMPTS_BEFORE_SEARCH)
            {
                return Ok(played);
            }
            if let Some(game) = self.search(number) {
                return Ok(Generated { log: NewLog::of(game), has_failed: false });
            }
        }
        self.play(number, ATTEMPTS)
    }

    /// Adds as many slips as the length takes.
    fn search(&self, number: u64) -> Option<Transcript> {
        let Recipe { seed, slips, length, .. } = self.dealer.recipe;
        let problem = Problem::new(&self.dealer.rules).ok()?;
        let rounds = PromisedRounds::new(&problem.rules, &problem.start).ok()?.exactly(
            length,
            slips,
            &mut Dice::new(seed, number),
        )?;
        Some(Transcript::of_rounds(rounds))
    }

    fn play(&mut self, number: u64, attempts: u64) -> Result<Generated, Diagnostic> {
        let (mut wasted, mut objection) = (0, None);
        for attempt in 0..attempts {
            let mut host = Host::new(&self.dealer, number + attempt * NUMBERS)?;
            self.seats.play(&mut host, &mut ())?;
            let PassingLog { log, broken_promise, is_shortened } = host.passing_log();
            let has_failed = host.fault().is_some();
            let keeps_the_promises = broken_promise.is_none() || is_shortened;
            if has_failed || keeps_the_promises && self.has_its_length(&log) {
                self.stuck += usize::from(host.has_got_stuck());
                self.shortened += usize::from(is_shortened);
                self.broken_ends.merge(&BrokenEnds::of(&host));
                return Ok(Generated { log, has_failed });
            }
            self.left_out += 1;
            // No promise is to blame for a game that fell short of the length.
            if self.has_its_length(&host.log()) && (host.state().between_rounds() || !self.is_exact)
            {
                objection = broken_promise.or(objection);
            }
            wasted += host.state().steps();
            if wasted > WASTED_MOVES {
                break;
            }
        }
        Err(self.failure(objection))
    }

    fn has_its_length(&self, log: &NewLog) -> bool {
        let is_a_well = self.dealer.rules.well().is_some();
        let length = |deal: &Transcript| {
            if is_a_well {
                deal.moves.iter().filter(|made| made.is_a_drop()).count()
            } else {
                deal.rounds_begun()
            }
        };
        let mut deals = log.earlier_deals.iter().flatten().chain([&log.game]);
        !self.is_exact || deals.all(|deal| length(deal) == self.dealer.recipe.length)
    }

    fn failure(&self, objection: Option<usize>) -> Diagnostic {
        let length = self.dealer.recipe.length;
        match objection {
            _ if !self.is_exact => self.dealer.no_game(objection),
            Some(_) => (self.dealer.no_game(objection))
                .and_help(&format!("`--exact` asks for a length of {length}")),
            None => too_short(&self.dealer.rules, length),
        }
    }
}

fn too_short(rules: &RuleSet, length: usize) -> Diagnostic {
    let length = counted(length, if rules.table() == Table::Well { "move" } else { "round" });
    let message = format!("no game of {} lasted {length}, in many tries", quoted(rules.name()));
    Diagnostic::new(Code::Unsearchable, message)
        .with_help("lower `--length`, or leave out `--exact`")
}
