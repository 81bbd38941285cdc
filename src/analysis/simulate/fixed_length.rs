//! Whether all games have one length. Only then may that figure have a margin of 0.

use std::sync::Arc;

use crate::analysis::proofs::{self, Goal, Question};
use crate::eval::{Expr, Register};
use crate::host::Recipe;
use crate::model::{Hands, RuleSet};

pub fn is_proved(rules: &Arc<RuleSet>, recipe: Recipe) -> bool {
    let gets_stuck = Question { legal: true, ..Question::about(rules.clone(), Goal::Stuck) };
    recipe.slips == 0.0
        && plays_out_fixed_hands(rules)
        && proofs::is_ruled_out_at_once(&gets_stuck.only_dealt())
}

/// Whether a game is the playing of so many cards and nothing else, unless it gets stuck.
fn plays_out_fixed_hands(rules: &RuleSet) -> bool {
    let Some(tricks) = rules.tricks() else { return false };
    let has_one_size = tricks.deal.as_ref().is_none_or(|deal| {
        let [least, most] = deal.each.each_ref().map(Expr::as_constant);
        least.is_some() && least == most
    });
    let may_end_early = tricks.ends_when_stuck.is_some()
        || rules.stages.iter().any(|(_, own)| !own.ends.is_empty());
    let mut updates = rules.stages.iter().flat_map(|(_, own)| &own.updates);
    tricks.hands != Hands::Unused
        && has_one_size
        && !may_end_early
        && !updates.any(|update| update.register == Register::HANDS)
        && !rules.takes_calls()
        && rules.piles().is_empty()
        && tricks.sitting_out.is_none()
        && tricks.as_match.is_none()
}
