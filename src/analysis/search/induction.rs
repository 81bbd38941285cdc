//! A proof for games of every length: the start does not meet the goal, and no move comes to, from
//! any state at all. For two rule sets, those are the states that agree wherever they always do.

use super::question::Question;
use super::unrolled::{Pair, Unrolled};
use crate::circuit::{
    Allowance, Circuit, Domains, FALSE, Forbidden, Part, TRUE, UnknownMove, UnknownOpening,
};
use crate::eval::{Kind, Register};
use crate::model::RuleSet;

/// Failing proves nothing, as a state that meets the goal may be one that no game reaches.
pub fn proves(question: &Question, allowance: &Allowance, effort: u64) -> bool {
    let mut pairs = None;
    loop {
        let before = pairs.as_ref().map(Vec::len);
        pairs = attempt(question, &Circuit::new(allowance), pairs, effort);
        match &pairs {
            Some(kept)
                if Some(kept.len()) == before || kept.is_empty() && question.sides.len() == 1 =>
            {
                return true;
            }
            Some(_) => {}
            None => return false,
        }
    }
}

/// Takes it that some pairs are always the same, and gives those of which that has held.
fn attempt(
    question: &Question,
    circuit: &Circuit,
    pairs: Option<Vec<Pair>>,
    effort: u64,
) -> Option<Vec<Pair>> {
    let is_clear = |games: &Unrolled| {
        circuit.rules_out(circuit.or(games.is_met(), games.is_touched()), effort)
    };
    let sides: Vec<_> = question.sides.iter().map(|rules| &**rules).collect();
    let mut opened =
        Unrolled::new(circuit, question, UnknownOpening::new(circuit, &sides).ok()?.games);
    let mut pairs = pairs.unwrap_or_else(|| opened.pairs());
    if !(have_one_stack(&sides) && pairs.contains(&(COLUMNS, COLUMNS))) {
        pairs.retain(|pair| pair.0 != Part::Stack);
    }
    opened.share(&Vec::from_iter(pairs.iter().copied().filter(|pair| pair.0 == Part::Stack)));
    is_clear(&opened.after(None, Forbidden::default())).then_some(())?;
    let mut started = opened.going_on(None, true);
    started.merge(&mut pairs, effort);

    let mut before = anywhere(&started);
    before.share(&pairs);
    circuit.require(!before.is_met());
    let next = UnknownMove::new(circuit, &before.games, TRUE);
    is_clear(&before.after(Some(&next), Forbidden::default())).then_some(())?;
    if !pairs.is_empty() {
        before.going_on(Some(&next), true).merge(&mut pairs, effort);
    }
    (!circuit.is_spent()).then_some(pairs)
}

const COLUMNS: Part = Part::Register(Register::COLUMNS);

/// Any state from which the question goes on.
pub fn anywhere<'a>(started: &Unrolled<'a>) -> Unrolled<'a> {
    let (circuit, question) = (started.circuit, started.question);
    let mut games: Vec<_> =
        started.games.iter().map(|game| game.anywhere(&Domains::of(game))).collect();
    for game in games.iter_mut().filter(|_| question.ends_at_a_stop()) {
        circuit.require(!std::mem::replace(&mut game.stopped, FALSE));
    }
    circuit.require(circuit.any(games.iter().map(|game| !game.stopped)));
    Unrolled::new(circuit, question, games)
}

/// Whether one move leaves the same blocks in two wells of one width that had the same.
fn have_one_stack(sides: &[&RuleSet]) -> bool {
    let [a, b] = sides else { return false };
    let drawn = |rules: &RuleSet| {
        rules.well().map(|well| well.stack.as_ref().map(|(stack, _)| stack.clone()))
    };
    let theirs = |name| {
        b.vocabulary.find(Kind::Figure, name).map(|figure| &b.vocabulary.figures[figure].rotations)
    };
    drawn(a) == drawn(b)
        && a.vocabulary.figures.iter().all(|own| theirs(&own.name) == Some(&own.rotations))
}
