//! Games that a seat cannot tell from the one that it is in, each as often as it is likely.
//!
//! A deal fits if all that the seat has seen would have looked the same in it, and no move has broken
//! a rule unnoticed. `determinization.rs` narrows the deals down, and a replay confirms each. The same
//! replay asks how likely `trained` was to make the others' moves with those cards.

use fastrand::Rng;

use super::determinization::Determinization;
use super::secrets::SecretCall;
use super::{OpenRules, shuffle};
use crate::eval::{Probe, Seat};
use crate::host::{Follower, Host, SeatView, Seen, View};
use crate::model::{Rule, RuleSet};
use crate::players::TrainedPlayer;
use crate::table::{Move, Observer, State};

/// Deals are drawn so many at a time, which bounds the memory.
const BATCH: usize = 256;
/// So many deals that fit are weighed for each that is drawn.
const CANDIDATES: usize = 4;
/// The others may not play as `trained` does, so this share of their moves is taken to be random.
const DOUBT: f32 = 0.25;
/// The deals that may turn out not to fit: at first, and then more for each that is asked for.
const FIRST_TRIES: usize = 60;
const MORE_TRIES: usize = 2;
/// A determinization guesses at secret calls, and may guess badly. So it serves for only so many
/// deals, or while none has fitted, for so many tries.
const DEALS_OF_A_GUESS: usize = 12;
const TRIES_OF_A_GUESS: usize = 2;

pub struct Sampler<'a> {
    rules: &'a OpenRules,
    view: &'a View<'a>,
    seen: SeatView,
    guess: Option<Determinization>,
    /// How many deals have been tried under that guess.
    age: usize,
    /// Deals that fit, each as it stands now, with the log of how likely it is.
    pool: Vec<(Host, f32)>,
    /// The places in the pool of the deals that come next, and how many are wanted after those.
    drawn: Vec<usize>,
    wanted: usize,
}

impl<'a> Sampler<'a> {
    pub fn new(rules: &'a OpenRules, view: &'a View<'a>, wanted: usize) -> Self {
        let seen = view.seat_view();
        Self { rules, view, seen, guess: None, age: 0, pool: Vec::new(), drawn: Vec::new(), wanted }
    }

    /// Nothing, if no deal that fits turns up.
    pub fn next(&mut self, player: &mut TrainedPlayer, rng: &mut Rng) -> Option<&Host> {
        if self.drawn.is_empty() {
            let count = self.wanted.min(BATCH);
            self.wanted -= count;
            let candidates = if self.has_unknowns() { count * CANDIDATES } else { 1 };
            self.fill_the_pool(candidates, Some(player), rng);
            self.draw(count, rng);
        }
        Some(&self.pool[self.drawn.pop()?].0)
    }

    /// A deal that fits, whatever the others would have been likely to do with it.
    pub fn any(&mut self, rng: &mut Rng) -> Option<Host> {
        self.fill_the_pool(1, None, rng);
        self.pool.pop().map(|(deal, _)| deal)
    }

    fn has_unknowns(&self) -> bool {
        self.seen.dealt.is_some() || self.seen.has_secrets()
    }

    /// If no deal turns up, the last ones stay.
    fn fill_the_pool(
        &mut self,
        count: usize,
        mut player: Option<&mut TrainedPlayer>,
        rng: &mut Rng,
    ) {
        let (mut pool, mut misses) = (Vec::new(), 0);
        while pool.len() < count && misses < FIRST_TRIES + MORE_TRIES * pool.len().max(count / 4) {
            let is_stale = if pool.is_empty() {
                self.age >= TRIES_OF_A_GUESS
            } else {
                self.age >= DEALS_OF_A_GUESS && self.seen.has_secrets()
            };
            if self.guess.is_none() || is_stale {
                self.guess = Determinization::of(self.rules, &self.seen, rng).or(self.guess.take());
                self.age = 0;
            }
            self.age += 1;
            self.guess.iter_mut().for_each(|guess| guess.layout.reshuffle(rng));
            match self.replay(player.as_deref_mut(), rng) {
                Some(deal) => pool.push(deal),
                None => misses += 1,
            }
        }
        if !pool.is_empty() {
            self.pool = pool;
        }
    }

