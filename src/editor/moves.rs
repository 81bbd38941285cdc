//! What a game was like at one of its moves, in Markdown.

use crate::eval::{Kind, Type};
use crate::replay::{Replay, Verdict, in_brief};
use crate::source::Span;
use crate::table::{FirstBreach, Lookahead, State, Within};
use crate::wording::printable;

/// The most remembered values that are listed.
const SHOWN: usize = 40;

pub fn hover(verdict: &Verdict, offset: usize) -> Option<(Span, String)> {
    verdict.deals().iter().find_map(|deal| hover_in(&deal.replay, offset))
}

fn hover_in(replay: &Replay, offset: usize) -> Option<(Span, String)> {
    let rules = &*replay.rules;
    let is_here = |&index: &usize| replay.site_of_move(index).span.holds(Span::new(offset, offset));
    let index = (0..replay.game.length()).find(is_here)?;
    let span = replay.site_of_move(index).span;
    let mut state = replay.start(&mut FirstBreach::default()).ok()?;
    while state.steps() < index && replay.advance(&mut state, &mut FirstBreach::default()).ok()? {}
    let Some(next) = replay.next(&state).filter(|_| !state.is_over()) else {
        return Some((span, "The game has ended before this move.".to_owned()));
    };

    let (vocabulary, text) = (&rules.vocabulary, next.text(&rules.vocabulary));
    let (number, call) = (state.moves() + 1, state.calls() + 1);
    let mut lines =
        vec![match state.turn(rules).map(|turn| (vocabulary.player(turn.player), turn.within)) {
            Some((player, Within::Phase(_))) => format!("call {call}: {player} calls {text}"),
            Some((player, Within::Round { number: round, .. })) if next.card().is_none() => {
                format!("call {call}, round {round}: {player} calls {text}")
            }
            Some((player, Within::Round { number: round, .. })) => {
                format!("move {number}, round {round}: {player} plays {text}")
            }
            None => format!("move {number}: {text}"),
        }];
    if let Some(deal) = replay.deal {
        lines[0].insert_str(0, &format!("deal {deal}, "));
    }
    lines.push(in_brief(&Lookahead::default().instead_of(next, &state, rules), vocabulary));
    let hand = rules.tricks().and_then(|_| state.hand(state.mover()));
    lines.extend(
        hand.map(|hand| format!("holds: {}", vocabulary.show(hand.value(), Type::Set(Kind::Card)))),
    );
    lines.extend(state.stack().picture());
    lines.extend(remembered(replay, &state).take(SHOWN));
    let safe = Vec::from_iter(lines.iter().map(|line| printable(line)));
    Some((span, format!("```text\n{}\n```", safe.join("\n"))))
}

/// Of a fact that is kept per something, only the values that have changed.
fn remembered(replay: &Replay, state: &State) -> impl Iterator<Item = String> {
    let (rules, machine) = (&*replay.rules, state.machine());
    rules.facts.iter().flat_map(move |fact| {
        fact.registers(&rules.vocabulary)
            .into_iter()
            .filter(|&own| fact.per.is_empty() || machine[own] != rules.registers[own.0 as usize])
            .map(|own| {
                format!(
                    "{} = {}",
                    fact.written(own, &rules.vocabulary),
                    rules.vocabulary.show(machine[own], fact.ty)
                )
            })
    })
}
