//! Whether a rule that no example triggers can apply at all.

use std::sync::Arc;

use super::answer::Conclusion;
use super::induction;
use super::methods::answer;
use super::question::{Goal, Question};
use super::state::SearchLimits;
use super::witness::Witness;
use crate::circuit::WorkLimit;
use crate::compile::Rules;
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
    rules: &'a Rules,
    untested: impl Iterator<Item = &'a Rule>,
) -> impl Iterator<Item = (&'a Rule, Reach)> {
    let file_work = WorkLimit::new(FILE_WORK);
    untested.map(move |rule| (rule, reach_with_any_count(rules, rule, &file_work)))
}

/// That a rule does not apply must hold for every number of players.
fn reach_with_any_count(rules: &Rules, rule: &Rule, file_work: &WorkLimit) -> Reach {
    let counts = rules.other_counts().into_iter();
    let mut others = counts.filter_map(|count| rules.with_players(count)?.ok()).peekable();
    let is_dead = |other: Rules| {
        matches!(reach(&other.set, &other.set.rules[rule.index], file_work), Reach::Never { .. })
    };
    match reach(&rules.set, rule, file_work) {
        Reach::NotBefore(_) if others.peek().is_some() => Reach::NotBefore(0),
        Reach::Never { .. } if !others.all(is_dead) => Reach::NotBefore(0),
        own => own,
    }
}

fn reach(rules: &Arc<RuleSet>, rule: &Rule, file_work: &WorkLimit) -> Reach {
    if file_work.is_spent() {
        return Reach::NotBefore(0);
    }
    let question = Question::about(rules.clone(), Goal::Breaks(rule.index));
    let work = WORK.min(file_work.left());
    let limits = SearchLimits { work, insists: true, ..SearchLimits::default() };
    let Ok(answer) = answer(&question, limits, &|_| ()) else { return Reach::NotBefore(0) };
    file_work.spend(answer.work.max(LEAST_WORK));
    match answer.conclusion {
        Conclusion::Found { witness, .. } => Reach::Applies(witness),
        Conclusion::NoneAtAll => Reach::Never { shadows: shadows(rules, rule, file_work) },
        Conclusion::NoneSoShort { ruled_out_below }
        | Conclusion::Undecided { ruled_out_below, .. } => Reach::NotBefore(ruled_out_below),
    }
}

/// The fewest earlier rules that keep it from being tried whenever its condition holds.
fn shadows(rules: &RuleSet, rule: &Rule, file_work: &WorkLimit) -> Vec<usize> {
    let can_shadow = |earlier: &Rule| {
        let comes_with_it =
            earlier.moment.sees_as(rule.moment) || rule.moment.sees_as(earlier.moment);
        earlier.index < rule.index && earlier.consequence != Consequence::Allow && comes_with_it
    };
    let is_dead_behind = |kept: &[usize]| {
        let own = WorkLimit::new(SHADOW_WORK.min(file_work.left()));
        let fewer = rules.keeping(|other| !can_shadow(other) || kept.contains(&other.index));
        let before = own.left();
        let is_dead = induction::proves(
            &Question::about(fewer.into(), Goal::Breaks(rule.index)),
            &own,
            SHADOW_WORK,
        );
        file_work.spend(before - own.left());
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
