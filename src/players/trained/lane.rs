//! One deal of a step of practice.
//!
//! The deal is played several times, and each game is judged against the others, which takes out the
//! luck of the cards. The moves of a seat that did better than usual become likelier.
//!
//! Each auction is played out more than once. A card is
//! judged only against games with the same auction, as a bid can move a score far more than a card can.

use fastrand::Rng;

use super::features::{Observation, Workings};
use super::network::{Evaluation, Gradient};
use super::practice::{LANES, Practice};
use crate::diagnostic::Diagnostic;
use crate::host::Host;
use crate::players::worth::{results, worths};
use crate::table::Move;

/// A deal has so many auctions, and each is played out so many times.
const AUCTIONS: usize = 4;
const PLAYS: usize = 2;
pub(super) const GAMES_OF_A_DEAL: usize = AUCTIONS * PLAYS;
/// A deal's own variance counts for this share of its scale, so that no wild deal outweighs the rest.
const OWN_VARIANCE: f32 = 0.15;
/// A choice is varied enough if it is spread evenly over so many moves.
const FEW_MOVES: usize = 6;
/// Among more calls than this, a few cheap ones give all that variety. A high bid, which pays only with
/// a rare hand, would die out before that is learnt. So a log barrier pulls each call towards an even
/// chance, this hard at the first step and at the last.
const MANY_CALLS: usize = 16;
const BARRIER: [f32; 2] = [0.04, 0.012];

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Period {
    /// The first phase of calls, and each next one in which the players take turns.
    #[default]
    Auction,
    /// The cards, and the other calls, such as a declarer's discards.
    Play,
}

fn is_in_the_auction(host: &Host) -> bool {
    let (rules, state) = (host.rules(), host.state());
    let is_of_it = |phase: usize| state.calls() == 0 || rules.phases()[phase].next.is_some();
    state.moves() == 0 && state.phase(rules).is_some_and(is_of_it)
}

/// Lanes can be played side by side, and are added up in their order.
pub struct Lane {
    place: u64,
    /// The next deal of the match that it is in.
    going_on: Option<Host>,
    workings: Workings,
    /// The first `choices_made` are those of this deal. The others are kept for their memory.
    choices: Vec<PractisedTurn>,
    choices_made: usize,
    pub(super) gradient: Gradient,
    pub(super) variance: Result<[f32; 2], Diagnostic>,
}

#[derive(Default)]
struct PractisedTurn {
    observation: Observation,
    evaluation: Evaluation,
    chosen: usize,
    seat: usize,
    period: Period,
    /// The auction or the game that it was made in, by its period.
    trial: usize,
}

impl Lane {
    pub(super) fn new(place: u64, features: usize) -> Self {
        Self {
            place,
            going_on: None,
            workings: Workings::default(),
            choices: Vec::new(),
            choices_made: 0,
            gradient: Gradient::new(features),
            variance: Ok([0.0; 2]),
        }
    }

    /// Plays a deal, notes the gradient, and gives the variance of the worths in each period.
    pub(super) fn practise(&mut self, practice: &Practice) -> Result<[f32; 2], Diagnostic> {
        let (dealer, number) = (&practice.dealer, practice.step * LANES as u64 + self.place);
        let mut rng = Rng::with_seed(dealer.recipe.seed ^ Rng::with_seed(number).u64(..));
        let start = match self.going_on.take() {
            Some(host) => host,
            None => Host::new(dealer, number)?,
        };
        self.choices_made = 0;
        let (mut calls, mut games) = (Vec::new(), Vec::new());
        for auction in 0..AUCTIONS {
            let mut called = start.clone();
            self.play(&mut called, Period::Auction, auction, practice, &mut rng)?;
            calls.push(Vec::from_iter(called.deal().moves()));
            for _ in 0..PLAYS {
                let mut host = called.clone();
                self.play(&mut host, Period::Play, games.len(), practice, &mut rng)?;
                games.push(results(&host));
                // A match that has no end is left for a new one.
                if games.len() == 1
                    && !host.is_over()
                    && host.deal_again(dealer.recipe.seed).is_ok()
                {
                    self.going_on = Some(host);
                }
            }
        }

        let games = worths(&games, &dealer.rules);
        let advantages = [of_auctions(&games), of_games(&games, &calls)];
        let variance = advantages.each_ref().map(|all| {
            let all = all.iter().flatten();
            all.clone().map(|own| own * own).sum::<f32>() / all.count() as f32
        });
        let scales = [0, 1].map(|period| {
            ((1.0 - OWN_VARIANCE) * practice.variance[period] + OWN_VARIANCE * variance[period])
                .sqrt()
        });
        self.note_gradient(practice, |choice| {
            let period = choice.period as usize;
            let advantage = advantages[period][choice.trial][choice.seat];
            if scales[period] > 0.0 { advantage / scales[period] } else { 0.0 }
        });
        Ok(variance)
    }

