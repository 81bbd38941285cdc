//! Self-play, by policy gradient.
//!
//! Each deal is played several times, and each game is judged against the others of its deal, which
//! takes out the luck of the cards. The moves of a seat that did better than usual become likelier.

use std::sync::Arc;

use fastrand::Rng;

use super::features::{Features, Observation, Workings};
use super::network::{Evaluation, Gradient, Network, Row};
use crate::diagnostic::{Code, Diagnostic};
use crate::host::{Dealer, Host, Recipe};
use crate::limits;
use crate::model::RuleSet;
use crate::players::random::any_move;
use crate::wording::quoted;

/// The network changes after so many deals, each of which is played so many times.
const LANES: usize = 8;
const REPLAYS: usize = 8;
/// How far a weight moves in a step at first. One whose gradient is well below `DAMPING` moves less.
const RATE: f32 = 0.02;
const DAMPING: f32 = 0.3;
/// A deal's own variance counts for this share of its scale, so that no wild deal outweighs the rest.
const OWN_VARIANCE: f32 = 0.3;
/// No seed of a user's is likely to give the deals that it has practised.
const SEED: u64 = 0x7072_6163_7469_6365;

/// The usual practice is as many games as this much work allows, and at most so many. Weighing one
/// move counts as 1.
const USUAL_WORK: u64 = 80_000_000;
const MOST_USUAL_GAMES: u64 = 200_000;
const WORK_OF_A_TURN: u64 = 3;
/// The random deals that show how much work a game is.
const TRIAL_DEALS: u64 = 32;

pub struct Practice {
    features: Features,
    network: Network,
    dealer: Dealer,
    lanes: Vec<Lane>,
    gradient: Gradient,
    /// For each weight: running means of its gradient, and of the square of that, as in Adam.
    momentum: Vec<[Row; 2]>,
    /// A running mean of how far a game's worth lies from the usual one of its deal, squared.
    variance: f32,
    step: u64,
    steps: u64,
}

/// One of the deals of a step. Lanes can be played side by side, and are added up in their order.
pub struct Lane {
    place: u64,
    /// The next deal of the match that it is in.
    going_on: Option<Host>,
    workings: Workings,
    /// The first `choices_made` are those of this deal. The others are kept for their memory.
    choices: Vec<Choice>,
    choices_made: usize,
    gradient: Gradient,
    variance: Result<f32, Diagnostic>,
}

#[derive(Default)]
struct Choice {
    observation: Observation,
    evaluation: Evaluation,
    replay: usize,
    seat: usize,
    chosen: usize,
}

impl Practice {
    /// Practices with different numbers have different luck.
    pub fn new(rules: &Arc<RuleSet>, recipe: Recipe, games: u64, number: u64) -> Self {
        let (features, seed) = (Features::of(rules), SEED + number);
        let count = features.count();
        let lane = |place| Lane {
            place,
            going_on: None,
            workings: Workings::default(),
            choices: Vec::new(),
            choices_made: 0,
            gradient: Gradient::new(count),
            variance: Ok(0.0),
        };
        Self {
            features,
            network: Network::random(count, &mut Rng::with_seed(seed)),
            dealer: Dealer::new(rules, Recipe { seed, slips: 0.0, ..recipe }),
            lanes: (0..LANES as u64).map(lane).collect(),
            gradient: Gradient::new(count),
            momentum: vec![Default::default(); count],
            variance: 0.0,
            step: 0,
            steps: games.div_ceil((LANES * REPLAYS) as u64),
        }
    }

