//! A proof for games of every length that a log may have, in two parts.
//!
//! 1. No start meets the goal.
//! 2. From any state at all that does not meet it, no move leads to one that does, and nor does
//!    an empty round at the end of the log.
//!
//! Two rule sets would fail the second part at once, from states in which they remember different
//! things. So for them, both parts also show that some [`Pairs`] are the same after the step, and
//! the second part may then assume that they were the same before it.

use super::pairs::Pairs;
use super::question::Question;
use super::unknown_game::{Keep, NextStep, UnknownGame, require_false};
use crate::circuit::{Circuit, StatePart, TRUE, UnknownMove, WorkLimit};
use crate::eval::{Kind, Register, Rotations};
use crate::model::RuleSet;

/// Failing proves nothing, as a state that leads to the goal may be one that no game reaches.
pub fn proves(question: &Question, work: &WorkLimit, effort: u64) -> bool {
    let mut assumed = None;
    loop {
        let Some(attempt) = attempt(question, &Circuit::new(work), assumed, effort) else {
            return false;
        };
        // The proof stands only if it has shown all that it assumed. Otherwise it is tried again
        // with fewer pairs, which cannot go on for ever.
        if attempt.shown == attempt.assumed {
            return true;
        }
        assumed = Some(attempt.shown);
    }
}

struct Attempt {
    assumed: Pairs,
    shown: Pairs,
}

/// Nothing, if a part fails even with what is assumed. That is at first every likely pair.
fn attempt(
    question: &Question,
    circuit: &Circuit,
    assumed: Option<Pairs>,
    effort: u64,
) -> Option<Attempt> {
    // In a touched game, what was asked for has happened. It counts as met only once the log can
    // end without an error, which may be later. So the proof keeps those out too.
    let misses_the_goal = |game: &UnknownGame| {
        circuit.rules_out(circuit.or(game.is_met(), game.is_touched()), effort)
    };
    let (_, mut opened) = UnknownGame::open(circuit, question).ok()?;
    let mut assumed = assumed.unwrap_or_else(|| Pairs::likely(&opened));
    share_the_stack(&mut opened, &mut assumed);
    let mut shown = assumed.clone();

    if !misses_the_goal(&opened.after(NextStep::Start)) {
        return None;
    }
    let mut started = opened.require_going_on(NextStep::Start, Keep::Untouched);
    shown.keep_equal(&mut started, effort);

    let before = any_untouched_state(&started, &shown);
    if question.minds_an_empty_round() && !misses_the_goal(&before.after(NextStep::EmptyRound)) {
        return None;
    }
    let next = UnknownMove::new(circuit, &before.sides, TRUE);
    if !misses_the_goal(&before.after(NextStep::Move(&next))) {
        return None;
    }
    if before.sides.len() > 1 {
        shown.keep_equal(
            &mut before.require_going_on(NextStep::Move(&next), Keep::Untouched),
            effort,
        );
    }
    if circuit.is_spent() { None } else { Some(Attempt { assumed, shown }) }
}

/// Any state in which a game may be after a step, if all steps so far have missed the goal.
fn any_untouched_state<'a>(started: &UnknownGame<'a>, equal: &Pairs) -> UnknownGame<'a> {
    let circuit = started.circuit;
    let mut game = started.anywhere();
    // A move follows only if some side has not stopped.
    circuit.require(circuit.any(game.sides.iter().map(|side| !side.stopped)));
    if game.question.marks_a_lone_stop() {
        for side in &mut game.sides {
            require_false(circuit, &mut side.stopped);
        }
    }
    equal.assume_equal(&mut game);
    circuit.require(!game.is_met());
    game
}

/// The circuit does not know a well's blocks, so it cannot show that two sides have the same. They
/// do if they start alike, with the same figures and width, and each figure has got as far on both.
/// The width and that last point are pairs, and must be shown like the others.
fn share_the_stack(opened: &mut UnknownGame, assumed: &mut Pairs) {
    let [a, b] = &mut opened.sides[..] else { return };
    let has_one_width = assumed.has(StatePart::Register(Register::COLUMNS));
    if assumed.has(StatePart::Stack) && has_one_width && have_the_same_blocks(a.rules, b.rules) {
        b.share(StatePart::Stack, a, StatePart::Stack);
    } else {
        assumed.remove(StatePart::Stack);
    }
}

/// Whether two wells have the same starting stack, and the same shape for each figure.
fn have_the_same_blocks(a: &RuleSet, b: &RuleSet) -> bool {
    let [own_stack, other_stack] =
        [a, b].map(|rules| rules.well()?.stack.as_ref().map(|(stack, _)| stack));
    let has_its_shape = |own: &Rotations| {
        let other = b.vocabulary.find(Kind::Figure, &own.name);
        other.is_some_and(|other| b.vocabulary.figures[other].rotations == own.rotations)
    };
    own_stack == other_stack && a.vocabulary.figures.iter().all(has_its_shape)
}
