//! Remembered facts: how they start and how they change.

use super::checker::Checker;
use super::merge::{Declared, Defined};
use super::scope::Scope;
use crate::diagnostic::Code;
use crate::eval::{Expr, Type};
use crate::model::{Change, Fact, Moment, Stage, Update, Whose};
use crate::syntax::tree::{self, Definition, Spanned, Stored};
use crate::wording::quoted;

impl<'a> Checker<'a, '_> {
    pub fn facts(&mut self, stages: &mut [Stage; Moment::COUNT]) -> Vec<Fact> {
        let mut facts = Vec::new();
        for entry in self.draft.definitions.iter() {
            let Definition::Remember(stored, updates) = entry.value.definition else { continue };
            let Some(fact) = self.stored[entry.name].clone() else { continue };
            self.starting_value(entry, stored, &fact);
            for update in updates {
                if let Some((moment, update)) = self.update(update, &fact, facts.len()) {
                    stages[moment as usize].updates.push(update);
                }
            }
            facts.push(fact);
        }
        facts
    }

    fn starting_value(
        &mut self,
        entry: &'a Declared<'a, Defined<'a>>,
        stored: &'a Stored,
        fact: &Fact,
    ) -> Option<()> {
        self.plain_type(&stored.annotation)?;
        let value = match &stored.value {
            Some(value) => self.constant(entry.name, value, fact.ty, None)?,
            None => fact.ty.blank().or_else(|| {
                let message = format!("{} needs a value to start with", quoted(entry.name));
                self.refuse(
                    Code::Declaration,
                    entry.span,
                    message,
                    "add `= VALUE`, or let it be none with `?` after its type",
                )
            })?,
        };
        self.start_with(fact, value);
        Some(())
    }

    fn update(
        &mut self,
        update: &'a tree::Update,
        fact: &Fact,
        index: usize,
    ) -> Option<(Moment, Update)> {
        let moment = self.moment(
            &update.moment,
            Moment::for_updates(self.draft.table),
            "a fact cannot change",
        )?;
        let usual = if fact.per_player && moment == Moment::AfterMove {
            Whose::Mover
        } else {
            Whose::Nobody
        };
        let (mut subject, scope) = self.subject(update.subject.as_ref(), moment, usual)?;
        match (&subject.whose, &update.subject) {
            (Whose::Nobody, _) if fact.per_player => {
                let message = format!("this does not say whose {} changes", quoted(&fact.name));
                let help = "add `for each p`, or name a player, as in `for round.winner`";
                return self.refuse(Code::Declaration, update.change.span, message, help);
            }
            (_, Some(tree::Subject::One(player))) if !fact.per_player => {
                let message = format!("{} is not kept per player", quoted(&fact.name));
                return self.refuse(
                    Code::Declaration,
                    player.span,
                    message,
                    "remove `for …`, or declare it `per player`",
                );
            }
            _ if !fact.per_player => subject.whose = Whose::Nobody,
            _ => {}
        }
        let change = self.change(&update.change, fact.ty, &scope);
        let guard =
            update.guard.as_ref().map(|guard| self.whole_as(guard, Type::TRUTH, &scope).ok_or(()));
        let because =
            update.because.as_ref().map(|because| self.message(because, &scope).ok_or(()));
        let ((change, value), guard, because) =
            (change?, guard.transpose().ok()?, because.transpose().ok()?);
        let span = update.change.span;
        Some((
            moment,
            Update {
                fact: index,
                register: fact.register,
                subject,
                guard,
                change,
                value,
                because,
                span,
            },
        ))
    }

    fn change(
        &mut self,
        change: &'a Spanned<tree::Change>,
        ty: Type,
        scope: &Scope<'a>,
    ) -> Option<(Change, Expr)> {
        let (value, for_sets, for_numbers) = match &change.value {
            tree::Change::Add(value) => (value, Change::Include, Change::Increase),
            tree::Change::Remove(value) => (value, Change::Exclude, Change::Decrease),
            tree::Change::Assign(value) => {
                return Some((Change::Assign, self.whole_as(value, ty, scope)?));
            }
            tree::Change::Clear => {
                let blank = ty.blank().or_else(|| {
                    let help = "use `assign`, or let it be none with `?` after its type";
                    self.refuse(Code::Type, change.span, format!("{ty} cannot be cleared"), help)
                })?;
                return Some((Change::Assign, Expr::constant(blank)));
            }
        };
        match ty {
            Type::NUMBER => Some((for_numbers, self.whole_as(value, ty, scope)?)),
            Type::Set(kind) => {
                let typed = self.whole(value, scope)?;
                let set = typed
                    .as_set(kind, value.span)
                    .or_else(|| self.misfit(typed.ty, Type::One(kind), value.span))?;
                set.certain_fault().into_iter().for_each(|fault| self.foresee(fault));
                Some((for_sets, set))
            }
            _ => {
                let message = format!("`add` and `remove` change a set or a number, not {ty}");
                self.refuse(Code::Type, change.span, message, "use `assign`")
            }
        }
    }
}
