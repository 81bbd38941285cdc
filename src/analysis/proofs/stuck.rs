//! A proof that no game of tricks gets stuck, which needs no counting of cards by the solver.
//!
//! A player may be stuck with cards, or for want of them. Induction can rule out the first. It
//! cannot rule out the second, as "any state" includes hands of all sizes. So that is argued here.

use super::induction;
use super::question::{Goal, Question};
use super::unknown_game::{Keep, NextStep, UnknownGame};
use crate::circuit::{Circuit, TRUE, UnknownMove, WorkLimit};
use crate::eval::Register;
use crate::model::{Consequence, Moment, Timing};

/// The most calls that are followed one by one.
const FEW_CALLS: usize = 16;

/// Whether it is proved that whoever holds a card has a legal move.
pub fn holders_can_move(question: &Question, work: &WorkLimit, effort: u64) -> bool {
    let with_goal = |goal| Question { goal, ..question.clone() };
    // "Any state" includes bids that nobody could have made. If the calls are few, they can be
    // followed from the start instead, which leaves only the rounds to induction.
    induction::proves(&with_goal(Goal::StuckWithCards), work, effort)
        || calls_end_with_nobody_stuck(&with_goal(Goal::StuckWithCards), work, effort)
            && induction::proves(&with_goal(Goal::StuckInTheRounds), work, effort)
}

/// Whether the first calls are over within a few moves in every game, and no game meets the goal
/// while they go on.
fn calls_end_with_nobody_stuck(question: &Question, work: &WorkLimit, effort: u64) -> bool {
    let circuit = &Circuit::new(work);
    let Ok((_, mut before)) = UnknownGame::open(circuit, question) else { return false };
    let mut next = None;
    for _ in 0..=FEW_CALLS {
        let step = next.as_ref().map_or(NextStep::Start, NextStep::Move);
        let after = before.after(step);
        let is_calling =
            circuit.and(after.sides[0].is_playing(), after.sides[0].is_in_the_opening());
        if circuit.rules_out(is_calling, effort) {
            return true;
        }
        if !circuit.rules_out(circuit.and(is_calling, after.is_met()), effort) {
            return false;
        }
        before = before.require_going_on(step, Keep::All);
        // A game whose calls are over is in the rounds from then on.
        circuit.require(before.sides[0].is_in_the_opening());
        next = Some(UnknownMove::new(circuit, &before.sides, TRUE));
    }
    false
}

/// Whether it is proved that whoever moves has a card, unless the game is played out.
///
/// Say that the hands start with one size, which is not 0 if there are calls to make, and that only
/// playing changes them. Say too that everyone plays in each round, that no card is ignored, and
/// that one which is not held stops the game. Then each round takes one card from each hand. So
/// whoever follows holds as many cards as the leader did, who had one to lead.
pub fn nobody_runs_out(question: &Question, work: &WorkLimit, effort: u64) -> bool {
    let rules = &question.sides[0];
    let changes_hands = rules.updates_in_play().any(|update| update.register == Register::HANDS);
    let mut card_rules = rules.stage(Moment::BeforeMove).rules.iter();
    // An ignored card that is a game's last does no harm, as no later round has begun.
    let ignores_cards =
        !question.legal && card_rules.any(|rule| rule.consequence == Consequence::Ignore);
    // In a later phase, it may be the turn of someone who has laid their last card.
    let has_later_phases = rules.phases().iter().any(|phase| phase.timing != Timing::Opening);
    if changes_hands || ignores_cards || has_later_phases || rules.round_size().is_none() {
        return false;
    }

    let circuit = &Circuit::new(work);
    let Ok((_, opened)) = UnknownGame::open(circuit, question) else { return false };
    let started = opened.after(NextStep::Start);
    let start = &started.sides[0];
    let calls_without_cards = circuit.and(start.is_in_the_opening(), start.mover_has_no_card());
    let starts_badly = circuit.all([
        start.is_playing(),
        !start.is_error(),
        circuit.or(!start.has_even_hands(), calls_without_cards),
    ]);
    if !circuit.rules_out(starts_badly, effort) {
        return false;
    }

    let before = started.anywhere();
    let next = UnknownMove::new(circuit, &before.sides, TRUE);
    let after = before.after(NextStep::Move(&next));
    let gets_by_without_the_card = circuit.all([
        before.sides[0].knows_the_hands(),
        next.is_a_card_not_held(&before.sides[0]),
        after.sides[0].is_playing(),
        !after.sides[0].is_error(),
    ]);
    circuit.rules_out(gets_by_without_the_card, effort)
}