    /// Systematic resampling: evenly spaced points fall on the deals by their weights.
    fn draw(&mut self, count: usize, rng: &mut Rng) {
        let likeliest = self.pool.iter().map(|deal| deal.1).fold(f32::MIN, f32::max);
        let weights = self.pool.iter().map(|deal| libm::expf(deal.1 - likeliest));
        let (total, mut reached) = (weights.clone().sum::<f32>(), 0.0);
        for (place, weight) in weights.enumerate() {
            reached += weight;
            self.drawn.resize((count as f32 * reached / total).round() as usize, place);
        }
        shuffle(&mut self.drawn, rng);
    }

    /// The game under the present guess and the log of its likelihood, if it fits.
    fn replay(&self, mut player: Option<&mut TrainedPlayer>, rng: &mut Rng) -> Option<(Host, f32)> {
        let (rules, seen, guess) = (&*self.rules.all, &self.seen, self.guess.as_ref()?);
        let (opening, mut breach) =
            (guess.layout.opening(rules, seen), VeiledBreach::of(self.rules));
        let start = State::start(rules, &opening, &mut breach).ok()?;
        let (mut game, mut likelihood) = (self.view.imagine(opening, start), 0.0);
        let (mut history, mut secrets) = (seen.history.iter(), guess.secrets.iter());
        loop {
            if breach.has_happened && self.has_unknowns() || !game.looks_like(seen) {
                return None;
            }
            let Some(past) = history.next() else { break };
            let made = match past.seen {
                Seen::Open(made) => made,
                Seen::Secret(form) => match secrets.next()? {
                    secret if secret.has_cards() => secret.in_layout(&guess.layout, rules),
                    _ => SecretCall::any(form, game.state(), rules, rng)?
                        .in_layout(&guess.layout, rules),
                },
            };
            if !game.state().awaits(past.player, rules, made) {
                return None;
            }
            if let Some(player) = &mut player
                && game.deal().chooser != seen.seat
                && self.has_unknowns()
            {
                game.turn_in_this_deal(&mut ()).ok()??;
                likelihood += log_chance_of(made, &game.view(), player);
            }
            game.play(made, &mut breach);
        }
        let state = game.state();
        (!state.is_over() && state.mover() == self.view.mover()).then_some((game, likelihood))
    }
}

fn log_chance_of(made: Move, view: &View, player: &mut TrainedPlayer) -> f32 {
    if view.legal.len() == 1 {
        return 0.0;
    }
    let mut chances = player.chances(view);
    let at_random = 1.0 / chances.len() as f32;
    let learnt = chances.find(|&(own, _)| own == made).map_or(0.0, |(_, chance)| chance);
    libm::logf((1.0 - DOUBT) * learnt + DOUBT * at_random)
}

/// Notes a violation that the other players could not have seen. One that all have seen is simply
/// part of the game.
pub struct VeiledBreach<'a> {
    veiled: &'a [bool],
    pub has_happened: bool,
}

impl<'a> VeiledBreach<'a> {
    pub fn of(rules: &'a OpenRules) -> Self {
        Self::among(&rules.veiled)
    }

    /// Of only some rules, which are marked by their places.
    pub fn among(veiled: &'a [bool]) -> Self {
        Self { veiled, has_happened: false }
    }
}

impl Observer for VeiledBreach<'_> {
    fn broken(&mut self, rule: &Rule, _: Option<Seat>, _: &mut Probe) {
        self.has_happened |= self.veiled[rule.index];
    }
}

impl Follower for VeiledBreach<'_> {
    fn broken(&mut self, rule: &Rule, _: &mut Probe, _: &RuleSet) {
        self.has_happened |= self.veiled[rule.index];
    }
}
