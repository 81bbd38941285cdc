//! Statistics of random games.

mod sample;

use std::ops::Range;

use super::random::{Ending, Follower, RandomPlayer, Recipe};
use crate::diagnostic::Diagnostic;
use crate::eval::{Fault, Machine, Seat};
use crate::model::{Moment, Rule, RuleSet};
use crate::table::{Move, Observer, RoundEnd, State};
pub use sample::{Estimate, Sample, Share};

/// A game in which an expression failed counts only in `games` and `errors`.
#[derive(Clone, Default)]
pub struct Statistics {
    pub games: u64,
    pub errors: u64,
    /// The number of the first such game.
    pub first_error: Option<u64>,
    pub stuck: u64,
    /// Calls count too.
    pub moves: Sample,
    /// For each player, the rounds that they won.
    pub rounds: Vec<Sample>,
    /// For each player, or for a well; empty if the game has no score.
    pub scores: Vec<Sample>,
    pub lines: Sample,
    pub by_rule: Vec<RuleStatistics>,
}

#[derive(Clone, Default)]
pub struct RuleStatistics {
    /// The turns at which it is the first to forbid some move.
    pub restricts: Share,
    pub broken: u64,
}

impl Statistics {
    pub fn new(rules: &RuleSet) -> Self {
        let players = rules.vocabulary.players.len();
        Self {
            rounds: vec![Sample::default(); players],
            scores: vec![Sample::default(); if rules.score.is_some() { players.max(1) } else { 0 }],
            by_rule: vec![RuleStatistics::default(); rules.rules.len()],
            ..Self::default()
        }
    }

    /// Plays the games that have some numbers.
    pub fn of(rules: &RuleSet, recipe: Recipe, numbers: Range<u64>) -> Result<Self, Diagnostic> {
        let (mut all, mut player) = (Self::new(rules), RandomPlayer::new(rules, recipe));
        let mut counts = Counts::default();
        for number in numbers {
            player.choose_game(number);
            counts.reset(rules);
            let played = match player.start()?.state {
                Ok(mut state) => {
                    let ending = player.play(&mut state, &mut counts)?;
                    all.add(rules, state, ending, &mut counts)
                }
                Err(fault) => Err(fault),
            };
            all.games += 1;
            if played.is_err() {
                all.errors += 1;
                all.first_error.get_or_insert(number);
            }
        }
        Ok(all)
    }

    fn add(
        &mut self,
        rules: &RuleSet,
        mut state: State,
        ending: Ending,
        counts: &mut Counts,
    ) -> Result<(), Fault> {
        state.finish(rules, counts)?;
        let scores = state.scores(rules)?;
        self.scores
            .iter_mut()
            .zip(scores.into_iter().flatten())
            .for_each(|(all, own)| all.add(own));
        self.rounds.iter_mut().zip(&counts.rounds).for_each(|(all, &own)| all.add(own));
        self.moves.add((state.calls() + state.moves()) as i64);
        self.lines.add(state.lines_cleared() as i64);
        self.stuck += u64::from(ending == Ending::Stuck);
        // The turn at which nothing was legal is a turn too.
        let turns = counts.turns + u64::from(counts.is_asked);
        for (all, own) in self.by_rule.iter_mut().zip(&counts.by_rule) {
            all.restricts.add(own.restricts, turns);
            all.broken += own.broken;
        }
        Ok(())
    }

    /// Adds later games.
    pub fn merge(&mut self, later: &Self) {
        self.games += later.games;
        self.errors += later.errors;
        self.first_error = self.first_error.or(later.first_error);
        self.stuck += later.stuck;
        self.moves.merge(&later.moves);
        self.lines.merge(&later.lines);
        let samples = self.rounds.iter_mut().chain(&mut self.scores);
        samples.zip(later.rounds.iter().chain(&later.scores)).for_each(|(all, own)| all.merge(own));
        for (all, own) in self.by_rule.iter_mut().zip(&later.by_rule) {
            all.restricts.merge(&own.restricts);
            all.broken += own.broken;
        }
    }

    pub fn stuck_share(&self) -> Estimate {
        Estimate::of_share(self.stuck, self.games - self.errors)
    }
}

/// What has happened in one game.
#[derive(Default)]
struct Counts {
    turns: u64,
    /// Whether any rule has been asked about the turn after those.
    is_asked: bool,
    rounds: Vec<i64>,
    by_rule: Vec<RuleCounts>,
}

#[derive(Clone, Default)]
struct RuleCounts {
    restricts: u64,
    /// The last turn that it restricted, from 1.
    turn: u64,
    broken: u64,
}

impl Counts {
    fn reset(&mut self, rules: &RuleSet) {
        (self.turns, self.is_asked) = (0, false);
        self.rounds.clear();
        self.rounds.resize(rules.vocabulary.players.len(), 0);
        self.by_rule.clear();
        self.by_rule.resize(rules.rules.len(), RuleCounts::default());
    }
}

impl Observer for Counts {
    fn broken(&mut self, rule: &Rule, _: Option<Seat>, _: &mut Machine) {
        // Such a promise is about where a log may end, and these games are no logs.
        let is_about_logs = rule.promise && rule.moment == Moment::End;
        self.by_rule[rule.index].broken += u64::from(!is_about_logs);
    }

    #[inline]
    fn round_over(&mut self, end: RoundEnd) {
        end.winner.into_iter().for_each(|winner| self.rounds[winner.index()] += 1);
    }
}

impl Follower for Counts {
    const WEIGHS_CHOICES: bool = true;

    #[inline]
    fn restricted(&mut self, rule: usize) {
        let (own, turn) = (&mut self.by_rule[rule], self.turns + 1);
        own.restricts += u64::from(std::mem::replace(&mut own.turn, turn) != turn);
        self.is_asked = true;
    }

    #[inline]
    fn moving(&mut self, _: Move, _: &State) {
        (self.turns, self.is_asked) = (self.turns + 1, false);
    }
}