    /// For each choice in this deal's auctions, its entropy as a share of what is enough.
    pub(super) fn variety_of_calls(&self) -> impl Iterator<Item = f32> {
        let choices = self.choices[..self.choices_made].iter();
        choices.filter(|choice| choice.period == Period::Auction).map(|choice| {
            let Evaluation { chances, log_chances, .. } = &choice.evaluation;
            let entropy: f32 = chances.iter().zip(log_chances).map(|(own, log)| -own * log).sum();
            entropy / libm::logf(chances.len().clamp(2, FEW_MOVES) as f32)
        })
    }

    /// To the end of a period.
    fn play(
        &mut self,
        host: &mut Host,
        period: Period,
        trial: usize,
        practice: &Practice,
        rng: &mut Rng,
    ) -> Result<(), Diagnostic> {
        while let Some(seat) = host.turn_in_this_deal(&mut ())? {
            if period == Period::Auction && !is_in_the_auction(host) {
                break;
            }
            let view = host.view();
            let made = match *view.legal {
                [only] => only,
                _ => {
                    if self.choices_made == self.choices.len() {
                        self.choices.push(PractisedTurn::default());
                    }
                    let choice = &mut self.choices[self.choices_made];
                    self.choices_made += 1;
                    practice.features.observe(&view, &mut self.workings, &mut choice.observation);
                    practice.network.evaluate(&choice.observation, 1.0, &mut choice.evaluation);
                    choice.chosen = choice.evaluation.draw(rng.f32());
                    (choice.seat, choice.period, choice.trial) = (seat.index(), period, trial);
                    choice.observation.moves[choice.chosen].made
                }
            };
            host.play(made, &mut ());
        }
        Ok(())
    }

    fn note_gradient(&mut self, practice: &Practice, advantage: impl Fn(&PractisedTurn) -> f32) {
        let curiosities = [Period::Auction, Period::Play].map(|period| practice.curiosity(period));
        let barrier = practice.fading(BARRIER);
        for choice in &self.choices[..self.choices_made] {
            let PractisedTurn { observation, evaluation, chosen, .. } = choice;
            let (advantage, curiosity) = (advantage(choice), curiosities[choice.period as usize]);
            // Variety is measured from the priors, which so are what it falls back on.
            let surprise =
                |place: usize| evaluation.log_chances[place] - observation.moves[place].prior;
            let places = 0..observation.moves.len();
            let is_wide = choice.period == Period::Auction && places.len() > MANY_CALLS;
            let (barrier, even) = (if is_wide { barrier } else { 0.0 }, 1.0 / places.len() as f32);
            let usual: f32 =
                places.clone().map(|place| evaluation.chances[place] * surprise(place)).sum();
            let raises = places.map(|place| {
                let chance = evaluation.chances[place];
                advantage * (f32::from(place == *chosen) - chance)
                    - curiosity * chance * (surprise(place) - usual)
                    + barrier * (even - chance)
            });
            practice.network.add_gradient(observation, evaluation, raises, &mut self.gradient);
        }
    }
}

/// For each auction and seat: the worth of its games, less that of all.
fn of_auctions(games: &[Vec<f32>]) -> Vec<Vec<f32>> {
    let usual = mean(games.iter());
    games.chunks(PLAYS).map(|own| less(&mean(own.iter()), &usual)).collect()
}

/// For each game and seat: its worth, less that of the games with the same calls.
fn of_games(games: &[Vec<f32>], calls: &[Vec<Move>]) -> Vec<Vec<f32>> {
    let mut advantages = Vec::new();
    for (own_games, own_calls) in games.chunks(PLAYS).zip(calls) {
        let alike = games.chunks(PLAYS).zip(calls).filter(|&(_, other)| other == own_calls);
        let usual = mean(alike.flat_map(|(games, _)| games));
        advantages.extend(own_games.iter().map(|game| less(game, &usual)));
    }
    advantages
}

/// Seat by seat, of at least one game.
fn mean<'a>(games: impl Iterator<Item = &'a Vec<f32>>) -> Vec<f32> {
    let mut mean = Vec::new();
    for (count, game) in (1..).zip(games) {
        mean.resize(game.len(), 0.0);
        mean.iter_mut().zip(game).for_each(|(mean, own)| *mean += (own - *mean) / count as f32);
    }
    mean
}

fn less(worths: &[f32], usual: &[f32]) -> Vec<f32> {
    worths.iter().zip(usual).map(|(own, usual)| own - usual).collect()
}
