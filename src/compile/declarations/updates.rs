//! Remembered facts: how they start and how they change.

use std::cmp::Reverse;

use super::piles::{add_pile_work, check_draw};
use super::stored::start_with;
use super::subjects::update_subject;
use crate::compile::checker::Checker;
use crate::compile::expressions::stored::hands;
use crate::compile::merge::Defined;
use crate::compile::named::Declared;
use crate::compile::scope::Scope;
use crate::diagnostic::Code;
use crate::eval::{Expr, Op, Register, Type};
use crate::model::{Change, Fact, Hands, Moment, Stages, Update};
use crate::syntax::tree;
use crate::syntax::tree::{Definition, Spanned, Stored};
use crate::wording::quoted;

/// The remembered facts, the piles and the hands, in the order in which they are updated.
pub fn check_facts(checker: &mut Checker, stages: &mut Stages) -> Vec<Fact> {
    let mut all = Vec::new();
    for entry in checker.draft.definitions.iter() {
        let Some(Some(fact)) = checker.known.stored.get(entry.name).cloned() else { continue };
        let updates = match entry.value.definition {
            Definition::Remember(stored, updates) => {
                starting_value(checker, entry, stored, &fact);
                updates
            }
            Definition::Pile { updates, .. } => updates,
            _ => continue,
        };
        all.push(((Reverse(entry.first_layer), entry.first_span), fact, &updates[..]));
    }
    if let Some(entry @ Declared { value: (_, updates), .. }) = checker.draft.parts.hands
        && !updates.is_empty()
    {
        all.push(((Reverse(entry.first_layer), entry.first_span), hands(), updates));
    }
    all.sort_by_key(|(written, ..)| *written);
    let registers: Vec<_> = all.iter().map(|(_, fact, _)| fact.register).collect();
    for (index, (_, fact, updates)) in all.iter().enumerate() {
        for written in *updates {
            let Some((moment, update)) = check_update(checker, written, fact, index) else {
                continue;
            };
            let Some(update) = add_pile_work(checker, written, fact, &registers, update) else {
                continue;
            };
            stages.of(moment).for_each(|stage| stage.updates.push(update.clone()));
        }
    }
    all.into_iter().map(|(_, fact, _)| fact).collect()
}

fn starting_value<'a>(
    checker: &mut Checker<'a, '_>,
    entry: &'a Declared<'a, Defined<'a>>,
    stored: &'a Stored,
    fact: &Fact,
) -> Option<()> {
    checker.plain_type(&stored.annotation)?;
    let value = match &stored.value {
        Some(value) => checker.constant(entry.name, value, fact.ty, None)?,
        None => fact.ty.blank().or_else(|| {
            let message = format!("{} needs a value to start with", quoted(entry.name));
            checker.refuse(
                Code::Declaration,
                entry.span,
                message,
                "add `= VALUE`, or let it be none with `?` after its type",
            )
        })?,
    };
    start_with(checker, fact, value);
    Some(())
}

fn check_update<'a>(
    checker: &mut Checker<'a, '_>,
    update: &'a tree::Update,
    fact: &Fact,
    index: usize,
) -> Option<(Moment, Update)> {
    let moment = checker.moment(&update.moment, Moment::has_updates, "a fact cannot change")?;
    let (subject, scope) = update_subject(checker, update, fact, moment)?;
    let change = check_change(checker, &update.change, fact.ty, &scope);
    if fact.register == Register::HANDS {
        refuse_draw_into_optional_hands(checker, &update.change);
    }
    let guard =
        update.guard.as_ref().map(|guard| checker.whole_as(guard, Type::TRUTH, &scope).ok_or(()));
    let because = update.because.as_ref().map(|because| checker.message(because, &scope).ok_or(()));
    let ((change, value), guard, because) =
        (change?, guard.transpose().ok()?, because.transpose().ok()?);
    let deck = &checker.vocabulary.deck;
    let (value, guard) = (value.tabled(deck), guard.map(|guard| guard.tabled(deck)));
    // Hands that are not known stay empty.
    let known = (fact.register == Register::HANDS).then(|| Expr::read(Register::HANDS_KNOWN));
    let guard = known.into_iter().chain(guard).reduce(|known, own| Expr::new(Op::And(known, own)));
    let copies =
        if let Type::Set(kind) = fact.ty { checker.vocabulary.copies_in(kind) } else { None };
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
            copies,
            because,
            pile_work: None,
            span,
        },
    ))
}

/// Hands that a log leaves out are never updated, so the card would stay in its pile.
fn refuse_draw_into_optional_hands(checker: &mut Checker, change: &Spanned<tree::Change>) {
    let are_optional = checker
        .draft
        .parts
        .hands
        .is_some_and(|hands| hands.value.0.value == Hands::Optional.name());
    if are_optional && matches!(change.value, tree::Change::Draw(_)) {
        let message = "a card cannot be drawn into hands that a log may leave out";
        checker.mistakes.declare(change.span, message, "write `hands required`");
    }
}

fn check_change<'a>(
    checker: &mut Checker<'a, '_>,
    change: &'a Spanned<tree::Change>,
    ty: Type,
    scope: &Scope<'a>,
) -> Option<(Change, Expr)> {
    let (value, for_sets, for_numbers) = match &change.value {
        tree::Change::Add(value) => (value, Change::Include, Change::Increase),
        tree::Change::Remove(value) => (value, Change::Exclude, Change::Decrease),
        tree::Change::Assign(value) => {
            return Some((Change::Assign, checker.whole_as(value, ty, scope)?));
        }
        tree::Change::Draw(pile) => return check_draw(checker, pile, ty, change.span),
        tree::Change::Clear => {
            let blank = ty.blank().or_else(|| {
                let help = "use `assign`, or let it be none with `?` after its type";
                checker.refuse(
                    Code::Type,
                    change.span,
                    format!("{} cannot be cleared", checker.describe(ty)),
                    help,
                )
            })?;
            return Some((Change::Assign, Expr::constant(blank)));
        }
    };
    match ty {
        Type::NUMBER => Some((for_numbers, checker.whole_as(value, ty, scope)?)),
        Type::Set(kind) => {
            let typed = checker.whole(value, scope)?;
            let set = typed
                .as_set(kind, value.span, &checker.vocabulary)
                .or_else(|| checker.misfit(typed.ty, Type::One(kind), value.span))?;
            set.certain_fault().into_iter().for_each(|fault| checker.foresee(fault));
            Some((for_sets, set))
        }
        _ => {
            let message = format!(
                "`add` and `remove` change a set or a number, not {}",
                checker.describe(ty)
            );
            checker.refuse(Code::Type, change.span, message, "use `assign`")
        }
    }
}
