//! Games that a seat cannot tell from the one that it is in.
//!
//! A deal fits if all that the seat has seen would have looked the same in it, and no move has
//! broken a rule unnoticed. `clues.rs` narrows the deals down, and a replay confirms each.

use fastrand::Rng;

use super::clues::Theory;
use super::secrets::SecretCall;
use super::{Study, below};
use crate::eval::{Probe, Seat};
use crate::host::{SeatView, Seen};
use crate::model::Rule;
use crate::table::{Observer, State};

/// The deals that may turn out not to fit: at first, and then more for each that is asked for.
const FIRST_TRIES: usize = 60;
const MORE_TRIES: usize = 2;
/// A theory guesses at secret calls, and may guess badly. So it serves for only so many deals.
const DEALS_OF_A_THEORY: usize = 12;
/// Or for so many, while none has fitted.
const TRIES_OF_A_THEORY: usize = 2;
/// The deals that are kept, to be used again if no more turn up.
const KEPT: usize = 64;

pub struct ImaginedDeals<'a> {
    study: &'a Study,
    view: &'a SeatView,
    theory: Option<Theory>,
    /// Whether the view leaves anything open. If not, there is one deal.
    is_open: bool,
    /// How many deals have been tried under the theory.
    age: usize,
    tries_left: usize,
    fitting: Vec<State>,
    /// Stands in while none fits.
    nearest: Option<State>,
    is_unused: bool,
}

impl<'a> ImaginedDeals<'a> {
    pub fn new(study: &'a Study, view: &'a SeatView) -> Self {
        Self {
            study,
            view,
            theory: None,
            is_open: view.dealt.is_some() || view.has_secrets(),
            age: 0,
            tries_left: FIRST_TRIES,
            fitting: Vec::new(),
            nearest: None,
            is_unused: true,
        }
    }

    /// Whether deals were asked for, and none fitted.
    pub fn has_guessed(&self) -> bool {
        !self.is_unused && self.fitting.is_empty()
    }

    /// A deal that fits, as it stands now; or else one in which at least the open moves are the same.
    pub fn next(&mut self, rng: &mut Rng) -> Option<&State> {
        self.is_unused = false;
        if !self.is_open && !self.fitting.is_empty() {
            return self.fitting.first();
        }
        self.tries_left += MORE_TRIES;
        while self.tries_left > 0 {
            if let Some(deal) = self.try_one(rng) {
                if self.fitting.len() == KEPT {
                    self.fitting.swap_remove(below(KEPT, rng));
                }
                return Some(self.fitting.push_mut(deal));
            }
            self.tries_left -= 1;
        }
        if !self.fitting.is_empty() {
            return self.fitting.get(below(self.fitting.len(), rng));
        }
        let (theory, view) = (self.theory.as_ref()?, self.view);
        let deal = theory.replay_leniently(self.study, view, view.history.len());
        self.nearest = deal.filter(|deal| deal.mover() == view.seat).or(self.nearest.take());
        self.nearest.as_ref()
    }

    fn try_one(&mut self, rng: &mut Rng) -> Option<State> {
        let is_stale = if self.fitting.is_empty() {
            self.age >= TRIES_OF_A_THEORY
        } else {
            self.age >= DEALS_OF_A_THEORY && self.view.has_secrets()
        };
        if self.theory.is_none() || is_stale {
            self.theory = Theory::of(self.study, self.view, rng).or(self.theory.take());
            self.age = 0;
        }
        self.age += 1;
        self.theory.as_mut()?.layout.reshuffle(rng);
        self.replay(self.theory.as_ref()?, rng)
    }

    /// Nothing, unless it fits.
    fn replay(&self, theory: &Theory, rng: &mut Rng) -> Option<State> {
        let (rules, view) = (&*self.study.rules, self.view);
        let mut breach = VeiledBreach::new(self.study);
        let mut game =
            State::start(rules, &theory.layout.opening(rules, view), &mut breach).ok()?;
        let mut secrets = theory.secrets.iter();
        let mut history = view.history.iter();
        loop {
            if breach.has_happened && self.is_open || !view.would_see(&mut game) {
                return None;
            }
            let Some(made) = history.next() else { break };
            let next = match made.seen {
                Seen::Open(next) => next,
                Seen::Secret(form) => match secrets.next()? {
                    secret if secret.has_cards() => secret.in_layout(&theory.layout, rules),
                    _ => SecretCall::any(form, &game, rules, rng)?.in_layout(&theory.layout, rules),
                },
            };
            game.step_as(made.player, rules, next, &mut breach)?;
        }
        if game.is_over() || game.mover() != view.seat { None } else { Some(game) }
    }
}

/// Notes a violation that the other players could not have seen. One that all have seen is simply
/// part of the game.
pub struct VeiledBreach<'a> {
    veiled: &'a [bool],
    pub has_happened: bool,
}

impl<'a> VeiledBreach<'a> {
    pub fn new(study: &'a Study) -> Self {
        Self { veiled: &study.veiled, has_happened: false }
    }
}

impl Observer for VeiledBreach<'_> {
    fn broken(&mut self, rule: &Rule, _: Option<Seat>, _: &mut Probe) {
        self.has_happened |= self.veiled[rule.index];
    }
}
