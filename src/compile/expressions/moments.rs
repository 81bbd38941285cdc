//! The moments that rules and updates name, and asking about another rule with `breaks`.

use crate::compile::checker::Checker;
use crate::compile::index::Meaning;
use crate::compile::merge;
use crate::compile::scope::{Scope, When};
use crate::compile::typed::Typed;
use crate::diagnostic::Code;
use crate::eval::Type;
use crate::model::Moment;
use crate::source::Span;
use crate::syntax::tree::Name;
use crate::wording::{quoted, suggestion};

impl<'a> Checker<'a, '_> {
    pub fn moment_of(&mut self, rule: &merge::Clauses) -> Option<Moment> {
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
        let moments = self.known.moments.iter().filter(|&&(moment, _)| suits(moment));
        let Some(&(moment, _)) = moments.clone().find(|(_, own)| *own == phrase.value) else {
            let own = phrase.value.rsplit(' ').next().unwrap_or_default();
            if self.draft.doubtful.contains(&own) {
                return None;
            }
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
