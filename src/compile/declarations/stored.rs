//! Givens, remembered facts and piles: the registers that they are kept in.

use super::kinds::claim;
use crate::compile::checker::Checker;
use crate::compile::merge::Defined;
use crate::compile::named::Declared;
use crate::compile::scope::{Scope, When};
use crate::diagnostic::Code;
use crate::eval::{Expr, Kind, NONE, Register, Type, Value};
use crate::limits;
use crate::model::{Fact, Given, OrderedPile, PileOrder, Range, Reads, Table, reads};
use crate::syntax::tree::{Annotation, Definition, Name, Stored, TypeName};

/// Gives each of them its registers, so that any order of use works.
pub fn declare_stored(checker: &mut Checker) {
    for entry in checker.draft.definitions.iter() {
        claim(checker, entry.name, entry.span);
        let fact = match entry.value.definition {
            Definition::Given(Stored { annotation, per, .. })
            | Definition::Remember(Stored { annotation, per, .. }, _) => {
                checker.annotated(annotation).and_then(|ty| declare_fact(checker, entry, ty, per))
            }
            Definition::Pile { .. } => declare_fact(checker, entry, Type::Set(Kind::Card), &[]),
            Definition::Setting { .. } | Definition::Let { .. } => continue,
        };
        if let (Definition::Pile { is_ordered: true, .. }, Some(fact)) =
            (entry.value.definition, &fact)
        {
            declare_order(checker, fact);
        }
        checker.known.stored.insert(entry.name, fact);
    }
}

/// Any pile has room for the whole deck.
fn declare_order(checker: &mut Checker, pile: &Fact) {
    let room = checker.vocabulary.deck.len().max(1);
    let order = PileOrder { set: pile.register, top: checker.allocate(room), room };
    checker.registers[order.top.0 as usize..].fill(NONE);
    checker.known.ordered_piles.push(OrderedPile { name: pile.name.clone(), order });
}

fn declare_fact(
    checker: &mut Checker,
    entry: &Declared<Defined>,
    ty: Type,
    per: &[Name],
) -> Option<Fact> {
    if let Some(extra) = per.get(limits::KINDS_OF_A_FACT) {
        return checker.refuse(
            Code::Declaration,
            extra.span,
            "a fact is kept per two kinds at most",
            "split it into several",
        );
    }
    let per = per.iter().map(|name| kind_to_keep_per(checker, name)).collect::<Option<_>>()?;
    let fact = Fact { name: entry.name.to_owned(), ty, per, register: Register::FIRST_FREE };
    let size = fact.size(&checker.vocabulary);
    if checker.registers.len() + size > limits::KEPT_VALUES {
        let message = format!(
            "with this, a game would keep more than {} values, the limit",
            limits::KEPT_VALUES
        );
        return checker.refuse(Code::Limit, entry.span, message, "keep it per smaller kinds");
    }
    Some(Fact { register: checker.allocate(size), ..fact })
}

fn kind_to_keep_per(checker: &mut Checker, name: &Name) -> Option<Kind> {
    if checker.draft.table == Table::Well && name.value == "player" {
        return checker.refuse(
            Code::Declaration,
            name.span,
            "a well has no players",
            "remove `per player`",
        );
    }
    match checker.kind(name)? {
        Kind::Play => checker.refuse(
            Code::Type,
            name.span,
            "a fact cannot be kept per play",
            "write `per card`",
        ),
        kind => Some(kind),
    }
}

pub fn start_with(checker: &mut Checker, fact: &Fact, value: Value) {
    checker.registers[fact.register.0 as usize..][..fact.size(&checker.vocabulary)].fill(value);
}

pub fn check_given<'a>(
    checker: &mut Checker<'a, '_>,
    entry: &'a Declared<'a, Defined<'a>>,
    stored: &'a Stored,
) -> Option<Given> {
    let fact = checker.known.stored[entry.name].clone()?;
    if fact.ty.kind() == Some(Kind::Play) {
        return checker.refuse(
            Code::Type,
            stored.annotation.span,
            "a log cannot give a play",
            "write `card`",
        );
    }
    let range = check_range(checker, &stored.annotation);
    let is_fixed = range.as_ref().is_some_and(|range| range.ends().all(Expr::is_fixed));
    let bounds = is_fixed.then(|| checker.bounds(&stored.annotation)).flatten();
    let default = entry.value.new_value.or(stored.value.as_ref());
    if let Some(default) = default {
        let value = checker.constant(entry.name, default, fact.ty, bounds)?;
        start_with(checker, &fact, value);
    }
    Some(Given { fact, range, has_default: default.is_some(), pinned: entry.value.pinned })
}

fn check_range<'a>(checker: &mut Checker<'a, '_>, annotation: &'a Annotation) -> Option<Range> {
    let TypeName::Bounds { low, high, .. } = &annotation.value else { return None };
    let mut end = |end| {
        checker.whole_as(end, Type::NUMBER, &Scope::at(When::Setup("a given's range"))).ok_or(())
    };
    Some(Range {
        low: end(low).ok()?,
        high: high.as_ref().map(end).transpose().ok()?,
        span: annotation.span,
    })
}

/// Each given comes after those that its range reads, and otherwise keeps its place.
pub fn in_order_of_need(checker: &mut Checker, mut waiting: Vec<Given>) -> Vec<Given> {
    let mut ordered = Vec::new();
    while !waiting.is_empty() {
        let unplaced: Reads = waiting.iter().map(|given| given.fact.register).collect();
        let is_ready = |given: &mut Given| {
            reads(given.range.iter().flat_map(Range::ends)).is_disjoint(&unplaced)
        };
        let placed = ordered.len();
        ordered.extend(waiting.extract_if(.., is_ready));
        if let Some(range) = waiting
            .first()
            .and_then(|given| given.range.as_ref())
            .filter(|_| ordered.len() == placed)
        {
            checker.mistakes.declare(
                range.span,
                "the ranges of some givens depend on one another",
                "give one of them fixed ends",
            );
            break;
        }
    }
    ordered
}
