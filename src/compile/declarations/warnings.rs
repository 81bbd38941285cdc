//! What loads, and is most likely not what its author meant.

use hashbrown::{HashMap, HashSet};

use crate::compile::checker::Checker;
use crate::compile::index::Meaning;
use crate::compile::merge::Draft;
use crate::diagnostic::{Code, Diagnostic, Note};
use crate::eval::{Expr, Fault, Field, Op, Register, Value};
use crate::limits;
use crate::model::{Change, Given, Hands, Moment, RuleSet, Update, Whose};
use crate::source::Span;
use crate::syntax::tree::Comparison;
use crate::wording::{counted, quoted};

pub fn all(checker: &Checker, rules: &RuleSet) -> Vec<Diagnostic> {
    unused(checker)
        .into_iter()
        .chain(phases_before_themselves(checker))
        .chain(calls_that_nobody_can_make(checker))
        .chain(bound_to_fail(checker))
        .chain(short_deck(checker, rules))
        .chain(unheld_cards(checker, rules))
        .chain(foregone_questions(checker, rules))
        .map(Diagnostic::warning)
        .collect()
}

/// A variant is not told of what it leaves unused in its parent.
fn unused(checker: &Checker) -> Vec<Diagnostic> {
    let used: HashSet<_> = checker.index.iter().map(|(_, mention)| mention.meaning).collect();
    let own = checker.draft.definitions.iter().filter(|entry| entry.layer == 0);
    own.filter(|entry| {
        !used.contains(&Meaning::Declared(entry.span)) && !entry.name.starts_with('_')
    })
    .take(limits::MISTAKES)
    .map(|entry| {
        checker
            .mistakes
            .at(Code::Unused, entry.span, format!("{} is never used", quoted(entry.name)))
            .with_help("use it, remove it, or start its name with `_`")
    })
    .collect()
}

fn phases_before_themselves(checker: &Checker) -> impl Iterator<Item = Diagnostic> {
    checker.draft.phases.iter().filter(|phase| phase.layer == 0).filter_map(|phase| {
        let later = phase.value.before.as_ref().filter(|later| later.value == phase.name)?;
        let message = format!("the phase {} cannot come before itself", quoted(phase.name));
        let warning = checker.mistakes.at(Code::Declaration, later.span, message);
        Some(warning.with_help("name another phase, or remove `before`"))
    })
}

fn calls_that_nobody_can_make(checker: &Checker) -> impl Iterator<Item = Diagnostic> {
    let Draft { calls, phases, offers, .. } = checker.draft;
    let can_be_made = |call: &str| {
        let mut taken = phases.iter().flat_map(|phase| &phase.value.takes);
        taken.any(|taken| taken.value == call) || offers.get(call).is_some()
    };
    calls.iter().filter(move |call| call.layer == 0 && !can_be_made(call.name)).map(|call| {
        let message = format!("no phase takes {}", quoted(call.name));
        let warning = checker.mistakes.at(Code::Unused, call.span, message);
        warning.with_help("name it after `takes` in a `phase`, or after `offer`")
    })
}

fn bound_to_fail(checker: &Checker) -> impl Iterator<Item = Diagnostic> {
    checker.certain_faults.iter().map(|Fault { problem, span }| {
        let message = format!("this fails in every game that gets here: {problem}");
        checker.mistakes.at(Code::Evaluation, *span, message).with_help(problem.help())
    })
}

/// Logs can still be checked, so it is no mistake.
fn short_deck(checker: &Checker, rules: &RuleSet) -> Option<Diagnostic> {
    let (deal, vocabulary) = (rules.deal()?, &rules.vocabulary);
    let (players, cards) = (vocabulary.players.len(), vocabulary.deck.len());
    let is_needed =
        |given: &&Given| deal.aside.contains(&given.fact.register) && !given.fact.ty.is_optional();
    let apart = deal.piles.iter().map(|pile| pile.size).sum::<usize>()
        + rules.givens.iter().filter(is_needed).count();
    let needed = deal.each[0].as_constant()? * players as Value + apart as Value;
    (needed > cards as Value).then(|| {
        let players = counted(players, "player");
        let message =
            format!("this deal needs {needed} cards for {players}, and the deck has {cards}");
        let help = "deal fewer cards, as with `deck.size / players.size`, or add some to the deck";
        checker.mistakes.at(Code::Evaluation, deal.span, message).with_help(help)
    })
}

/// The table enforces nothing, so hands bind nobody until a rule looks for the card in them.
fn unheld_cards(checker: &Checker, rules: &RuleSet) -> Option<Diagnostic> {
    let hands = checker.draft.parts.hands.filter(|_| rules.hands() != Hands::Unused)?;
    // A variant that drops a rule of a game with hands may well mean to set them free.
    let may_be_meant = hands.layer > 0 && !rules.dropped_rules.is_empty();
    let tried = &rules.stage(Moment::BeforeMove).rules;
    if may_be_meant || tried.iter().any(|rule| looks_for_the_card_in_a_hand(&rule.condition)) {
        return None;
    }
    let message = "no rule keeps a player from laying a card that they do not hold";
    let overrides = checker.draft.rules.iter().filter(|rule| rule.layer < rule.first_layer);
    let mut of_cards = overrides.filter(|own| tried.iter().any(|rule| rule.name == own.name));
    if let Some(first) = of_cards.next().filter(|_| hands.layer > 0) {
        let warning = checker.mistakes.at(Code::UnheldCards, first.span, message);
        let help =
            "if the rule that you override did that, let its `when` ask `card not in hand` again";
        return Some(warning.with_help(help));
    }
    let if_known = if rules.hands() == Hands::Optional { "hands_known and " } else { "" };
    let help = format!(
        "add this rule:\nrule not-in-hand when {if_known}card not in hand\nsay \"{{player}} does not hold {{card}}\" then stop"
    );
    let warning = checker.mistakes.at(Code::UnheldCards, hands.span, message);
    Some(warning.with_help(help))
}

