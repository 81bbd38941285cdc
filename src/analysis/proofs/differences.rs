//! Where two sides differ, in all games at once: what `analysis/watcher.rs` tells of one game.

use super::question::Question;
use crate::circuit::{Circuit, FALSE, PossibleHit, TRUE, UnknownState, Wire, Word};
use crate::eval::{Field, Kind, NONE, Value};
use crate::model::{Consequence, RuleSet};
use crate::syntax::tree::Arithmetic;

/// Whether the latest steps of two sides differ in something that counts.
pub fn in_step(circuit: &Circuit, question: &Question, a: &UnknownState, b: &UnknownState) -> Wire {
    let aspects = question.aspects();
    let mut differences = Vec::new();
    if aspects.violations {
        differences.push(in_violations(circuit, question, a, b));
    }
    if aspects.winners {
        const NO_ROUND_ENDS: Value = -1;
        let [own, other] = [a, b].map(|side| {
            let (is_over, winner) = &side.step.round_end;
            let winner = by_name(circuit, question, winner, Kind::Player, side.rules);
            circuit.choose(*is_over, &winner, &NO_ROUND_ENDS.into())
        });
        differences.push(!circuit.equal(&own, &other));
    }
    if aspects.scores {
        // The totals of cleared lines can only differ once those of some step have.
        differences.push(!circuit.equal(&a.step.cleared, &b.step.cleared));
    }
    circuit.any(differences)
}

/// `scores` has those of each side, in the order of its own players.
pub fn in_scores(circuit: &Circuit, question: &Question, scores: &[Vec<Word>]) -> Wire {
    if scores[0].len() != scores[1].len() {
        return TRUE;
    }
    let pairs = scores[0].iter().zip(in_common_order(question, 1, &scores[1]));
    circuit.any(pairs.map(|(own, other)| !circuit.equal(own, other)))
}

/// Whether someone wins on one side only: by `won by`, by the score, or else by the rounds won.
pub fn in_who_wins(
    circuit: &Circuit,
    question: &Question,
    ends: &[UnknownState],
    scores: &[Vec<Word>],
    rounds_won: &[Word],
) -> Wire {
    let [own, other] = [0, 1].map(|side| {
        let rules = &question.sides[side];
        if let Some(named) = &ends[side].step.won_by {
            let is_named = circuit.elements(named);
            let by_seat = &is_named[..rules.seat_count()];
            return Vec::from_iter(in_common_order(question, side, by_seat).into_iter().copied());
        }
        let with_total = |(seat, score): (usize, &Word)| match rules.as_match() {
            Some(as_match) => {
                let total = ends[side].read(as_match.totals.plus(seat));
                circuit.arithmetic(Arithmetic::Add, &total, score).0
            }
            None => score.clone(),
        };
        let totals = Vec::from_iter(scores[side].iter().enumerate().map(with_total));
        let results = match rules.score {
            Some(_) => in_common_order(question, side, &totals),
            None => rounds_won.iter().collect(),
        };
        let beats =
            |a, b| if rules.lowest_score_wins { circuit.less(a, b) } else { circuit.less(b, a) };
        let wins = |own| !circuit.any(results.iter().map(|rival| beats(rival, own)));
        Vec::from_iter(results.iter().copied().map(wins))
    });
    circuit.any(own.into_iter().zip(other).map(|(own, other)| circuit.xor(own, other)))
}

/// What one side has for each player, in the order of the first side's players.
fn in_common_order<'w, T>(question: &Question, side: usize, by_seat: &'w [T]) -> Vec<&'w T> {
    let [first, own] = [0, side].map(|side| &question.sides[side].vocabulary);
    // A well has one score, and no player.
    let place = |seat: usize| own.find(Kind::Player, first.players.get(seat)?);
    (0..by_seat.len()).map(|seat| &by_seat[place(seat).unwrap_or(0)]).collect()
}

/// A violation that a step may have, in terms that both sides share.
struct SharedHit<'r> {
    rule: (&'r str, Consequence),
    player: Word,
    element: Word,
    applies: Wire,
}

/// Whether one of two steps has some violation more often than the other, as `diff` counts them.
pub fn in_violations(
    circuit: &Circuit,
    question: &Question,
    a: &UnknownState,
    b: &UnknownState,
) -> Wire {
    let [own, other] = [(a, b), (b, a)].map(|(side, other)| {
        let shared = |hit| shared_hit(circuit, question, hit, side.rules, other.rules);
        Vec::from_iter(side.step.hits.iter().map(shared))
    });
    let mut uneven = Vec::new();
    for hit in own.iter().chain(&other).take_while(|_| !circuit.is_spent()) {
        let is_as_often = circuit.equal(&times(circuit, hit, &own), &times(circuit, hit, &other));
        uneven.push(circuit.and(hit.applies, !is_as_often));
    }
    circuit.any(uneven)
}

fn shared_hit<'r>(
    circuit: &Circuit,
    question: &Question,
    hit: &PossibleHit,
    rules: &'r RuleSet,
    others: &RuleSet,
) -> SharedHit<'r> {
    let rule = &rules.rules[hit.rule];
    let namesake = others.rules.iter().find(|other| other.name == rule.name);
    // The element of a `for each` counts only if the rule goes through such elements on both sides.
    let element = match rule.repeats_for() {
        Some(kind) if namesake.is_some_and(|other| other.repeats_for() == Some(kind)) => {
            by_name(circuit, question, &hit.element, kind, rules)
        }
        _ => 0.into(),
    };
    let player = by_name(circuit, question, &hit.player, Kind::Player, rules);
    SharedHit { rule: (&rule.name, rule.consequence), player, element, applies: hit.applies }
}

/// How often a step has a violation.
fn times(circuit: &Circuit, wanted: &SharedHit, step: &[SharedHit]) -> Word {
    let is_it = |hit: &SharedHit| {
        let has_its_player = circuit.equal(&hit.player, &wanted.player);
        circuit.all([hit.applies, has_its_player, circuit.equal(&hit.element, &wanted.element)])
    };
    let alike = step.iter().filter(|hit| hit.rule == wanted.rule).map(is_it);
    circuit.count(&Vec::from_iter(alike.filter(|&wire| wire != FALSE)))
}

/// A value as a number for its name, since a variant may put its players or cards in another order.
fn by_name(
    circuit: &Circuit,
    question: &Question,
    word: &Word,
    kind: Kind,
    rules: &RuleSet,
) -> Word {
    let kind = kind.named_as();
    let index = match kind {
        Kind::Number => return word.clone(),
        Kind::Card => circuit.field(word, Field::INDEX),
        _ => word.clone(),
    };
    let sides = question.sides.iter().map(|side| &side.vocabulary);
    let all: Vec<_> =
        sides.filter(|side| side.has_kind(kind)).flat_map(|side| side.names(kind)).collect();
    let own = rules.vocabulary.names(kind);
    circuit.map(&index, |index| {
        let name = usize::try_from(index).ok().and_then(|index| own.get(index));
        all.iter().position(|known| Some(known) == name).map_or(NONE, |place| place as Value)
    })
}
