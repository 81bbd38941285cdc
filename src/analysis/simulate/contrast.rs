//! Which differences are beyond chance.
//!
//! If two sides do not differ, a pair of games is as likely to favour one as the other. Hoeffding's
//! inequality then bounds how often the sum of the differences exceeds `x` times the root of the sum
//! of their squares: in at most `2 exp(-x² / 2)` of all runs. Unlike the normal distribution, that
//! holds for few games and for rare events too. The risk is shared out among the differences.

use hashbrown::HashMap;

use super::estimate::{Estimate, Moments};
use super::played::PlayedGame;
use super::practice_luck::RunMeans;
use super::quantity::Quantity;
use super::shift::Shift;
use super::statistics::Statistics;
use crate::eval::Kind;
use crate::model::RuleSet;

/// The share of runs that may call any difference beyond chance, where there is none.
const RISK: f64 = 0.05;

/// The `x²` that each of so many differences must exceed.
pub fn least_evidence(differences: usize) -> f64 {
    2.0 * libm::log(2.0 * differences.max(1) as f64 / RISK)
}

impl Moments {
    /// For those of a difference.
    pub fn is_beyond_chance(self, x_squared: f64) -> bool {
        self.sum() * self.sum() > x_squared * self.sum_of_squares()
    }
}

/// Pairs of quantities, each with its difference over the games so far.
#[derive(Clone)]
pub struct Contrast<'a> {
    pairs: Vec<([Quantity<'a>; 2], Shift)>,
    /// The games that count on both sides.
    pub games: u64,
    /// Those in which both dealt the same hands. Nothing, if they have other players or decks.
    pub same_deals: Option<u64>,
    /// The same, over the games of each run of practice.
    pub(super) by_run: Vec<Self>,
}

/// What a contrast comes to.
pub struct Comparisons<'a> {
    pub all: Vec<Contrasted<'a>>,
    /// Whether there were so few games that no difference could have been beyond chance.
    pub are_too_few_games: bool,
}

#[derive(Clone, Copy)]
pub struct Contrasted<'a> {
    pub quantities: [Quantity<'a>; 2],
    /// The second less the first.
    pub difference: Estimate,
    /// Those in which both have a value.
    pub games: u64,
    pub is_beyond_chance: bool,
    pub is_zero_in_every_game: bool,
}

impl<'a> Contrast<'a> {
    /// Each quantity that both rule sets have.
    pub(super) fn between_rules(first: &'a RuleSet, second: &'a RuleSet) -> Self {
        let theirs: HashMap<_, _> =
            Quantity::all(second).into_iter().map(|quantity| (quantity.name(), quantity)).collect();
        let own = Quantity::all(first).into_iter();
        let mut contrast = Self::of(own.filter_map(|own| Some([own, *theirs.get(&own.name())?])));
        let has_same = |kind| first.vocabulary.names(kind) == second.vocabulary.names(kind);
        if has_same(Kind::Player) && has_same(Kind::Card) {
            contrast.same_deals = Some(0);
        }
        contrast
    }

    /// The results of each two players, and those of each two seats from the dealer.
    pub(super) fn between_players(rules: &'a RuleSet) -> Self {
        let mut results = Quantity::all(rules);
        results.retain(|quantity| quantity.is_a_result(rules) && quantity.measure.is_none());
        let mut pairs = Vec::new();
        for (place, &first) in results.iter().enumerate() {
            let later = results[place + 1..].iter().filter(|own| own.topic == first.topic);
            pairs.extend(later.map(|&second| [first, second]));
        }
        Self::of(pairs.into_iter())
    }

    /// Each result of one rule set, under other players.
    pub(super) fn between_lineups(rules: &'a RuleSet) -> Self {
        let results = Quantity::all(rules).into_iter().filter(|own| own.is_a_result(rules));
        Self::of(results.map(|own| [own, own]))
    }

    fn of(pairs: impl Iterator<Item = [Quantity<'a>; 2]>) -> Self {
        let pairs = pairs.map(|pair| (pair, Shift::new(pair[0]))).collect();
        Self { pairs, games: 0, same_deals: None, by_run: Vec::new() }
    }

    pub(super) fn add(&mut self, first: &PlayedGame, second: &PlayedGame, run: Option<usize>) {
        if let Some(run) = run {
            self.by_run[run].add(first, second, None);
        }
        if !first.counts() || !second.counts() {
            return;
        }
        self.games += 1;
        if let Some(same_deals) = &mut self.same_deals {
            *same_deals += u64::from(!first.hands.is_empty() && first.hands == second.hands);
        }
        for (quantities, shift) in &mut self.pairs {
            shift.add(*quantities, [first, second]);
        }
    }

    pub(super) fn merge(&mut self, later: &Self) {
        self.by_run.iter_mut().zip(&later.by_run).for_each(|(own, later)| own.merge(later));
        self.games += later.games;
        self.same_deals = self.same_deals.zip(later.same_deals).map(|(own, later)| own + later);
        for ((_, own), (_, later)) in self.pairs.iter_mut().zip(&later.pairs) {
            own.merge(later);
        }
    }

    /// Nothing is compared without a game that counts.
    pub fn comparisons(&self, sides: &[Statistics]) -> Comparisons<'a> {
        if self.games == 0 {
            return Comparisons { all: Vec::new(), are_too_few_games: true };
        }
        // A pair that was equal in every game cannot be called different, so it takes no risk.
        let at_risk = self.pairs.iter().filter(|(_, shift)| shift.moments().sum_of_squares() > 0.0);
        let at_risk = at_risk.count().max(1);
        let x_squared = least_evidence(at_risk);
        let contrasted = |(place, (quantities, shift)): (usize, &([Quantity<'a>; 2], Shift))| {
            let runs = RunMeans::of(self.by_run.iter().map(|run| run.pairs[place].1.moments()));
            let moments = shift.moments();
            let [first, second] = *quantities;
            let support = sides[sides.len() - 1].support(second).less(sides[0].support(first));
            let difference = runs.widen(moments.estimate(support));
            let may_be_zero =
                difference.finite_margin().is_some_and(|own| own >= difference.mean.abs());
            Contrasted {
                quantities: *quantities,
                difference,
                games: moments.count as u64,
                is_beyond_chance: moments.is_beyond_chance(x_squared)
                    && !may_be_zero
                    && runs.allow_a_star(RISK / at_risk as f64),
                is_zero_in_every_game: moments.sum_of_squares() == 0.0,
            }
        };
        Comparisons {
            // A measure that is always none has no difference, and not one of 0.
            all: self
                .pairs
                .iter()
                .enumerate()
                .map(contrasted)
                .filter(|pair| pair.games > 0)
                .collect(),
            // The square of a sum is at most the count times the sum of the squares.
            are_too_few_games: self.games as f64 <= x_squared,
        }
    }
}
