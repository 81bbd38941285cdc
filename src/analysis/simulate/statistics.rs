//! The figures of one rule set.

use super::estimate::{Estimate, Moments, Support};
use super::played::PlayedGame;
use super::practice_luck::RunMeans;
use super::quantity::{Quantity, Topic, WHOLE_WIN, dealer};
use super::sample::Sample;
use super::shift::PairedRates;
use crate::eval::NONE;
use crate::host::BrokenEnds;
use crate::model::{Moment, Rule, RuleSet};

/// A game in which an expression failed counts only in `games` and `errors`.
#[derive(Clone, Default)]
pub struct Statistics {
    pub games: u64,
    pub errors: u64,
    /// The number of the first such game.
    pub first_error: Option<u64>,
    /// The games that ended for want of a legal move.
    pub stuck: u64,
    /// Those among them that `ends when stuck` ended.
    pub ended_when_stuck: u64,
    /// The games that reached the recipe's length before their end.
    pub cut_short: u64,
    /// The games that the user's condition left out. They too count in no other figure.
    pub left_out: u64,
    /// The decisions that a search made without a deal that fits its view.
    pub guesses: u64,
    pub broken_ends: BrokenEnds,
    /// For each of `Quantity::measures`, over the games in which it is not none.
    pub measured: Vec<Sample>,
    /// For each player.
    pub wins: Vec<Moments>,
    pub deals: Sample,
    /// Calls count too.
    pub moves: Sample,
    /// For each player, the rounds that they won.
    pub rounds: Vec<Sample>,
    /// For each player, or for a well; empty if the game has no score.
    pub scores: Vec<Sample>,
    /// For each of [`Topic::PerDeal`] and of [`Topic::BySeat`], where the game has those.
    per_deal: Vec<PairedRates>,
    by_seat: Vec<PairedRates>,
    pub lines: Sample,
    pub by_rule: Vec<RuleStatistics>,
    has_a_fixed_length: bool,
    /// The same figures, of the games of each run of practice.
    pub(super) by_run: Vec<Self>,
}

#[derive(Clone, Default)]
pub struct RuleStatistics {
    /// The turns at which it is the first to forbid some move.
    restricts: PairedRates,
    can_restrict: bool,
    pub broken: u64,
}

impl Statistics {
    pub(super) fn new(rules: &RuleSet, has_a_fixed_length: bool) -> Self {
        let players = rules.vocabulary.players.len();
        let of_rule = |rule: &Rule| RuleStatistics {
            can_restrict: can_restrict(rule),
            ..RuleStatistics::default()
        };
        Self {
            rounds: vec![Sample::default(); players],
            wins: vec![Moments::default(); players],
            measured: vec![Sample::default(); Quantity::measures(rules).len()],
            scores: vec![Sample::default(); if rules.score.is_some() { players.max(1) } else { 0 }],
            per_deal: vec![PairedRates::default(); rules.as_match().map_or(0, |_| players)],
            by_seat: vec![PairedRates::default(); dealer(rules).map_or(0, |_| players)],
            by_rule: rules.rules.iter().map(|rule| of_rule(rule)).collect(),
            has_a_fixed_length,
            ..Self::default()
        }
    }

    pub(super) fn add(&mut self, number: u64, game: &PlayedGame, run: Option<usize>) {
        if let Some(run) = run {
            self.by_run[run].add(number, game, None);
        }
        self.games += 1;
        if game.has_failed {
            self.errors += 1;
            self.first_error.get_or_insert(number);
            return;
        }
        if game.is_left_out {
            self.left_out += 1;
            return;
        }
        self.guesses += game.guesses;
        self.broken_ends.merge(&game.broken_ends);
        for (sample, &value) in self.measured.iter_mut().zip(&game.measured) {
            if value != NONE {
                sample.add(value);
            }
        }
        for (wins, &parts) in self.wins.iter_mut().zip(&game.wins) {
            wins.add(parts as f64 / WHOLE_WIN as f64);
        }
        self.stuck += u64::from(game.is_stuck);
        self.ended_when_stuck += u64::from(game.is_ended_when_stuck);
        self.cut_short += u64::from(game.is_cut_short);
        self.deals.add(game.deals);
        self.moves.add(game.moves);
        self.lines.add(game.lines);
        for (sample, &rounds) in self.rounds.iter_mut().zip(&game.rounds) {
            sample.add(rounds);
        }
        for (sample, &score) in self.scores.iter_mut().zip(&game.scores) {
            sample.add(score);
        }
        for (all, own) in self.by_rule.iter_mut().zip(&game.by_rule) {
            all.restricts.add_alone([own.restricts as f64, game.turns as f64]);
            all.broken += own.broken;
        }
        for (topic, rates) in
            [(Topic::PerDeal, &mut self.per_deal), (Topic::BySeat, &mut self.by_seat)]
        {
            for (place, rate) in rates.iter_mut().enumerate() {
                rate.add_alone(Quantity::at(topic, place).rate_in(game));
            }
        }
    }

