//! Who sees what, and who chooses: `secret`, `show` and `chooser`.

use super::kinds::are_few;
use super::phases::known_form;
use super::setup::check_player;
use crate::compile::checker::Checker;
use crate::compile::expressions::facts::TOTAL;
use crate::compile::index::Meaning;
use crate::compile::named::Declared;
use crate::compile::scope::{Local, Scope, When};
use crate::compile::typed::Typed;
use crate::diagnostic::Code;
use crate::eval::{Expr, Kind, NONE, Op, Register, Type, Value};
use crate::model::{Shown, ShownValue, Sight};
use crate::source::Span;
use crate::syntax::tree::{self, Comparison, Expression, Form, Name};
use crate::wording::quoted;

/// `aside` are the givens that the deal sets aside.
pub fn check_sight(checker: &mut Checker, aside: Option<&[Register]>) -> Sight {
    let draft = checker.draft;
    let mut sight = Sight::default();
    for entry in draft.secrets.iter() {
        let name = Name { value: entry.name.to_owned(), span: entry.span };
        if draft.calls.get(entry.name).is_none() && draft.definitions.get(entry.name).is_some() {
            sight.secret_givens.extend(secret_given(checker, &name, aside));
        } else {
            sight.secret_calls.extend(known_form(checker, &name));
        }
    }
    if are_few(checker, draft.shown.iter().map(|entry| entry.span), "things to show") {
        for entry in draft.shown.iter() {
            unless_outdated(checker, entry.layer, |checker| add(checker, entry.value, &mut sight));
        }
    }
    sight.chooser = draft
        .parts
        .chooser
        .and_then(|entry| unless_outdated(checker, entry.layer, |checker| chooser(checker, entry)));
    // A team may be made of facts that exist only at some moments, and is then not seen.
    let before = checker.checkpoint();
    sight.teams =
        checker.team_sets(draft.lineage[0].span, &Scope::at(When::Show)).unwrap_or_default();
    checker.roll_back(before);
    sight
}

/// A player who looks ahead must guess at it, and can do that only for a card of the deal.
fn secret_given(
    checker: &mut Checker,
    name: &Name,
    aside: Option<&[Register]>,
) -> Option<Register> {
    checker.definition("given", name, |_, _| true)?;
    let fact = checker.known.stored.get(name.value.as_str()).and_then(Option::as_ref);
    let register =
        fact.map(|fact| fact.register).filter(|own| aside.is_none_or(|aside| aside.contains(own)));
    register.or_else(|| {
        let message = format!("{} is no call, and no card that the `deal` sets aside", quoted(&name.value));
        let help = "a given card can be secret if it is dealt, as in `deal 5 each, 1 to NAME`; piles are never seen";
        checker.refuse(Code::Declaration, name.span, message, help)
    })
}

/// A variant may have made its parent's `show` or `chooser` senseless without ever having heard of
/// it. It is then left out, and counts towards no limit.
fn unless_outdated<'a, 'm, T>(
    checker: &mut Checker<'a, 'm>,
    layer: usize,
    check: impl FnOnce(&mut Checker<'a, 'm>) -> Option<T>,
) -> Option<T> {
    let before = checker.checkpoint();
    let checked = check(checker);
    if layer > 0 {
        checker.roll_back(before);
    }
    checked
}

/// It gives none in a phase, and for a player who is not among those named.
fn chooser<'a>(
    checker: &mut Checker<'a, '_>,
    Declared { value: [who, whose], span, .. }: Declared<'a, [&'a Expression; 2]>,
) -> Option<Expr> {
    let mover = Expr::read(Register::MOVER);
    let value = Typed::new(mover.clone(), Type::One(Kind::Player));
    // No text declares it, so an editor has nothing to point at.
    let declared = Span::new(span.start(), span.start());
    let locals = vec![Local { name: "player", declared, value }];
    let scope = Scope { locals, ..Scope::at(When::Chooser) }.shared();
    let (who, players) =
        (check_player(checker, who, &scope), checker.players_or_team(whose, &scope));
    let is_named = Expr::new(Op::Member(mover, players?));

    let no_phase = Expr::constant(checker.vocabulary.phases.len() as Value);
    let takes_a_card = Expr::read(Register::PHASE).compare(Comparison::Equal, no_phase);
    let applies = Expr::new(Op::And(takes_a_card, is_named));
    Some(Expr::new(Op::If(applies, who?, Expr::constant(NONE))))
}

fn add<'a>(checker: &mut Checker<'a, '_>, shown: &'a tree::Shown, sight: &mut Sight) -> Option<()> {
    let scope = Scope::at(When::Show);
    let guard = match &shown.guard {
        Some(guard) => Some(checker.whole_as(guard, Type::TRUTH, &scope)?),
        None => None,
    };
    let audience = match &shown.audience {
        Some(written) => Some(checker.players_or_team(written, &scope)?),
        None => None,
    };
    if shown.is_hand {
        let whose = checker.players_or_team(&shown.value, &scope)?;
        let guard = guard.unwrap_or(Expr::constant(1));
        sight.open_hands = Some(Expr::new(Op::If(guard, whose, Expr::constant(0))));
        sight.audience_of_hands = audience;
    } else {
        let value = shown_value(checker, &shown.value, &scope)?;
        sight.shown.push(Shown { label: shown.label.value.clone(), value, guard, audience });
    }
    Some(())
}

fn shown_value<'a>(
    checker: &mut Checker<'a, '_>,
    written: &'a Expression,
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
