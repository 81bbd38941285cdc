//! Random games. They prove nothing, but often find at once what a solver would take long to reach.

use std::sync::Arc;

use super::question::Goal;
use super::state::Inquiry;
use crate::eval::Expr;
use crate::host::{Dealer, Recipe};
use crate::limits;
use crate::model::RuleSet;
use crate::players::random_deal;

/// The share of moves that break the rules, in the games that have any such.
const SLIPS: f64 = 0.15;
/// The least work that one move counts as: it is played, and judged as if it were the last.
const MOVE_WORK: u64 = 15;
/// Starting a game counts as so many moves.
const MOVES_IN_A_START: u64 = 10;

pub fn play(inquiry: &mut Inquiry, seed: u64, work: u64) {
    let question = inquiry.question;
    // A legal player would shun the rule that is to be broken, so it is not told of that one.
    let tempting =
        |rules: &RuleSet| rules.keeping(|rule| question.goal != Goal::Breaks(rule.index));
    let sides: Vec<_> = question.rule_sets().into_iter().map(tempting).map(Arc::new).collect();
    let move_work = MOVE_WORK + sides.iter().map(|rules| extra_work_for_a_move(rules)).sum::<u64>();
    // A game cannot be interrupted, so one must fit in the work.
    let affordable = (work / move_work) as usize;
    let longest =
        inquiry.limits.moves.unwrap_or(usize::MAX).min(limits::RANDOM_MOVES).min(affordable);
    let length = longest.div_ceil(sides[0].seat_count()).max(1);
    let vary_givens = question.unshared_givens().is_empty();
    let mut sources = Vec::new();
    for slips in [0.0, SLIPS] {
        for (side, rules) in sides.iter().enumerate() {
            let recipe = Recipe { seed, slips, length, vary_givens };
            sources.push((side, Dealer::new(rules, recipe).in_a_hurry()));
        }
    }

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
        let of_interest = inquiry.best.as_ref().map_or(longest, |best| best.game.length());
        let witness = inquiry.check.shortest_beginning(&game.cut_to(of_interest), *side);
        inquiry.offer(witness);
    }
    if question.is_well() {
        drop_needless_figures(inquiry);
    }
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