    /// It is reckoned from the rules, and not by a clock, so that it is the same on any machine.
    pub fn usual_games(rules: &Arc<RuleSet>, recipe: Recipe) -> Result<u64, Diagnostic> {
        let dealer = Dealer::new(rules, Recipe { seed: SEED, slips: 0.0, ..recipe });
        let mut work = 1;
        for number in 0..TRIAL_DEALS {
            let mut host = Host::new(&dealer, number)?;
            while host.turn_in_this_deal(&mut ())?.is_some() {
                work += WORK_OF_A_TURN + host.state().offered_calls(rules).count() as u64;
                work += host.view().moves_from_the_hand().count() as u64;
                host.play(any_move(&host.view()), &mut ());
            }
        }
        let games = (USUAL_WORK * TRIAL_DEALS / work).min(MOST_USUAL_GAMES);
        if games < limits::LEAST_USUAL_PRACTICE {
            let message = format!(
                "{} has too many moves for `trained` to learn it quickly",
                quoted(rules.name())
            );
            return Err(Diagnostic::new(Code::Limit, message)
                .with_help(
                    "say how many games to practise with `--practice N`, or use `--player random`",
                )
                .or_in_the_library(
                    "say how many games to practise with `Trained::with_practice`",
                ));
        }
        // Two digits and zeros.
        Ok(games - games % 10_u64.pow(games.ilog10() - 1))
    }

    pub fn is_done(&self) -> bool {
        self.step >= self.steps
    }

    pub fn games_played(&self) -> u64 {
        self.step * (LANES * REPLAYS) as u64
    }

    /// Plays some games, and learns from them. `each` must do some work on every lane, on any threads.
    pub fn step(
        &mut self,
        each: impl FnOnce(&mut [Lane], &(dyn Fn(&mut Lane) + Sync)),
    ) -> Result<(), Diagnostic> {
        let mut lanes = std::mem::take(&mut self.lanes);
        each(&mut lanes, &|lane| lane.variance = lane.practise(self));
        let mut variance = 0.0;
        for lane in &mut lanes {
            variance += lane.variance.clone()? / LANES as f32;
            lane.gradient.drain().for_each(|(feature, row)| self.gradient.add(feature, &row));
        }
        self.lanes = lanes;
        let weight = (1.0 / (self.step + 1) as f32).max(0.05);
        self.variance += weight * (variance - self.variance);
        self.learn();
        self.step += 1;
        Ok(())
    }

    pub fn network(&self) -> &Network {
        &self.network
    }

    /// From 0 to 1.
    fn progress(&self) -> f32 {
        self.step as f32 / self.steps as f32
    }

    fn learn(&mut self) {
        let warm_up = (1.0 - libm::powf(0.99, self.step as f32 + 1.0)).sqrt();
        let rate = RATE * (1.0 - 0.95 * self.progress()) * warm_up;
        for (feature, slope) in self.gradient.drain() {
            let weights = &mut self.network.rows[feature as usize];
            let [mean, square] = &mut self.momentum[feature as usize];
            for unit in 0..weights.len() {
                // The small terms keep the means from becoming subnormal, which is slow.
                mean[unit] = 0.8 * mean[unit] + 0.2 * slope[unit] + 1e-20;
                square[unit] = 0.99 * square[unit] + 0.01 * slope[unit] * slope[unit] + 1e-20;
                weights[unit] += rate * mean[unit] / (square[unit].sqrt() + DAMPING);
            }
        }
    }

    /// How much it is worth to keep the choice among cards varied, and that among calls.
    ///
    /// While its later choices are still random, every bid loses. If it stopped bidding then, it would
    /// never learn them. So calls stay varied for longer.
    fn curiosity(&self) -> [f32; 2] {
        let fading = |first: f32, last: f32| first * libm::powf(last / first, self.progress());
        [fading(0.06, 0.01), fading(0.3, 0.02)]
    }
}

impl Lane {
    /// Plays a deal several times, notes the gradient, and gives the variance of the games' worths.
    fn practise(&mut self, practice: &Practice) -> Result<f32, Diagnostic> {
        let number = practice.step * LANES as u64 + self.place;
        let mut rng = Rng::with_seed(practice.dealer.recipe.seed ^ Rng::with_seed(number).u64(..));
        let start = match self.going_on.take() {
            Some(host) => host,
            None => Host::new(&practice.dealer, number)?,
        };
        self.choices_made = 0;
        let mut worths = Vec::with_capacity(REPLAYS);
        for replay in 0..REPLAYS {
            let mut host = start.clone();
            self.play(&mut host, replay, practice, &mut rng)?;
            worths.push(gains(&start, &host));
            // A match that has no end is left for a new one.
            if replay == 0
                && !host.is_over()
                && host.deal_again(practice.dealer.recipe.seed).is_ok()
            {
                self.going_on = Some(host);
            }
        }

        measure_against_the_others(&mut worths);
        let variance = measure_against_the_usual(&mut worths);
        let scale = ((1.0 - OWN_VARIANCE) * practice.variance + OWN_VARIANCE * variance).sqrt();
        self.note_gradient(practice, |choice| {
            if scale > 0.0 { worths[choice.replay][choice.seat] / scale } else { 0.0 }
        });
        Ok(variance)
    }

