//! From single deals to whole matches.
//!
//! A log may hold one deal of a match, and give it whatever the match would: its number, the totals,
//! the kept facts and the givens. So a proof about single deals is about every deal of every match.
//! That leaves what happens between the deals, where an expression may fail, or two matches may part.
//! They do not if they begin alike, and if each deal that they judge alike leads to the same next one.

use std::sync::Arc;

use super::question::{Goal, Question};
use super::witness::Witness;
use crate::analysis::diff::Difference;
use crate::diagnostic::Code;
use crate::eval::Register;
use crate::model::{Given, RuleSet};
use crate::replay::Verdict;
use crate::table::{Opening, Standing};

/// If no single deal meets the goal of a question, nor that of any of these, then no match does.
/// Nothing, if the way in which the matches begin is already against a proof.
pub fn steps_of_a_proof(question: &Question) -> Option<Vec<Question>> {
    let looks_past_the_deal = matches!(question.goal, Goal::Differ(_) | Goal::Fails);
    let mut steps = Vec::new();
    if looks_past_the_deal {
        if !begin_alike(&question.sides) {
            return None;
        }
        steps.push(Question { looks_past_the_deal, ..question.clone() });
    }
    // `--set` fixes such a given in every single deal, but only in the first of a match.
    let is_fixed_at_first = |rules: &Arc<RuleSet>| {
        rules.givens.iter().any(|given| given.pinned && is_set_later(given.fact.register, rules))
    };
    if question.sides.iter().any(is_fixed_at_first) {
        let later = |rules: &Arc<RuleSet>| Arc::new(in_later_deals(rules, question));
        let [sides, readers] =
            [&question.sides, &question.readers].map(|all| all.iter().map(later).collect());
        steps.push(Question { sides, readers, looks_past_the_deal, ..question.clone() });
    }
    Some(steps)
}

fn is_set_later(given: Register, rules: &RuleSet) -> bool {
    let mut set = rules.as_match().into_iter().flat_map(|as_match| &as_match.givens);
    set.any(|own| own.register == given && own.is_later)
}

/// The same rules, for deals that may give any value to what the match sets after the first.
fn in_later_deals(rules: &RuleSet, question: &Question) -> RuleSet {
    let mut later = rules.clone();
    for given in later.givens.iter_mut().filter(|given| is_set_later(given.fact.register, rules)) {
        given.pinned = false;
        // The match always gives it, so where all sides have it, their defaults play no part.
        given.has_default = question.sides.iter().any(|side| namesake(given, side).is_none());
    }
    later
}

fn namesake<'r>(given: &Given, rules: &'r RuleSet) -> Option<&'r Given> {
    rules.givens.iter().find(|own| own.fact.name == given.fact.name)
}

/// Whether all are matches that begin without a fault, and settle the givens that they share alike.
fn begin_alike(sides: &[Arc<RuleSet>]) -> bool {
    let (first, last) = (&sides[0], &sides[sides.len() - 1]);
    let opening = |rules: &RuleSet| {
        rules.as_match()?;
        Some(Standing::before_the_first_deal(rules).ok()?.opening())
    };
    let Some((own, theirs)) = opening(first).zip(opening(last)) else { return false };
    first.givens.iter().all(|given| {
        namesake(given, last)
            .is_none_or(|other| settled(given, &own, first) == settled(other, &theirs, last))
    })
}

/// What a match has settled of a given, in names that two sides share.
fn settled(Given { fact, .. }: &Given, opening: &Opening, rules: &RuleSet) -> Vec<[String; 2]> {
    let vocabulary = &rules.vocabulary;
    let registers = fact.registers(vocabulary).into_iter().filter(|&own| opening.has_value(own));
    let entry = |register| {
        let value = vocabulary.show(opening.value(register, rules), fact.ty);
        [fact.written(register, vocabulary), value]
    };
    let mut entries: Vec<_> = registers.map(entry).collect();
    entries.sort();
    entries
}

/// A beginning of a match that meets the goal, if the whole of it does.
pub fn short_beginning(question: &Question, whole: Witness) -> Option<Witness> {
    if !meets_the_goal(question, &whole) {
        return None;
    }
    let deals: Vec<_> = whole.deals().cloned().collect();
    let ends = deals.iter().enumerate();
    let ends = ends.flat_map(|(last, deal)| (0..=deal.length()).map(move |moves| (last, moves)));
    let ends: Vec<_> = ends.collect();
    let cut_to = |&(last, moves): &(usize, usize)| Witness {
        earlier_deals: Some(deals[..last].to_vec()),
        game: deals[last].clone().cut_to(moves),
        ..whole
    };
    let first = ends.partition_point(|end| !meets_the_goal(question, &cut_to(end)));
    let shorter = ends.get(first).map(cut_to).filter(|own| meets_the_goal(question, own));
    shorter.or(Some(whole))
}

/// As `check` and `diff` would judge its log.
fn meets_the_goal(question: &Question, game: &Witness) -> bool {
    let record = game.record(&question.sides[game.writer]);
    let replay = |rules| Verdict::ignoring_expect(rules, &record);
    let verdicts: Vec<_> = question.readers.iter().map(replay).collect();
    let is_asked_for = |rule: u32| question.goal == Goal::Breaks(rule as usize);
    let mut broken = verdicts.iter().flatten().flat_map(Verdict::hits).map(|hit| hit.rule);
    if question.legal && !broken.clone().all(is_asked_for) {
        return false;
    }
    match (question.goal, &verdicts[..]) {
        (Goal::Differ(aspects), [Ok(a), Ok(b)]) => Difference::between(a, b, aspects).is_some(),
        (Goal::Differ(_), [a, b]) => a.is_ok() != b.is_ok(),
        (Goal::Fails, [Err(error)]) => error.first().is(&Code::Evaluation),
        _ => broken.any(is_asked_for),
    }
}
