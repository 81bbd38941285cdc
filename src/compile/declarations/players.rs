//! The players, and how many of them take a seat.

use std::ops::RangeInclusive;

use super::kinds::{are_distinct, declare_names, is_within};
use crate::compile::checker::Checker;
use crate::diagnostic::{Code, Diagnostic};
use crate::eval::Kind;
use crate::limits;
use crate::model::PLAYERS;
use crate::syntax::tree::{Form, PlayerCounts, Players};
use crate::wording::{counted, listed, quoted};

pub fn declare_players(checker: &mut Checker) -> Option<()> {
    let entry = checker.draft.parts.players?;
    let Players { names, counts } = entry.value;
    is_within(checker, names.len(), limits::PLAYERS, "players", entry.span).then_some(())?;
    let count = counts.as_ref().and_then(|counts| check_count(checker, names.len(), counts));
    let (seated, left_out) = names.split_at(count.unwrap_or(names.len()));
    if !left_out.is_empty() {
        are_distinct(checker, &Vec::from_iter(names), "the name");
    }
    checker.vocabulary.players = declare_names(checker, seated.iter(), Kind::Player);
    checker.vocabulary.unseated = left_out.iter().map(|name| name.value.clone()).collect();
    Some(())
}

fn check_count(
    checker: &mut Checker,
    names: usize,
    PlayerCounts { range, usual }: &PlayerCounts,
) -> Option<usize> {
    let (fewest, most) = range.value;
    if fewest < 1 || fewest > most || most != names as i64 {
        let message = format!("this range does not fit {}", counted(names, "name"));
        let help =
            format!("name every player, and write the fewest and the most, as in `1..{names}`");
        return checker.refuse(Code::Declaration, range.span, message, help);
    }
    let mut counts = vec![(Some(usual.value), usual.span)];
    counts.extend(checker.draft.player_count.map(|written| match *written.form {
        Form::Number(count) => (Some(count), written.span),
        _ => (None, written.span),
    }));
    for &(count, span) in &counts {
        if count.is_none_or(|count| count < fewest || count > most) {
            let message = format!("`players` must be a number from {fewest} to {most}");
            let mistake = Diagnostic::new(Code::Declaration, message)
                .at(checker.site(span))
                .label(checker.site(range.span), "the range is declared here");
            return checker.report(mistake.with_help("write one in that range, in digits"));
        }
    }
    counts.last()?.0.map(|count| count as usize)
}

/// The numbers that `players` can be set to, unless a file has taken that name for something else.
pub fn player_counts(checker: &Checker) -> Option<RangeInclusive<usize>> {
    let (fewest, most) = checker.draft.parts.players?.value.counts.as_ref()?.range.value;
    checker.draft.definitions.get(PLAYERS).is_none().then_some(fewest as usize..=most as usize)
}

/// For a mistake that may come from a name that has been used, and that this count leaves out.
pub fn note_on_the_unseated(checker: &Checker) -> Option<String> {
    let names = checker.vocabulary.unseated.iter();
    let used =
        Vec::from_iter(names.filter(|name| checker.known.unseated_used.contains(name)).map(quoted));
    let (players, verb) = (
        counted(checker.vocabulary.players.len(), "player"),
        if used.len() == 1 { "is" } else { "are" },
    );
    (!used.is_empty()).then(|| format!("with {players}, {} {verb} `none`", listed(used, "and")))
}