    fn play(
        &mut self,
        host: &mut Host,
        replay: usize,
        practice: &Practice,
        rng: &mut Rng,
    ) -> Result<(), Diagnostic> {
        while let Some(seat) = host.turn_in_this_deal(&mut ())? {
            let view = host.view();
            let made = match *view.legal {
                [only] => only,
                _ => {
                    if self.choices_made == self.choices.len() {
                        self.choices.push(Choice::default());
                    }
                    let choice = &mut self.choices[self.choices_made];
                    self.choices_made += 1;
                    practice.features.observe(&view, &mut self.workings, &mut choice.observation);
                    practice.network.evaluate(&choice.observation, 1.0, &mut choice.evaluation);
                    choice.chosen = choice.evaluation.draw(rng.f32());
                    (choice.replay, choice.seat) = (replay, seat.index());
                    choice.observation.moves[choice.chosen].made
                }
            };
            host.play(made, &mut ());
        }
        Ok(())
    }

    fn note_gradient(&mut self, practice: &Practice, advantage: impl Fn(&Choice) -> f32) {
        let curiosity = practice.curiosity();
        for choice in &self.choices[..self.choices_made] {
            let Choice { observation, evaluation, chosen, .. } = choice;
            let is_a_call = observation.moves.iter().all(|own| own.made.card().is_none());
            let (advantage, curiosity) = (advantage(choice), curiosity[usize::from(is_a_call)]);
            // Variety is measured from the priors, which so are what it falls back on.
            let surprise =
                |place: usize| evaluation.log_chances[place] - observation.moves[place].prior;
            let places = 0..observation.moves.len();
            let usual: f32 =
                places.clone().map(|place| evaluation.chances[place] * surprise(place)).sum();
            let raises = places.map(|place| {
                let chance = evaluation.chances[place];
                advantage * (f32::from(place == *chosen) - chance)
                    - curiosity * chance * (surprise(place) - usual)
            });
            practice.network.add_gradient(observation, evaluation, raises, &mut self.gradient);
        }
    }
}

/// What each seat has gained in a deal. More is better, whichever way the game's score counts.
fn gains(before: &Host, after: &Host) -> Vec<f32> {
    let rules = after.rules();
    if after.fault().is_some() {
        return vec![0.0; rules.seat_count()];
    }
    let sign = if rules.lowest_score_wins { -1.0 } else { 1.0 };
    let earlier = before.standing().totals.iter().chain(std::iter::repeat(&0));
    after
        .results()
        .iter()
        .zip(earlier)
        .map(|(&now, &then)| sign * (now as f32 - then as f32))
        .collect()
}

/// A seat wants to be ahead of the others. Where all always gain alike, it wants the gain itself.
fn measure_against_the_others(worths: &mut [Vec<f32>]) {
    if worths.iter().all(|game| game.iter().all(|&worth| worth == game[0])) {
        return;
    }
    for game in worths {
        let (all, others) = (game.iter().sum::<f32>(), game.len() as f32 - 1.0);
        game.iter_mut().for_each(|own| *own -= (all - *own) / others);
    }
}

/// Takes each seat's mean over the games away, and gives the variance of what is left.
fn measure_against_the_usual(worths: &mut [Vec<f32>]) -> f32 {
    let (games, seats) = (worths.len() as f32, worths[0].len());
    for seat in 0..seats {
        let usual = worths.iter().map(|game| game[seat]).sum::<f32>() / games;
        worths.iter_mut().for_each(|game| game[seat] -= usual);
    }
    worths.iter().flatten().map(|worth| worth * worth).sum::<f32>() / (games * seats as f32)
}
