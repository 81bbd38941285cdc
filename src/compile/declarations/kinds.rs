//! The names that stand for values: teams and a file's own kinds.

use super::calls::declare_calls;
use super::deck::declare_deck;
use super::figures::declare_figures;
use super::players::declare_players;
use crate::compile::checker::Checker;
use crate::compile::index::Meaning;
use crate::compile::typed::Typed;
use crate::diagnostic::Code;
use crate::eval::{Kind, OwnKind, Type, Value};
use crate::limits;
use crate::source::Span;
use crate::syntax::tree;
use crate::syntax::tree::Name;
use crate::wording::{quoted, same_name};

pub fn declare_vocabulary(checker: &mut Checker) {
    let draft = checker.draft;
    declare_players(checker);
    declare_deck(checker);
    declare_figures(checker);
    if are_few(checker, draft.teams.iter().map(|team| team.span), "teams") {
        checker.vocabulary.teams =
            declare_names(checker, draft.teams.iter().map(|team| &team.value.name), Kind::Team);
    }
    if are_few(checker, draft.kinds.iter().map(|kind| kind.span), "kinds") {
        draft.kinds.iter().for_each(|kind| declare_kind(checker, kind.value));
    }
    declare_calls(checker);
}

/// A member with the name of a player, a team, a colour or an earlier member is that value too.
fn declare_kind<'a>(
    checker: &mut Checker<'a, '_>,
    tree::OwnKind { name, members }: &'a tree::OwnKind,
) {
    if checker.kind_named(&name.value).is_some()
        || ["call", "team", "set"].contains(&name.value.as_str())
    {
        checker.mistakes.declare(
            name.span,
            format!("{} is a type already", quoted(&name.value)),
            "choose another name",
        );
    }
    if !is_within(checker, members.len(), limits::SET_SIZE, "values in one kind", name.span) {
        return;
    }
    let kind = Kind::Own(checker.vocabulary.kinds.len() as u8);
    let names: Vec<_> = members.iter().map(|(name, _)| name).collect();
    let codes: Vec<_> = members.iter().map(|(name, code)| code.as_ref().unwrap_or(name)).collect();
    _ = are_distinct(checker, &names, "the name")
        && codes.iter().all(|code| is_one_word(checker, code))
        && are_distinct(checker, &codes, "the code");
    for (index, name) in (0..).zip(&names) {
        match checker.known.constants.get(name.value.as_str()) {
            Some((known, declared)) if known.ty.kind().is_some_and(Kind::is_named) => {
                checker.index.note(name.span, Meaning::Declared(*declared), Some(known.ty));
            }
            _ => declare_constant(checker, name, index, kind),
        }
    }
    let [members, codes] =
        [names, codes].map(|all| all.iter().map(|name| name.value.clone()).collect());
    checker.vocabulary.kinds.push(OwnKind { name: name.value.clone(), members, codes });
}

/// Whether some declarations are within their limit.
pub fn are_few(
    checker: &mut Checker,
    mut declared: impl Iterator<Item = Span>,
    things: &str,
) -> bool {
    let extra = declared.nth(limits::DECLARED);
    extra.is_none_or(|span| {
        is_within(checker, limits::DECLARED + 1 + declared.count(), limits::DECLARED, things, span)
    })
}

pub fn is_within(
    checker: &mut Checker,
    count: usize,
    limit: usize,
    things: &str,
    span: Span,
) -> bool {
    if count > limit {
        let message = format!("this game has {count} {things}, and the limit is {limit}");
        checker.refuse::<()>(Code::Limit, span, message, format!("use fewer {things}"));
    }
    count <= limit
}

/// Logs may write a name in any letter case, so that cannot be all that tells two apart.
pub fn are_distinct(checker: &mut Checker, names: &[&Name], what: &str) -> bool {
    let mut distinct = true;
    for (place, name) in names.iter().enumerate() {
        if let Some(first) =
            names[..place].iter().find(|first| same_name(&first.value, &name.value))
        {
            let what = format!("{what} {}", quoted(&name.value));
            checker.mistakes.repeated(
                &what,
                name.span,
                first.span,
                "make them differ in more than letter case",
            );
            distinct = false;
        }
    }
    distinct
}

pub fn declare_names<'a>(
    checker: &mut Checker<'a, '_>,
    names: impl Iterator<Item = &'a Name>,
    kind: Kind,
) -> Vec<String> {
    let names: Vec<_> = names.collect();
    are_distinct(checker, &names, "the name");
    for (index, name) in (0..).zip(&names) {
        declare_constant(checker, name, index, kind);
    }
    names.iter().map(|name| name.value.clone()).collect()
}

pub fn declare_constant<'a>(
    checker: &mut Checker<'a, '_>,
    name: &'a Name,
    value: Value,
    kind: Kind,
) {
    claim(checker, &name.value, name.span);
    checker
        .known
        .constants
        .insert(&name.value, (Typed::constant(value, Type::One(kind)), name.span));
}

/// Reports a name that is taken.
pub fn claim(checker: &mut Checker, name: &str, span: Span) {
    if let Some(&(_, first)) = checker.known.constants.get(name) {
        let what = format!("the name {}", quoted(name));
        checker.mistakes.repeated(&what, span, first, "rename one of them");
    } else if same_name(name, "none") {
        checker.mistakes.declare(
            span,
            format!("a log could not tell {} from `none`", quoted(name)),
            "choose another name",
        );
    }
}

/// Contest input and examples split their moves at spaces and commas.
pub fn is_one_word(checker: &mut Checker, code: &Name) -> bool {
    let sound =
        !code.value.is_empty() && !code.value.contains(|c: char| c.is_whitespace() || c == ',');
    if !sound {
        checker.mistakes.declare(
            code.span,
            "this must be one word",
            "write a letter or a few, with no space or comma",
        );
    }
    sound
}
