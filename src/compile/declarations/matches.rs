//! A match: what each deal gets from those before it, and when there are no more.

use super::stored::start_with;
use crate::compile::checker::Checker;
use crate::compile::expressions::facts::TOTAL;
use crate::compile::scope::{Scope, When};
use crate::diagnostic::Code;
use crate::eval::{Expr, Kind, Type, Value};
use crate::limits;
use crate::model::{EachDeal, Fact, Given, Match, Moment, Range, RuleSet, Table};
use crate::syntax::tree::{self, Definition, Name};
use crate::wording::quoted;

/// Gives `deal` and `total` their registers.
pub fn declare_match_facts(checker: &mut Checker) {
    if checker.draft.parts.as_match.is_none() || checker.draft.table != Table::Tricks {
        return;
    }
    let players = checker.vocabulary.players.len();
    let mut number = |name: &str, per: &[Kind], size| Fact {
        name: name.to_owned(),
        ty: Type::NUMBER,
        per: per.to_vec(),
        register: checker.allocate(size),
    };
    let (deal, total) = (number("deal", &[], 1), number(TOTAL, &[Kind::Player], players));
    start_with(checker, &deal, 1);
    checker.known.match_facts = Some([deal, total]);
}

pub fn check_match(checker: &mut Checker) -> Option<Match> {
    let entry = checker.draft.parts.as_match?;
    let [deal, total] = checker.known.match_facts.clone()?;
    if checker.draft.parts.score.is_none() {
        let help = "add one, such as `score won[player]`";
        checker.mistakes.declare(
            entry.span,
            "a match adds up scores, and this game has none",
            help,
        );
    }
    let tree::Match { kept, givens, until } = entry.value;
    refuse_repeats(checker, kept.iter().chain(givens.iter().map(|own| &own.given.name)).collect());
    let kept: Vec<_> = kept.iter().map(|name| kept_fact(checker, name)).collect();
    let givens: Vec<_> = givens.iter().map(|own| each_deal(checker, own, entry.layer)).collect();
    Some(Match {
        span: entry.span,
        deal: deal.register,
        totals: total.register,
        until: checker.whole_as(until, Type::TRUTH, &Scope::at(Moment::End))?,
        until_span: until.span,
        kept: kept.into_iter().collect::<Option<_>>()?,
        givens: givens.into_iter().collect::<Option<_>>()?,
    })
}

fn refuse_repeats(checker: &mut Checker, mut names: Vec<&Name>) {
    names.sort_by_key(|name| (&name.value, name.span));
    for pair in names.windows(2).filter(|pair| pair[0].value == pair[1].value) {
        let what = format!("in the match, {}", quoted(&pair[0].value));
        checker.mistakes.repeated(&what, pair[1].span, pair[0].span, "keep one of them");
    }
}

/// The definition that a clause names, with its fact if it has one.
fn named<'a>(checker: &mut Checker<'a, '_>, name: &Name) -> Option<(&'a Definition, Option<Fact>)> {
    let entry = checker.definition("name", name, |_, _| true)?;
    match checker.known.stored.get(entry.name) {
        // Its type is a mistake, which has been reported.
        Some(None) => None,
        fact => Some((entry.value.definition, fact.cloned().flatten())),
    }
}

fn kept_fact(checker: &mut Checker, name: &Name) -> Option<Fact> {
    match named(checker, name)? {
        (Definition::Remember(..), Some(fact)) if fact.ty.kind() != Some(Kind::Play) => Some(fact),
        _ => {
            let message =
                format!("{} cannot be kept from one deal to the next", quoted(&name.value));
            let help =
                "keep a remembered fact that is no play, or set a given with `each later deal`";
            checker.refuse(Code::Declaration, name.span, message, help)
        }
    }
}

/// `layer` is that of the match.
fn each_deal<'a>(
    checker: &mut Checker<'a, '_>,
    clause: &'a tree::EachDeal,
    layer: usize,
) -> Option<EachDeal> {
    let tree::EachDeal { given: tree::NewValue { name, value }, is_later } = clause;
    let fact = match named(checker, name)? {
        (Definition::Given(_), Some(fact)) if fact.per.is_empty() => fact,
        _ => {
            let message = format!("a match cannot set {}", quoted(&name.value));
            let help = "it sets a `given` that has no `per`; for more, `keep` a remembered fact";
            return checker.refuse(Code::Declaration, name.span, message, help);
        }
    };
    let scope = Scope::at(if *is_later { When::At(Moment::End) } else { When::EachDeal });
    let mut value = checker.whole_as(value, fact.ty, &scope)?;
    // A new value replaces whatever would give the first deal its own. With `each later deal`
    // that is the log, and the match goes on from there.
    if !is_later && gets_a_value_after(checker, name, layer) {
        value = Expr::constant(checker.registers[fact.register.0 as usize]);
    }
    Some(EachDeal { register: fact.register, value, is_later: *is_later })
}

/// Whether `--set`, or an `override` in a variant of the file at `layer`, gives a value to a name.
fn gets_a_value_after(checker: &Checker, name: &Name, layer: usize) -> bool {
    checker.draft.definitions.get(&name.value).is_some_and(|entry| {
        entry.value.pinned || entry.value.new_value.is_some() && entry.layer < layer
    })
}

/// To the table, what a deal gets from the match are givens like any other. So a log can hold one
/// deal from the middle of a match, and a proof about all givens is about every deal.
pub fn add_what_a_deal_inherits(checker: &Checker, rules: &mut RuleSet) {
    let (Some([deal, total]), Some(as_match)) = (&checker.known.match_facts, rules.as_match())
    else {
        return;
    };

    let given =
        |fact: &Fact, range| Given { fact: fact.clone(), range, has_default: true, pinned: false };

    let high = Some(Expr::constant(limits::DEALS as Value));
    let deals = Range { low: Expr::constant(1), high, span: as_match.span };
    let mut inherited = vec![given(deal, Some(deals)), given(total, None)];
    // A user's own definition wins over a built-in fact of the same name.
    inherited.retain(|given| checker.draft.definitions.get(&given.fact.name).is_none());
    inherited.extend(as_match.kept.iter().map(|fact| given(fact, None)));
    // The ranges of the others may read these.
    rules.givens.splice(..0, inherited);
}
