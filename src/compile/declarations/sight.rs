//! Who sees what: `secret` and `show`.

use super::kinds::are_few;
use super::phases::known_form;
use crate::compile::checker::Checker;
use crate::compile::expressions::facts::TOTAL;
use crate::compile::index::Meaning;
use crate::compile::named::Declared;
use crate::compile::scope::{Scope, When};
use crate::diagnostic::Code;
use crate::eval::{Expr, Op, Type};
use crate::model::{Shown, ShownValue, Sight};
use crate::syntax::tree::{self, Form, Name};

pub fn check_sight(checker: &mut Checker) -> Sight {
    let draft = checker.draft;
    let mut sight = Sight::default();
    for entry in draft.secrets.iter() {
        let name = Name { value: entry.name.to_owned(), span: entry.span };
        sight.secret_calls.extend(known_form(checker, &name));
    }
    if are_few(checker, draft.shown.iter().map(|entry| entry.span), "things to show") {
        for entry in draft.shown.iter() {
            add_unless_outdated(checker, entry, &mut sight);
        }
    }
    // A team may be made of facts that exist only at some moments, and is then not seen.
    let before = checker.checkpoint();
    sight.teams =
        checker.team_sets(draft.lineage[0].span, &Scope::at(When::Show)).unwrap_or_default();
    checker.roll_back(before);
    sight
}

/// A variant may have made its parent's `show` senseless without ever having heard of it. It is
/// then left out, and counts towards no limit.
fn add_unless_outdated<'a>(
    checker: &mut Checker<'a, '_>,
    entry: &Declared<'a, &'a tree::Shown>,
    sight: &mut Sight,
) {
    let before = checker.checkpoint();
    add(checker, entry.value, sight);
    if entry.layer > 0 {
        checker.roll_back(before);
    }
}

fn add<'a>(checker: &mut Checker<'a, '_>, shown: &'a tree::Shown, sight: &mut Sight) -> Option<()> {
    let scope = Scope::at(When::Show);
    let guard = match &shown.guard {
        Some(guard) => Some(checker.whole_as(guard, Type::TRUTH, &scope)?),
        None => None,
    };
    if shown.is_hand {
        let whose = checker.whole(&shown.value, &scope)?;
        let whose = checker.players(&whose, shown.value.span)?;
        let guard = guard.unwrap_or(Expr::constant(1));
        sight.open_hands = Some(Expr::new(Op::If(guard, whose, Expr::constant(0))));
    } else {
        let value = shown_value(checker, &shown.value, &scope)?;
        sight.shown.push(Shown { label: shown.label.value.clone(), value, guard });
    }
    Some(())
}

fn shown_value<'a>(
    checker: &mut Checker<'a, '_>,
    written: &'a tree::Expression,
    scope: &Scope<'a>,
) -> Option<ShownValue> {
    if let Form::Name(name) = &*written.form
        && checker.is_kept_per(name)
    {
        let entry = checker.draft.definitions.get(name)?;
        let fact = checker.use_stored(entry, written.span, scope)?;
        checker.index.note(written.bare, Meaning::Declared(entry.span), Some(fact.ty));
        return Some(ShownValue::Each(fact));
    }
    if let Form::Name(name) = &*written.form
        && name == TOTAL
        && !checker.is_own(name, written.bare, scope)
        && let Some((fact, name, _)) = checker.per_player_fact(name)
    {
        checker.index.note(written.bare, Meaning::BuiltIn(name), Some(fact.ty));
        return Some(ShownValue::Each(fact));
    }
    let value = checker.whole(written, scope)?.into_card(&checker.vocabulary);
    if value.ty == Type::Range {
        return checker.refuse(
            Code::Type,
            written.span,
            "a range cannot be shown",
            "show its two ends",
        );
    }
    Some(ShownValue::One(value.expr, value.ty))
}
