//! Random games. They often find at once what a proof would take long to reach.

use std::sync::Arc;

use super::{Findings, Goal};
use crate::analysis::random::{RandomPlayer, Recipe};
use crate::model::RuleSet;

/// The share of moves that break the rules, in the games that have any such.
const SLIPS: f64 = 0.15;
/// The work that one move counts as: it is played, written, read, and judged as if it were the last.
const MOVE_WORK: u64 = 15;

impl Findings<'_> {
    pub(super) fn play_at_random(&mut self, seed: u64, effort: u64) {
        let question = self.question;
        let rules: Vec<_> = question.sides.iter().map(|rules| self.tempting(rules)).collect();
        let players = question.sides[0].vocabulary.players.len();
        let length = self.most_random.div_ceil(players.max(1)).max(1);
        let recipe = |slips| Recipe {
            seed,
            slips,
            length,
            vary_givens: question.unshared_givens().is_empty(),
        };
        let kinds = [0.0, SLIPS]
            .into_iter()
            .flat_map(|slips| rules.iter().enumerate().map(move |own| (own, slips)));
        let mut players: Vec<_> = kinds
            .map(|((side, rules), slips)| {
                (side, RandomPlayer::new(rules, recipe(slips)).in_a_hurry())
            })
            .collect();

        let floor = self.allowance.left().saturating_sub(effort);
        for number in 0.. {
            if players.is_empty() || self.allowance.left() <= floor || self.is_settled() {
                break;
            }
            let turn = number % players.len();
            let (side, player) = &mut players[turn];
            // Rules that give no random game may still have games that the proof finds.
            let Ok(game) = player.transcript(number as u64) else {
                players.remove(turn);
                continue;
            };
            self.allowance.spend(MOVE_WORK * (10 + game.length() as u64));
            let shorter = self.best.as_ref().map_or(self.most_random, |best| best.game.length());
            let witness = self.judge.beginning(&game.cut_to(shorter), *side);
            self.offer(witness);
        }
        if question.is_well() {
            self.shorten();
        }
    }

    /// The rules without the one that is to be broken, so that a legal player does not shun it.
    fn tempting(&self, rules: &Arc<RuleSet>) -> RuleSet {
        rules.keeping(|rule| self.question.goal != Goal::Breaks(rule.index))
    }

    /// Leaves out each figure that the best game can do without.
    fn shorten(&mut self) {
        for place in (0..self.best.as_ref().map_or(0, |best| best.game.lines.len())).rev() {
            let Some(mut best) = self.best.clone().filter(|best| place < best.game.lines.len())
            else {
                continue;
            };
            best.game.lines.remove(place);
            let witness = self.judge.beginning(&best.game, best.writer);
            self.offer(witness);
        }
    }
}