    /// Adds later games.
    pub(super) fn merge(&mut self, later: &Self) {
        self.by_run.iter_mut().zip(&later.by_run).for_each(|(own, later)| own.merge(later));
        self.games += later.games;
        self.errors += later.errors;
        self.first_error = self.first_error.or(later.first_error);
        self.left_out += later.left_out;
        self.guesses += later.guesses;
        self.broken_ends.merge(&later.broken_ends);
        for (all, own) in self.wins.iter_mut().zip(&later.wins) {
            all.merge(*own);
        }
        self.stuck += later.stuck;
        self.ended_when_stuck += later.ended_when_stuck;
        self.cut_short += later.cut_short;
        self.deals.merge(&later.deals);
        self.moves.merge(&later.moves);
        self.lines.merge(&later.lines);
        let samples = self.rounds.iter_mut().chain(&mut self.scores).chain(&mut self.measured);
        for (all, own) in
            samples.zip(later.rounds.iter().chain(&later.scores).chain(&later.measured))
        {
            all.merge(own);
        }
        for (all, own) in self.by_rule.iter_mut().zip(&later.by_rule) {
            all.restricts.merge(&own.restricts);
            all.broken += own.broken;
        }
        let rates = self.per_deal.iter_mut().chain(&mut self.by_seat);
        for (all, own) in rates.zip(later.per_deal.iter().chain(&later.by_seat)) {
            all.merge(own);
        }
    }

    /// The games that the figures are of.
    pub fn counted_games(&self) -> u64 {
        self.games - self.errors - self.left_out
    }

    /// Those among them in which a quantity has a value.
    pub fn games_with(&self, quantity: Quantity) -> u64 {
        self.moments(quantity).count as u64
    }

    pub fn estimate(&self, quantity: Quantity) -> Estimate {
        let runs = RunMeans::of(self.by_run.iter().map(|run| run.moments(quantity)));
        runs.widen(self.moments(quantity).estimate(self.support(quantity)))
    }

    fn moments(&self, quantity: Quantity) -> Moments {
        let of_games = |some| Moments::of_share(some, self.counted_games());
        match quantity.topic {
            Topic::Measure(_) => self.measured[quantity.place].moments(),
            Topic::Wins => self.wins[quantity.place],
            Topic::Deals => self.deals.moments(),
            Topic::Moves => self.moves.moments(),
            Topic::Stuck => of_games(self.stuck - self.ended_when_stuck),
            Topic::EndedWhenStuck => of_games(self.ended_when_stuck),
            Topic::Rounds => self.rounds[quantity.place].moments(),
            Topic::Lines => self.lines.moments(),
            Topic::Score => self.scores[quantity.place].moments(),
            Topic::PerDeal => self.per_deal[quantity.place].moments(),
            Topic::BySeat => self.by_seat[quantity.place].moments(),
            Topic::Restricts => self.by_rule[quantity.place].restricts.moments(),
        }
    }

    pub(super) fn support(&self, quantity: Quantity) -> Support {
        match quantity.topic {
            Topic::Moves if self.has_a_fixed_length => Support::Constant,
            Topic::Restricts if !self.by_rule[quantity.place].can_restrict => {
                Support::Between(0.0, 0.0)
            }
            _ if quantity.is_a_share() => Support::SHARE,
            _ => Support::Unknown,
        }
    }

    /// The values that came up, unless the quantity is a share or a rate.
    pub fn sample(&self, quantity: Quantity) -> Option<&Sample> {
        match quantity.topic {
            Topic::Measure(_) if quantity.is_a_share() => None,
            Topic::Measure(_) => Some(&self.measured[quantity.place]),
            Topic::Deals => Some(&self.deals),
            Topic::Moves => Some(&self.moves),
            Topic::Rounds => Some(&self.rounds[quantity.place]),
            Topic::Lines => Some(&self.lines),
            Topic::Score => Some(&self.scores[quantity.place]),
            Topic::Stuck | Topic::EndedWhenStuck | Topic::Wins => None,
            Topic::PerDeal | Topic::BySeat | Topic::Restricts => None,
        }
    }
}

fn can_restrict(rule: &Rule) -> bool {
    !matches!(rule.moment, Moment::Start | Moment::End) && rule.condition.as_constant() != Some(0)
}
