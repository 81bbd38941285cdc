//! Whether a rule that no example triggers can apply at all.

use std::sync::Arc;

use super::{Bounds, Goal, Question, Witness, answer, induction};
use crate::circuit::Allowance;
use crate::model::{Consequence, Rule, RuleSet};

/// The work for a whole file, for one rule, and for each earlier rule that may shadow that.
const FILE_WORK: u64 = 10_000_000;
const WORK: u64 = 2_500_000;
const LEAST_WORK: u64 = 100_000;
const SHADOW_WORK: u64 = 300_000;

pub enum Reach {
    Applies(Witness),
    /// In no game of any length. If its condition can hold, these are the rules that come first.
    Never {
        shadows: Vec<usize>,
    },
    /// In no game with fewer moves than this.
    NotBefore(usize),
}

/// The answers depend on no clock.
pub fn reaches<'a>(
    rules: &'a Arc<RuleSet>,
    untested: impl Iterator<Item = &'a Rule>,
) -> impl Iterator<Item = (&'a Rule, Reach)> {
    let allowance = Allowance::new(FILE_WORK, None);
    untested.map(move |rule| (rule, reach(rules, rule, &allowance)))
}

fn reach(rules: &Arc<RuleSet>, rule: &Rule, allowance: &Allowance) -> Reach {
    let (goal, work) = (Goal::Breaks(rule.index), WORK.min(allowance.left()));
    let bounds = Bounds { moves: None, deadline: None, work, insists: true };
    let Some(answer) = (work > 0)
        .then(|| answer(&Question::about(rules.clone(), goal), bounds, &|_| ()).ok())
        .flatten()
    else {
        return Reach::NotBefore(0);
    };
    allowance.spend(answer.work.max(LEAST_WORK));
    match answer.witness {
        Some(witness) => Reach::Applies(witness),
        None if answer.is_proved => Reach::Never { shadows: shadows(rules, rule, allowance) },
        None => Reach::NotBefore(answer.cleared),
    }
}

/// The fewest earlier rules that keep it from being tried whenever its condition holds.
fn shadows(rules: &RuleSet, rule: &Rule, allowance: &Allowance) -> Vec<usize> {
    let can_shadow = |earlier: &Rule| {
        let comes_with_it =
            earlier.moment.sees_as(rule.moment) || rule.moment.sees_as(earlier.moment);
        earlier.index < rule.index && earlier.consequence != Consequence::Allow && comes_with_it
    };
    let is_dead_behind = |kept: &[usize]| {
        let own = Allowance::new(SHADOW_WORK.min(allowance.left()), None);
        let fewer = rules.keeping(|other| !can_shadow(other) || kept.contains(&other.index));
        let before = own.left();
        let is_dead = induction::proves(
            &Question::about(fewer.into(), Goal::Breaks(rule.index)),
            &own,
            SHADOW_WORK,
        );
        allowance.spend(before - own.left());
        is_dead
    };
    let mut kept: Vec<_> =
        rules.rules.iter().filter(|other| can_shadow(other)).map(|other| other.index).collect();
    if !is_dead_behind(&kept) {
        return Vec::new();
    }
    for index in kept.clone() {
        let others: Vec<_> = kept.iter().copied().filter(|&other| other != index).collect();
        if is_dead_behind(&others) {
            kept = others;
        }
    }
    kept
}
