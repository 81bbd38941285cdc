//! When two games in a well count as one state.
//!
//! They do if they have one key. It holds all that can decide whether either meets the goal, now or
//! after more moves. So going on from only the shorter of the two loses no shortest game.

use super::plan::{MoveCount, Plan};
use crate::analysis::proofs::goal_check::{Breakdown, SideState};
use crate::analysis::proofs::question::{Goal, Question};
use crate::eval::{Expr, Register};
use crate::model::{Moment, Reads, RuleSet};
use crate::table::Keys;

/// The registers that a side's key must hold.
///
/// A fact that is left out starts afresh when a state is restored. That is harmless if it is read
/// neither by what decides how the game goes or comes out, nor by what may fail, nor by the updates
/// of any fact that is.
pub fn live_registers(rules: &RuleSet, question: &Question, plan: &Plan) -> Reads {
    let aspects = question.aspects();
    let of_the_hold = rules.facts_of_the_hold();
    let mut deciding = Vec::from_iter(&of_the_hold);
    for (moment, stage) in rules.stages.iter() {
        for rule in &stage.rules {
            let counts_at_the_end = aspects.violations || question.goal == Goal::Breaks(rule.index);
            if moment.has_move() || counts_at_the_end || rule.inputs().any(Expr::may_fail) {
                deciding.extend(rule.inputs());
            }
        }
        for update in &stage.updates {
            // Its condition and its `for` decide whether the part that may fail is reached.
            if moment == Moment::End || update.inputs().any(Expr::may_fail) {
                deciding.extend(update.inputs());
            }
        }
        deciding.extend(stage.ends.iter().map(|(when, _)| when));
    }
    let scores = rules.score.iter().map(|score| &score.value);
    deciding.extend(scores.filter(|score| aspects.scores || score.may_fail()));
    if plan.may_overflow {
        deciding.extend(rules.expressions());
    }

    let mut live = rules.influences(deciding);
    if plan.may_overflow {
        // An update that adds to a fact reads it too.
        live.extend(rules.facts.iter().map(|fact| fact.register));
    }
    if plan.move_count != MoveCount::Matters {
        live.remove(&Register::MOVE);
    }
    live
}

/// Writes and reads the keys of the games that begin with one opening.
pub struct GameKeys {
    /// Its place among the openings, which stands for the givens.
    opening: u32,
    starts: Vec<SideState>,
    sides: Vec<Keys>,
    compares_lines: bool,
}

impl GameKeys {
    pub fn new(question: &Question, opening: u32, starts: Vec<SideState>, live: &[Reads]) -> Self {
        let sides = question.sides.iter().zip(&starts).zip(live);
        let sides = sides
            .map(|((rules, start), live)| Keys::new(rules, &start.state, live).with_stops())
            .collect();
        Self { opening, sides, starts, compares_lines: question.aspects().scores }
    }

    pub fn starts(&self) -> &[SideState] {
        &self.starts
    }

    pub fn write(&self, sides: &[SideState], is_marked: bool, key: &mut Vec<u8>) {
        // The plan has only shown that the count is irrelevant after a move. A rule `at end` may
        // still tell the start from a well that is empty again.
        let has_moved = sides.iter().any(|side| side.breakdown.is_none() && side.state.moves() > 0);
        key.clear();
        push_number(key, 4 * self.opening + 2 * u32::from(has_moved) + u32::from(is_marked));

        // Only by how many lines one side is ahead can matter, and only while both have a verdict.
        let counts_lines = self.compares_lines && sides.iter().all(|side| side.breakdown.is_none());
        let fewest_lines = sides.iter().map(SideState::lines_cleared).min().unwrap_or(0);
        for (side, keys) in sides.iter().zip(&self.sides) {
            if self.compares_lines {
                let ahead = if counts_lines { side.lines_cleared() - fewest_lines } else { 0 };
                push_number(key, ahead as u32);
            }
            // The length of the side's own key comes first. One that has broken down has none.
            let start = key.len();
            push_number(key, 0);
            if side.breakdown.is_none() {
                keys.write(&side.state, key);
                let length = (key.len() - start - NUMBER_BYTES) as u32;
                key[start..][..NUMBER_BYTES].copy_from_slice(&length.to_le_bytes());
            }
        }
    }

    /// Makes a game that has this key, and says whether it is marked.
    pub fn restore(&self, mut key: &[u8], sides: &mut Vec<SideState>) -> bool {
        let is_marked = take_number(&mut key) % 2 == 1;
        sides.resize_with(self.starts.len(), SideState::default);
        for ((side, start), keys) in sides.iter_mut().zip(&self.starts).zip(&self.sides) {
            side.state.clone_from(&start.state);
            if self.compares_lines {
                side.earlier_lines = take_number(&mut key).into();
            }
            let length = take_number(&mut key) as usize;
            if length == 0 {
                // Only a comparison goes on past a breakdown, and it does not ask of which kind.
                side.breakdown = Some(Breakdown::Fault);
            } else {
                side.breakdown = None;
                keys.restore(&key[..length], &mut side.state);
                key = &key[length..];
            }
        }
        is_marked
    }
}

const NUMBER_BYTES: usize = size_of::<u32>();

fn push_number(key: &mut Vec<u8>, number: u32) {
    key.extend(number.to_le_bytes());
}

fn take_number(key: &mut &[u8]) -> u32 {
    let (bytes, rest) = key.split_first_chunk().expect("it was written so");
    *key = rest;
    u32::from_le_bytes(*bytes)
}
