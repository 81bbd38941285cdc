//! Checks rules.

use super::subjects::rule_subject;
use crate::compile::checker::Checker;
use crate::compile::merge;
use crate::compile::named::Declared;
use crate::compile::typed::Typed;
use crate::diagnostic::Code;
use crate::eval::Type;
use crate::limits;
use crate::model::{Consequence, Moment, Rule, Stages};
use crate::syntax::tree::Name;
use crate::wording::{listed, quoted};
use std::sync::{Arc, OnceLock};

pub fn check_rules(checker: &mut Checker, stages: &mut Stages) -> Vec<Arc<Rule>> {
    let entries = checker.draft.rules.iter().enumerate();
    let checked = entries.filter_map(|(index, entry)| {
        unchanged(checker, index).or_else(|| check_rule(checker, entry, index).map(Arc::new))
    });
    let rules: Vec<_> = checked.collect();
    for rule in &rules {
        stages.of(rule.moment).for_each(|stage| stage.rules.push(rule.clone()));
    }
    rules
}

/// The rule as it was checked before, if none of its settings has another value now.
fn unchanged(checker: &mut Checker, index: usize) -> Option<Arc<Rule>> {
    let rule = &checker
        .earlier
        .filter(|earlier| {
            let (then, now) = (&earlier.vocabulary, &checker.vocabulary);
            (&then.calls.forms, &then.players, &then.deck)
                == (&now.calls.forms, &now.players, &now.deck)
        })?
        .rules[index];
    let now = |name: &str| checker.known.settings.get(name)?.as_ref()?.expr.as_constant();
    if !rule.settings.iter().all(|(name, value)| now(name) == Some(*value)) {
        return None;
    }
    checker.cost.steps = checker
        .cost
        .steps
        .checked_add(rule.steps)
        .filter(|&steps| steps <= limits::EVALUATION_STEPS)?;
    Some(rule.clone())
}

fn check_rule<'a>(
    checker: &mut Checker<'a, '_>,
    entry: &'a Declared<'a, merge::Clauses<'a>>,
    index: usize,
) -> Option<Rule> {
    let (rule, steps_before) = (entry.value, checker.cost.steps);
    checker.known.settings_used.clear();
    let moment = checker.moment_of(&rule)?;
    let (subject, scope) = rule_subject(checker, rule.subjects, moment)?;
    let condition = rule.when.and_then(|when| {
        checker.expand(entry.name, entry.span, entry.span, |this| {
            Some(Typed::new(this.whole_as(when, Type::TRUTH, &scope)?, Type::TRUTH))
        })
    });
    let message = rule.say.and_then(|say| checker.message(say, &scope));
    let consequence = rule.then.and_then(|then| check_consequence(checker, then, moment));

    let clauses = [
        ("`when`", rule.when.is_some()),
        ("`say`", rule.say.is_some()),
        ("`then`", rule.then.is_some()),
    ];
    let missing: Vec<_> =
        clauses.iter().filter(|(_, present)| !present).map(|(clause, _)| clause).collect();
    if !missing.is_empty() {
        let message = format!("rule {} has no {}", quoted(entry.name), listed(missing, "or"));
        checker.mistakes.declare(
            entry.span,
            message,
            "a rule is `when CONDITION say \"MESSAGE\" then CONSEQUENCE`",
        );
    }
    Some(Rule {
        index,
        name: entry.name.to_owned(),
        name_span: entry.span,
        doc: rule.doc.map(str::to_owned),
        promise: rule.promise,
        moment,
        subject,
        condition: condition?.expr,
        condition_span: rule.when?.span,
        message: message?,
        consequence: consequence?,
        settings: std::mem::take(&mut checker.known.settings_used),
        steps: checker.cost.steps - steps_before,
        sieves: OnceLock::new(),
    })
}

fn check_consequence(checker: &mut Checker, word: &Name, moment: Moment) -> Option<Consequence> {
    let Some(consequence) = Consequence::ALL.into_iter().find(|own| own.name() == word.value)
    else {
        let permitted = Vec::from_iter(moment.consequences().iter().map(|own| own.name()));
        return checker.unknown_where(
            "consequence",
            word,
            &Consequence::ALL.map(Consequence::name),
            &permitted,
        );
    };
    if moment.consequences().contains(&consequence) {
        return Some(consequence);
    }
    let message =
        format!("a rule `{}` cannot `{}`", moment.phrase(&checker.vocabulary), word.value);
    let permitted = moment.consequences().iter().map(|permitted| quoted(permitted.name()));
    checker.refuse(
        Code::Declaration,
        word.span,
        message,
        format!("use {}", listed(permitted, "or")),
    )
}
