//! What a search of a well must try. Positions and rotations are endlessly many, and so are the
//! counts of moves, but rules tell few of them apart. The circuit says which.

use super::induction::anywhere;
use super::question::Question;
use super::unrolled::Unrolled;
use crate::circuit::{
    Allowance, Circuit, Forbidden, Game, Part, TRUE, UnknownMove, UnknownOpening, Wire,
};
use crate::eval::{Register, Value};
use crate::limits;
use crate::log::Transcript;

/// Past this many ways of placing a figure, the rules are taken to tell endlessly many apart.
const PLACEMENTS: usize = 40;
const EFFORT: u64 = 30_000_000;
/// Small numbers are tried first, as they make plainer games.
const SIZES: [Value; 5] = [1, 4, 70, 1 << 20, Value::MAX];

#[derive(Clone, Copy)]
pub struct Placement {
    /// Nothing stands for each column of the well.
    pub position: Option<Value>,
    pub rotation: Value,
}

pub struct Repertoire {
    /// Logs with no move, one for each way of choosing the givens, each with the side that wrote it.
    pub openings: Vec<(Transcript, usize)>,
    pub has_every_opening: bool,
    pub placements: Vec<Placement>,
    /// Whether every other move does what one of those does.
    pub has_every_move: bool,
    /// Whether two games that differ only in their length may go on differently.
    pub counts_moves: bool,
    /// Whether some number may grow too large within the length of a log.
    pub may_overflow: bool,
}

impl Repertoire {
    /// Gives the name of a given that the two sides declare in ways that do not match.
    /// `scale` multiplies the work that may go into it.
    pub fn of(question: &Question, allowance: &Allowance, scale: u64) -> Result<Self, String> {
        let (circuit, sides) =
            (&Circuit::new(allowance), Vec::from_iter(question.sides.iter().map(|rules| &**rules)));
        let opening = UnknownOpening::new(circuit, &sides)?;
        let mut before = anywhere(
            &Unrolled::new(circuit, question, opening.games.clone())
                .after(None, Forbidden::default()),
        );
        circuit.may_overflow.set(false);
        before.share(&[(MOVE, MOVE)]);
        let next = UnknownMove::new(circuit, &before.games, TRUE);
        let after = before.after(Some(&next), Forbidden::default());

        let (mut later, count) = (before.clone(), circuit.number(0, limits::LOG_ENTRIES as Value));
        later.games.iter_mut().for_each(|game| game.write(Register::MOVE, count.clone()));
        let later = later.after(Some(&next), Forbidden::default());
        let depends =
            circuit.or(!go_on_alike(&after, &later), circuit.xor(after.is_met(), later.is_met()));
        let counts_moves = !circuit.rules_out(depends, EFFORT);

        let (placements, has_every_move) = placements(&before, &next, &after, scale * EFFORT);
        let (openings, has_every_opening) = openings(question, allowance)?;
        Ok(Self {
            openings,
            has_every_opening,
            placements,
            has_every_move,
            counts_moves,
            may_overflow: circuit.may_overflow.get(),
        })
    }
}

const MOVE: Part = Part::Register(Register::MOVE);

fn placements(
    before: &Unrolled,
    next: &UnknownMove,
    after: &Unrolled,
    effort: u64,
) -> (Vec<Placement>, bool) {
    let circuit = before.circuit;
    let is_column = circuit.any(
        before.games.iter().map(|game| circuit.has(&game.read(Register::COLUMNS), &next.position)),
    );
    let stands_for_it = |Placement { position, rotation }: Placement| {
        let mut twin = next.clone();
        (twin.position, twin.rotation) =
            (position.map_or(twin.position, Into::into), rotation.into());
        let other = before.after(Some(&twin), Forbidden::default());
        // The two share what is unknown about the landed figure, which only one and the same can.
        let lands = circuit.any(after.games.iter().chain(&other.games).map(|game| game.step.lands));
        let has_its_shape = circuit.is(&circuit.quarter_turns(&next.rotation), rotation & 3);
        let falls_alike = circuit.and(has_its_shape, circuit.equal(&twin.position, &next.position));
        circuit.all([
            circuit.or(position.is_some().into(), is_column),
            circuit.or(!lands, falls_alike),
            go_on_alike(after, &other),
        ])
    };
    let mut placements: Vec<_> =
        (0..4).map(|rotation| Placement { position: None, rotation }).collect();
    let mut wanted: Vec<_> =
        placements.iter().map(|&placement| !stands_for_it(placement)).collect();
    // These stand for themselves, which the solver would find hard to see.
    wanted.push(!circuit.and(is_column, circuit.between(&next.rotation, &0.into(), &3.into())));
    for size in SIZES {
        let is_small = |number, extra| {
            circuit.between(number, &(-size).into(), &size.saturating_add(extra).into())
        };
        let is_small = circuit
            .and(circuit.or(is_column, is_small(&next.position, 0)), is_small(&next.rotation, 3));
        loop {
            let model = match circuit.solve(&[&wanted[..], &[is_small]].concat(), effort) {
                Some(None) => break,
                Some(Some(model)) if placements.len() < PLACEMENTS => model,
                _ => return (placements, false),
            };
            let position = (!model.holds(is_column)).then(|| next.position.value(&model));
            placements.push(Placement { position, rotation: next.rotation.value(&model) });
            wanted.extend(placements.last().map(|&new| !stands_for_it(new)));
        }
    }
    (placements, true)
}

/// Whether two steps broke the same rules, and left the same facts and the same stack.
fn go_on_alike(one: &Unrolled, other: &Unrolled) -> Wire {
    let circuit = one.circuit;
    let alike = |(a, b): (&Game, &Game)| {
        let facts = a.rules.changing_facts().flat_map(|fact| fact.cells(&a.rules.vocabulary));
        let same = |part| circuit.equal(&a.get(part), &b.get(part));
        // Bit by bit, the solver would be slow to see that facts that nothing changed are the same.
        let is_idle = circuit.and(!a.step.remembers, !b.step.remembers);
        let memory = circuit
            .or(is_idle, circuit.all(facts.map(|(_, register)| same(Part::Register(register)))));
        let rest = circuit.all([
            same(Part::Stopped),
            same(Part::Ended),
            same(Part::Stack),
            memory,
            !one.hits_differ(a, b),
        ]);
        circuit.choice(a.is_error(), b.is_error(), circuit.and(!b.is_error(), rest))
    };
    circuit.all(one.games.iter().zip(&other.games).map(alike))
}

fn openings(
    question: &Question,
    allowance: &Allowance,
) -> Result<(Vec<(Transcript, usize)>, bool), String> {
    let (circuit, sides) =
        (&Circuit::new(allowance), Vec::from_iter(question.sides.iter().map(|rules| &**rules)));
    let (opening, mut all) = (UnknownOpening::new(circuit, &sides)?, Vec::new());
    circuit.require(circuit.any(opening.games.iter().map(|game| !game.unreadable)));
    let mut wanted = opening.niceties(circuit);
    while all.len() < limits::OPENINGS {
        match circuit.solve(&wanted, EFFORT) {
            Some(Some(model)) => {
                let written = |side: usize| {
                    Some((Transcript::opened(sides[side], &opening.in_game(&model, side)?), side))
                };
                all.extend((0..sides.len()).find_map(written));
                circuit.require(opening.differs_from(circuit, &model));
            }
            Some(None) if wanted.is_empty() => return Ok((all, true)),
            Some(None) => _ = wanted.remove(if wanted.len() > 2 { 0 } else { wanted.len() - 1 }),
            None => break,
        }
    }
    Ok((all, false))
}
