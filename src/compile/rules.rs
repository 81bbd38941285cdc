//! Checks rules.

use std::sync::Arc;

use super::checker::Checker;
use super::facts;
use super::index::Meaning;
use super::merge::{self, Declared};
use super::scope::Scope;
use super::scope::When;
use super::typed::Typed;
use crate::diagnostic::Code;
use crate::eval::{Expr, Kind, Type};
use crate::limits;
use crate::model::{Consequence, Moment, Rule, Stage, Subject, Table, Whose};
use crate::syntax::tree::{self, Name};
use crate::wording::{listed, quoted, suggestion};

impl<'a> Checker<'a, '_> {
    pub fn rules(&mut self, stages: &mut [Stage; Moment::COUNT]) -> Vec<Arc<Rule>> {
        let entries = self.draft.rules.iter().enumerate();
        let checked = entries.filter_map(|(index, entry)| {
            self.unchanged(index).or_else(|| self.rule(entry, index).map(Arc::new))
        });
        let rules: Vec<_> = checked.collect();
        for rule in &rules {
            stages[rule.moment as usize].rules.push(rule.clone());
        }
        rules
    }

    /// The rule as it was checked before, if none of its settings has another value now.
    fn unchanged(&mut self, index: usize) -> Option<Arc<Rule>> {
        let rule = &self.earlier?.rules[index];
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
        let moment = match rule.moment {
            Some(phrase) => {
                self.moment(phrase, Moment::for_rules(self.draft.table), "a rule cannot be tried")?
            }
            None => Moment::BeforeMove,
        };
        let has_mover = moment == Moment::BeforeMove && self.draft.table == Table::Tricks;
        let (subject, scope) = self.subject(
            rule.subject,
            moment,
            if has_mover { Whose::Mover } else { Whose::Nobody },
        )?;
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
        })
    }

    pub fn moment(&mut self, phrase: &Name, moments: &[Moment], complaint: &str) -> Option<Moment> {
        moments.iter().copied().find(|moment| moment.phrase() == phrase.value).or_else(|| {
            let message = format!("{complaint} {}", quoted(&phrase.value));
            let help = suggestion(&phrase.value, moments.iter().map(|moment| moment.phrase()));
            self.refuse(Code::Declaration, phrase.span, message, help)
        })
    }

    fn consequence(&mut self, word: &Name, moment: Moment) -> Option<Consequence> {
        let consequence = self.choose("consequence", word, &Consequence::ALL, Consequence::name)?;
        if moment.consequences().contains(&consequence) {
            return Some(consequence);
        }
        let message = format!("a rule `{}` cannot `{}`", moment.phrase(), word.value);
        let permitted = moment.consequences().iter().map(|permitted| quoted(permitted.name()));
        self.refuse(
            Code::Declaration,
            word.span,
            message,
            format!("use {}", listed(permitted, "or")),
        )
    }

    /// Without a `for` that names a player, the subject is `usual`.
    pub fn subject(
        &mut self,
        subject: Option<&'a tree::Subject>,
        moment: Moment,
        usual: Whose,
    ) -> Option<(Subject, Scope<'a>)> {
        let scope = Scope::at(moment);
        let (name, collection) = match subject {
            None => return Some((Subject { whose: usual, each: None }, scope)),
            Some(tree::Subject::Each(name, Some(written))) => (name, self.whole(written, &scope)?),
            Some(subject) if self.draft.table == Table::Well => {
                let help = "go through something else, as in `for each c in well.columns`";
                return self.refuse(
                    Code::Declaration,
                    subject.span(),
                    "a well has no players",
                    help,
                );
            }
            Some(tree::Subject::Each(name, None)) => (name, facts::everything(self, Kind::Player)),
            Some(tree::Subject::One(player)) => {
                let whose =
                    Whose::Player(self.whole_as(player, Type::Maybe(Kind::Player), &scope)?);
                return Some((Subject { whose, each: None }, scope));
            }
        };
        let (each, kind, inner) = self.fold(name, collection, name.span, &scope)?;
        let whose =
            if kind == Kind::Player { Whose::Player(Expr::read(each.variable)) } else { usual };
        let scope = Scope { repeats: each.most.max(1), ..inner };
        Some((Subject { whose, each: Some(each.into()) }, scope))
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
        let phrase = entry.value.moment.map_or(Moment::BeforeMove.phrase(), |moment| &moment.value);
        // The same condition would mean something else at another moment.
        if !matches!(scope.when, When::At(moment) if moment.phrase() == phrase)
            && scope.when != When::Anywhere
        {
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
        if entry.value.subject.is_some() {
            let message =
                format!("rule {} has a `for`, so it has no single answer", quoted(entry.name));
            return self.refuse(
                Code::Type,
                name.span,
                message,
                "share the condition through a `let`",
            );
        }
        let inner = Scope { locals: Vec::new(), via: scope.via.or(Some(name.span)), ..*scope };
        self.expand(entry.name, entry.span, name.span, |this| {
            Some(Typed::new(this.expect(entry.value.when?, Type::TRUTH, &inner)?, Type::TRUTH))
        })
    }
}
