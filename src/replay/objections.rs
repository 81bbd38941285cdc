//! What a move would break, as far as its own player can tell.
//!
//! The player knows that it is illegal. Which rule forbids it, what that rule says and what caused it
//! may all rest on cards that they have not seen, so each is told only if it cannot.

use super::binding::Replay;
use super::narrator::Narrator;
use super::violation::Violation;
use crate::diagnostic::Error;
use crate::eval::{Calls, CardSet, Machine, Origin, Probe, Register, Seat, Value};
use crate::limits;
use crate::model::{Hidden, Moment, Rule, RuleSet, Update};
use crate::table::{Landing, Move, Observer, State};

pub enum Objections<'a> {
    Told(Vec<Violation>),
    /// It breaks one of these, and the player cannot know more.
    Veiled(Vec<&'a Rule>),
}

impl<'a> Objections<'a> {
    /// To the last move of a replay, whose other moves are legal and lead to `before`. `seat` has chosen it.
    pub fn of(
        replay: &'a Replay,
        before: &State,
        seat: Seat,
        legal: &[Move],
    ) -> Result<Self, Error> {
        let (rules, hidden) = (&*replay.rules, Hidden::of(&replay.rules));
        let tried = replay.next(before).expect("the replay has one more move");
        let own = rules.stage(moment_before(tried, rules)).rules.iter().map(|rule| &**rule);
        let (plain, veiled): (Vec<_>, Vec<_>) =
            own.partition(|rule| hidden.mover_knows(rule.inputs(), rules));
        let later = Vec::from_iter(
            rules.rules.iter().map(|rule| &**rule).filter(|rule| comes_after_a_move(rule.moment)),
        );
        let is_all_plain = veiled.is_empty()
            && !hidden.has(Register::PHASE)
            && later.iter().all(|rule| !hidden.decides(rule.inputs()));
        let judges =
            rules.keeping(|rule| is_all_plain || plain.iter().any(|own| own.index == rule.index));

        let mut violations = narrate(replay, before, seat, &judges, legal, &hidden)?;
        if violations.is_empty() {
            return Ok(Self::Veiled([veiled, later].concat()));
        }
        // Once the move has had its effect, something unseen may keep a second rule from being tried.
        let at_the_move =
            violations.iter().take_while(|own| !comes_after_a_move(own.scene.rule.moment)).count();
        violations.truncate(at_the_move.max(1));
        for violation in &mut violations {
            let rule = &violation.scene.rule;
            let is_plain = if comes_after_a_move(rule.moment) {
                !hidden.decides(rule.message.inputs())
            } else {
                hidden.mover_knows(rule.message.inputs(), rules)
            };
            if !is_plain {
                violation.message = format!("{} is not legal here", tried.text(&rules.vocabulary));
            }
        }
        Ok(Self::Told(violations))
    }
}

fn moment_before(tried: Move, rules: &RuleSet) -> Moment {
    match tried {
        Move::Call(call) => {
            Moment::BeforeCall(Calls::Of(rules.vocabulary.calls.form_of[usize::from(call.0)]))
        }
        Move::Play(_) | Move::Drop { .. } => Moment::BeforeMove,
    }
}

/// Whether, at a card table, a rule is tried only once a move has had its effect.
fn comes_after_a_move(moment: Moment) -> bool {
    matches!(moment, Moment::AfterRound | Moment::BeforePhase(_) | Moment::AfterPhase(_))
}

/// The violations of some rules at the last move, with the causes that a seat has seen.
fn narrate(
    replay: &Replay,
    before: &State,
    seat: Seat,
    judges: &RuleSet,
    legal: &[Move],
    hidden: &Hidden,
) -> Result<Vec<Violation>, Error> {
    let hand = before.hand(before.mover()).unwrap_or_default();
    let expected = [false; limits::STEP_VIOLATIONS];
    let mut narrator = Narrator::new(replay, &expected, false);
    narrator.ledger.retain(|element, origin| match origin {
        Origin::Hand(holder, _) => {
            holder == before.mover().index() && element.is_some_and(|card| hand.contains(card))
        }
        Origin::Given(..) => true,
        Origin::Pile(..) | Origin::Move(_) | Origin::Call(_) | Origin::Earlier(_) => false,
    });
    let mut witness = SeatedNarrator { narrator, hidden, seat };
    let mut state = replay.start(&mut witness)?;
    while state.steps() < before.steps() && replay.advance(&mut state, &mut witness)? {}

    witness.narrator.step.legal = Some(legal.to_vec());
    witness.narrator.want_next(limits::STEP_VIOLATIONS);
    let tried = replay.next(&state).expect("the replay has one more move");
    // What an illegal move would make fail is no reason for its being illegal.
    let _ = state.step(judges, tried, &mut witness);
    Ok(witness.narrator.take_step().violations)
}

/// Lets a narrator hear only of what one seat has seen, so that it can cite nothing else.
struct SeatedNarrator<'a> {
    narrator: Narrator<'a>,
    hidden: &'a Hidden,
    seat: Seat,
}

impl SeatedNarrator<'_> {
    fn is_moving(&self, machine: &Machine) -> bool {
        Seat::of_play(machine[Register::PLAY]) == self.seat
    }
}

impl Observer for SeatedNarrator<'_> {
    fn broken(&mut self, rule: &Rule, player: Option<Seat>, machine: &mut Probe) {
        self.narrator.broken(rule, player, machine);
    }

    fn updating(&mut self, update: &Update, register: Register, new: Value, machine: &mut Probe) {
        let hidden = self.hidden;
        let is_own_doing = register == Register::HANDS.plus(self.seat.index())
            && self.is_moving(machine)
            && !hidden.decides(update.inputs())
            && !hidden.has(Register::PHASE);
        if hidden.has(update.register) && !is_own_doing {
            return;
        }
        if hidden.decides(update.because.iter().flat_map(|because| because.inputs())) {
            let unexplained = Update { because: None, ..update.clone() };
            self.narrator.updating(&unexplained, register, new, machine);
        } else {
            self.narrator.updating(update, register, new, machine);
        }
    }

    fn played(&mut self, held: CardSet, machine: &Machine) {
        if self.is_moving(machine) {
            self.narrator.played(held, machine);
        }
    }

    fn landed(&mut self, landing: Landing, machine: &Machine) {
        self.narrator.landed(landing, machine);
    }

    fn clearing(&mut self, machine: &Machine) {
        self.narrator.clearing(machine);
    }
}
