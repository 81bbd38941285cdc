//! Checks rules.

use std::sync::{Arc, OnceLock};

use super::checker::Checker;
use super::index::Meaning;
use super::merge;
use super::named::Declared;
use super::scope::{Scope, When};
use super::typed::Typed;
use crate::diagnostic::Code;
use crate::eval::Type;
use crate::limits;
use crate::model::{Consequence, Moment, Rule, Stages};
use crate::source::Span;
use crate::syntax::tree::Name;
use crate::wording::{listed, quoted, suggestion};

impl<'a> Checker<'a, '_> {
    pub fn rules(&mut self, stages: &mut Stages) -> Vec<Arc<Rule>> {
        let entries = self.draft.rules.iter().enumerate();
        let checked = entries.filter_map(|(index, entry)| {
            self.unchanged(index).or_else(|| self.rule(entry, index).map(Arc::new))
        });
        let rules: Vec<_> = checked.collect();
        for rule in &rules {
            stages.of(rule.moment).for_each(|stage| stage.rules.push(rule.clone()));
        }
        rules
    }

    /// The rule as it was checked before, if none of its settings has another value now.
    fn unchanged(&mut self, index: usize) -> Option<Arc<Rule>> {
        let rule = &self
            .earlier
            .filter(|earlier| earlier.vocabulary.calls.forms == self.vocabulary.calls.forms)?
            .rules[index];
        let now = |name: &str| self.settings.get(name)?.as_ref()?.expr.as_constant();
        rule.settings.iter().all(|(name, value)| now(name) == Some(*value)).then_some(())?;
        self.steps = self
            .steps
            .checked_add(rule.steps)
            .filter(|&steps| steps <= limits::EVALUATION_STEPS)?;
        Some(rule.clone())
    }

    fn rule(&mut self, entry: &'a Declared<'a, merge::Clauses<'a>>, index: usize) -> Option<Rule> {
        let (rule, steps_before) = (entry.value, self.steps);
        self.settings_used.clear();
        let moment = self.moment_of(&rule)?;
        let (subject, scope) = self.rule_subject(rule.subjects, moment)?;
        let condition = rule.when.and_then(|when| {
            self.expand(entry.name, entry.span, entry.span, |this| {
                Some(Typed::new(this.whole_as(when, Type::TRUTH, &scope)?, Type::TRUTH))
            })
        });
        let message = rule.say.and_then(|say| self.message(say, &scope));
        let consequence = rule.then.and_then(|then| self.consequence(then, moment));

        let clauses = [
            ("`when`", rule.when.is_some()),
            ("`say`", rule.say.is_some()),
            ("`then`", rule.then.is_some()),
        ];
        let missing: Vec<_> =
            clauses.iter().filter(|(_, present)| !present).map(|(clause, _)| clause).collect();
        if !missing.is_empty() {
            let message = format!("rule {} has no {}", quoted(entry.name), listed(missing, "or"));
            self.mistakes.declare(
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
            settings: std::mem::take(&mut self.settings_used),
            steps: self.steps - steps_before,
            sieves: OnceLock::new(),
        })
    }

    fn moment_of(&mut self, rule: &merge::Clauses) -> Option<Moment> {
        rule.moment.map_or(Some(Moment::BeforeMove), |phrase| {
            self.moment(phrase, Moment::has_rules, "a rule cannot be tried")
        })
    }

    /// The moment with a phrase, among those that `suits` lets through.
    pub fn moment(
        &mut self,
        phrase: &Name,
        suits: fn(Moment) -> bool,
        complaint: &str,
    ) -> Option<Moment> {
        let moments = self.moments.iter().filter(|&&(moment, _)| suits(moment));
        let Some(&(moment, _)) = moments.clone().find(|(_, own)| *own == phrase.value) else {
            let own = phrase.value.rsplit(' ').next().unwrap_or_default();
            (!self.draft.doubtful.contains(&own)).then_some(())?;
            let known = moments.map(|(_, phrase)| phrase.as_str());
            let message = format!("{complaint} {}", quoted(&phrase.value));
            let mistake = self.mistakes.at(Code::Declaration, phrase.span, message);
            let mistake =
                mistake.with_help(suggestion(&phrase.value, known.clone())).with_choices(known);
            return self.report(mistake);
        };
        let own = phrase.value.rsplit(' ').next().unwrap_or_default();
        let call = self.draft.calls.get(own).map(|call| call.span);
        if let Some(declared) = call.or_else(|| Some(self.draft.phases.get(own)?.span)) {
            self.index.note(
                Span::new(phrase.span.end() - own.len(), phrase.span.end()),
                Meaning::Declared(declared),
                None,
            );
        }
        Some(moment)
    }

    fn consequence(&mut self, word: &Name, moment: Moment) -> Option<Consequence> {
        let Some(consequence) = Consequence::ALL.into_iter().find(|own| own.name() == word.value)
        else {
            let permitted = Vec::from_iter(moment.consequences().iter().map(|own| own.name()));
            return self.unknown_where(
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
            format!("a rule `{}` cannot `{}`", moment.phrase(&self.vocabulary), word.value);
        let permitted = moment.consequences().iter().map(|permitted| quoted(permitted.name()));
        self.refuse(
            Code::Declaration,
            word.span,
            message,
            format!("use {}", listed(permitted, "or")),
        )
    }

    /// Another rule's condition, as the variant in use has it; false if it has been dropped.
    pub fn breaks(&mut self, name: &Name, scope: &Scope<'a>) -> Option<Typed> {
        let draft = self.draft;
        let Some(entry) = draft.rules.get(&name.value) else {
            if draft.dropped_rules.contains(&name.value.as_str()) {
                return Some(Typed::constant(0, Type::TRUTH));
            }
            return self.unknown("rule", name, &draft.rules.names().collect::<Vec<_>>());
        };
        self.index.note(name.span, Meaning::Declared(entry.span), None);
        let moment = self.moment_of(&entry.value)?;
        // The same condition would mean something else at another moment.
        if !matches!(scope.when, When::At(own) if own.sees_as(moment))
            && scope.when != When::Anywhere
        {
            let phrase = moment.phrase(&self.vocabulary);
            let message = format!(
                "rule {} is tried `{phrase}`, so it cannot be asked about here",
                quoted(entry.name)
            );
            return self.refuse(
                Code::Type,
                name.span,
                message,
                "share the condition through a `let`",
            );
        }
        if !entry.value.subjects.is_empty() {
            let message =
                format!("rule {} has a `for`, so it has no single answer", quoted(entry.name));
            return self.refuse(
                Code::Type,
                name.span,
                message,
                "share the condition through a `let`",
            );
        }
        let inner = scope.inside(self.scope_at(moment).locals, name.span);
        self.expand(entry.name, entry.span, name.span, |this| {
            Some(Typed::new(this.expect(entry.value.when?, Type::TRUTH, &inner)?, Type::TRUTH))
        })
    }
}