/// As in `card in hand`, `[card] - hand` or `any c in hand: c == card`.
fn looks_for_the_card_in_a_hand(condition: &Expr) -> bool {
    let (mut held, mut is_found) = (vec![Register::HANDS], false);
    condition.walk(&mut |op| {
        let is_held = |expr: &Expr| held.iter().any(|&register| expr.reads(register));
        match op {
            Op::Fold(fold) if is_held(&fold.collection) => held.push(fold.variable),
            Op::Member(a, b)
            | Op::Difference(a, b, _)
            | Op::Intersection(a, b)
            | Op::Compare(Comparison::Equal | Comparison::NotEqual, a, b) => {
                is_found |= is_the_card(a) && is_held(b) || is_the_card(b) && is_held(a);
            }
            _ => {}
        }
    });
    is_found
}

/// The card being judged, or a set that is written with it.
fn is_the_card(expr: &Expr) -> bool {
    match expr.op() {
        Op::Field(Field::CARD | Field::INDEX, play) => reads_only(play, Register::PLAY),
        Op::Singleton(inner) | Op::Union(_, inner, _) => is_the_card(inner),
        _ => false,
    }
}

fn reads_only(expr: &Expr, register: Register) -> bool {
    matches!(*expr.op(), Op::Read(own) if own == register)
}

/// An update or an `ends` that looks in a set for what an earlier update has just put in or taken out.
fn foregone_questions(checker: &Checker, rules: &RuleSet) -> Vec<Diagnostic> {
    let mut found = Vec::<(Span, &Update)>::new();
    for (_, stage) in rules.stages.iter() {
        let mut latest = HashMap::new();
        for update in &stage.updates {
            let earlier = update.inputs().find_map(|input| settled_by(input, &latest));
            found.extend(earlier.map(|earlier| (update.span, earlier)));
            latest.insert(update.register, update);
        }
        found.extend(
            stage.ends.iter().filter_map(|(when, span)| Some((*span, settled_by(when, &latest)?))),
        );
    }
    // What is written for any call is in the stage of each.
    found.sort_by_key(|&(span, _)| span);
    found.dedup_by_key(|&mut (span, _)| span);
    found.truncate(limits::MISTAKES);
    found.into_iter().map(|(span, earlier)| foregone(checker, rules, span, earlier)).collect()
}

fn settled_by<'a>(expr: &Expr, latest: &HashMap<Register, &'a Update>) -> Option<&'a Update> {
    let mut found = None;
    expr.walk(&mut |op| {
        if let Op::Member(element, set) = op
            && let Some(&update) = set.op().register().and_then(|register| latest.get(&register))
            && settles(update, element, set)
        {
            found = Some(update);
        }
    });
    found
}

fn settles(update: &Update, element: &Expr, set: &Expr) -> bool {
    let is_that_set = match (&update.subject.whose, set.op()) {
        (Whose::Nobody, Op::Read(_)) => true,
        (Whose::Mover, Op::ReadFor(_, whose)) => {
            is_the_same(whose, &Expr::read(Register::PLAY).field(Field::PLAYER))
        }
        (Whose::Chosen(chosen), Op::ReadFor(_, whose)) => is_the_same(whose, chosen),
        _ => false,
    };
    // Taking out one copy of a card may leave another.
    let is_final = update.change == Change::Include
        || update.change == Change::Exclude && update.copies.is_none();
    is_that_set
        && is_final
        && update.guard.is_none()
        && update.subject.each.is_empty()
        && matches!(update.value.op(), Op::Singleton(own) if is_the_same(own, element))
}

/// Only for the table's own facts, which no update changes.
fn is_the_same(one: &Expr, other: &Expr) -> bool {
    match (one.op(), other.op()) {
        (&Op::Read(one), _) => one < Register::FIRST_FREE && reads_only(other, one),
        (Op::Field(field, one), Op::Field(same, other)) => field == same && is_the_same(one, other),
        _ => false,
    }
}

fn foregone(checker: &Checker, rules: &RuleSet, span: Span, earlier: &Update) -> Diagnostic {
    let set = quoted(&rules.facts[earlier.fact].name);
    let (deed, answer) = match earlier.change {
        Change::Include => ("put it in", "always"),
        _ => ("taken it out", "never"),
    };
    let message =
        format!("what this looks for is {answer} in {set}: an earlier update has just {deed}");
    let layer = |span| rules.sources.text_of(span);
    let help = if layer(span) == layer(earlier.span) {
        format!(
            "facts are updated in the order declared, so ask in a fact that is declared before {set}"
        )
    } else {
        format!(
            "inherited facts are updated first, so declare a copy of {set} below this, and look in that"
        )
    };
    let warning = checker.mistakes.at(Code::Foregone, span, message).with_help(help);
    warning.note(Note::place("the earlier update", checker.site(earlier.span)))
}
