//! Random games. They prove nothing, but often find at once what a solver would take long to reach.

use std::sync::Arc;

use super::matches;
use super::question::{Goal, Question};
use super::state::Inquiry;
use super::witness::Witness;
use crate::eval::Expr;
use crate::host::{Dealer, Recipe};
use crate::limits;
use crate::log::NewLog;
use crate::model::{Rule, RuleSet};
use crate::players::{random_deal, random_game};

/// The share of moves that break the rules, in the games that have any such.
const SLIPS: f64 = 0.15;
/// The least work that one move counts as: it is played, and judged as if it were the last.
const MOVE_WORK: u64 = 15;
/// Starting a game counts as so many moves.
const MOVES_IN_A_START: u64 = 10;

pub fn play(inquiry: &mut Inquiry, seed: u64, work: u64) {
    let question = inquiry.question;
    let sides = tempting(question);
    let move_work = work_for_a_move(&sides);
    // A game cannot be interrupted, so one must fit in the work.
    let affordable = (work / move_work) as usize;
    let longest =
        inquiry.limits.moves.unwrap_or(usize::MAX).min(limits::RANDOM_MOVES).min(affordable);
    let length = longest.div_ceil(sides[0].seat_count()).max(1);
    let mut sources = sources(&sides, seed, length);

    let floor = inquiry.work.left().saturating_sub(work);
    for number in 0.. {
        if sources.is_empty() || inquiry.work.left() <= floor || inquiry.is_settled() {
            break;
        }
        let turn = number % sources.len();
        let (side, dealer) = &sources[turn];
        // Rules that give no random game may still have games that the solver finds.
        let Ok(game) = random_deal(dealer, number as u64) else {
            sources.remove(turn);
            continue;
        };
        inquiry.work.spend(move_work * (MOVES_IN_A_START + game.length() as u64));
        let of_interest = inquiry.best.as_ref().map_or(longest, Witness::length);
        let witness = inquiry.check.shortest_beginning(&game.cut_to(of_interest), *side);
        inquiry.offer(witness);
    }
    if question.is_well() {
        drop_needless_figures(inquiry);
    }
}

/// The same for whole matches, until one meets the goal.
pub fn play_matches(inquiry: &mut Inquiry, seed: u64, work: u64) {
    let question = inquiry.question;
    let sides = tempting(question);
    let move_work = work_for_a_move(&sides);
    let longest = inquiry.longest().min((work / move_work) as usize);
    let mut sources = sources(&sides, seed, Recipe::USUAL_LENGTH);
    sources.retain(|&(side, _)| sides[side].as_match().is_some() && inquiry.limits.plays_at_random);

    let floor = inquiry.work.left().saturating_sub(work);
    for number in 0.. {
        if sources.is_empty() || inquiry.work.left() <= floor || inquiry.best.is_some() {
            break;
        }
        let turn = number % sources.len();
        let (writer, dealer) = &sources[turn];
        let Ok(NewLog { earlier_deals, game, .. }) = random_game(dealer, number as u64, longest)
        else {
            sources.remove(turn);
            continue;
        };
        let whole = Witness { earlier_deals, game, writer: *writer, violations: 0 };
        let starts = MOVES_IN_A_START * whole.deals().count() as u64;
        inquiry.work.spend(move_work * (starts + whole.length() as u64));
        let witness = matches::short_beginning(question, whole);
        inquiry.offer(witness.filter(|witness| witness.length() <= inquiry.longest()));
    }
}

/// A legal player would shun the rule that is to be broken, so it is not told of that one.
fn tempting(question: &Question) -> Vec<Arc<RuleSet>> {
    let is_kept = |rule: &Rule| question.goal != Goal::Breaks(rule.index);
    question.sides.iter().map(|rules| rules.keeping(is_kept).into()).collect()
}

/// Legal games of each side, and then those with slips. Each comes with its side.
fn sources(sides: &[Arc<RuleSet>], seed: u64, length: usize) -> Vec<(usize, Dealer)> {
    let mut sources = Vec::new();
    for slips in [0.0, SLIPS] {
        for (side, rules) in sides.iter().enumerate() {
            let recipe = Recipe { seed, slips, length, vary_givens: true };
            sources.push((side, Dealer::new(rules, recipe).in_a_hurry()));
        }
    }
    sources
}

fn work_for_a_move(sides: &[Arc<RuleSet>]) -> u64 {
    MOVE_WORK + sides.iter().map(|rules| extra_work_for_a_move(rules)).sum::<u64>()
}

/// A large rule set takes long to copy, and to work out.
pub fn extra_work_for_a_move(rules: &RuleSet) -> u64 {
    let steps: u64 = rules.expressions().map(Expr::cost).sum();
    (rules.registers.len() as u64 + steps) / 100
}

/// Leaves out each figure that the best game can do without.
fn drop_needless_figures(inquiry: &mut Inquiry) {
    let figures = inquiry.best.as_ref().map_or(0, |best| best.game.moves.len());
    for place in (0..figures).rev() {
        let Some(mut best) = inquiry.best.clone() else { return };
        if place < best.game.moves.len() && !inquiry.work.is_interrupted() {
            best.game.moves.remove(place);
            let witness = inquiry.check.shortest_beginning(&best.game, best.writer);
            inquiry.offer(witness);
        }
    }
}
