//! What a search of a well must try. Positions, rotations and counts of moves are endlessly many,
//! but rules tell few of them apart. The circuit says which, for any state at all.

use std::sync::Arc;

use super::stacks;
use crate::analysis::proofs::differences;
use crate::analysis::proofs::question::{Goal, Question};
use crate::analysis::proofs::unknown_game::{NextStep, UnknownGame};
use crate::circuit::{
    Circuit, Mismatch, Reply, StatePart, TRUE, UnknownMove, UnknownState, Wire, WorkLimit,
};
use crate::eval::{LARGEST, Register, Value};
use crate::limits;
use crate::model::RuleSet;
use crate::table::Transcript;

const EFFORT: u64 = 30_000_000;
/// Small numbers are tried first, as they make plainer games. The last size takes in all.
const SIZES: [Value; 5] = [1, 4, 70, 1 << 20, LARGEST];

/// A way to drop any figure.
#[derive(Clone, Copy)]
pub struct Placement {
    /// Nothing stands for each column of the well.
    pub position: Option<Value>,
    pub rotation: Value,
}

/// Whether two games that differ only in how many moves they have had can come out differently.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MoveCount {
    Irrelevant,
    /// They cannot while both sides have made every move, as when both score `moves`.
    IrrelevantInStep,
    Matters,
}

pub struct Plan {
    /// Logs with no move, one for each way of choosing the givens, each with the side that wrote it.
    pub openings: Vec<(Transcript, usize)>,
    pub has_every_opening: bool,
    /// Whether the circuit has ruled out the games of no moves, for want of every opening.
    pub has_no_such_start: bool,
    pub placements: Vec<Placement>,
    /// Whether every other move does what one of those does. Without this, only the openings are
    /// ruled out. The two fields below count only with it, as it is false once the circuit is spent.
    pub has_every_move: bool,
    pub move_count: MoveCount,
    /// Whether some number may grow too large within the length of a log.
    pub may_overflow: bool,
}

impl Plan {
    pub fn of(question: &Question, work: &WorkLimit, scale: u64) -> Result<Self, Mismatch> {
        let circuit = &Circuit::new(work);
        let (_, opened) = UnknownGame::open(circuit, question)?;
        let started = opened.after(NextStep::Start);
        let has_no_such_start =
            question.has_drawn_stacks() && circuit.rules_out(started.is_met(), EFFORT);
        let any_move = AnyMove::new(&started);
        // What the circuit shows of counts holds for drops, and nothing is assumed of holds.
        let has_a_hold = question.has_a_hold();
        let move_count = if has_a_hold { MoveCount::Matters } else { any_move.move_count() };
        let may_overflow = has_a_hold || circuit.may_overflow.get();
        let (placements, mut has_every_move) = any_move.placements(TRUE, scale * EFFORT);
        // A hold that only one side can read is left to the random games.
        has_every_move &= question.sides.iter().all(|rules| rules.hold().is_some() == has_a_hold);
        let (mut openings, mut has_every_opening) = openings(question, work)?;
        if question.has_drawn_stacks() {
            openings.extend(stacks::with_some_stacks(question, &openings));
            has_every_opening = false;
        }
        Ok(Self {
            openings,
            has_every_opening,
            has_no_such_start,
            placements,
            has_every_move,
            move_count,
            may_overflow,
        })
    }
}

/// The rotations outside 0 to 3 that stand for all others in legal moves, unless that is not proved.
pub fn unusual_rotations(rules: Arc<RuleSet>) -> Option<Vec<Value>> {
    let question = Question::about(rules, Goal::Stuck);
    let circuit = &Circuit::new(&WorkLimit::new(EFFORT));
    let (_, opened) = UnknownGame::open(circuit, &question).ok()?;
    let any_move = AnyMove::new(&opened.after(NextStep::Start));
    let is_legal = circuit.all([
        any_move.before.sides[0].is_playing(),
        any_move.is_in_a_column,
        !any_move.after.sides[0].broke(|_| true),
    ]);
    let (placements, has_every_move) = any_move.placements(is_legal, EFFORT);
    let rotations = placements.iter().map(|placement| placement.rotation);
    has_every_move.then(|| rotations.filter(|rotation| !(0..4).contains(rotation)).collect())
}

/// Any move from any state that the search can be in.
struct AnyMove<'a> {
    circuit: &'a Circuit,
    before: UnknownGame<'a>,
    next: UnknownMove,
    after: UnknownGame<'a>,
    is_met: Wire,
    /// Whether the move's position is a column that the search knows of.
    is_in_a_column: Wire,
}

impl<'a> AnyMove<'a> {
    fn new(started: &UnknownGame<'a>) -> Self {
        let circuit = started.circuit;
        let mut before = started.anywhere();
        // The search goes on past a mark, or a fault on one side, that the end of a log has hidden.
        before.is_marked = circuit.input();
        if before.sides.len() > 1 {
            for side in &mut before.sides {
                side.fault = circuit.input();
            }
        }
        // The start is never made from a merged state, so what it may do does not count.
        circuit.may_overflow.set(false);
        let next = UnknownMove::new(circuit, &before.sides, TRUE);
        let after = before.after(NextStep::Move(&next));
        let has_the_column = |side: &UnknownState| {
            circuit
                .and(!side.is_error(), circuit.has(&side.read(Register::COLUMNS), &next.position))
        };
        let is_in_a_column = circuit.any(started.sides.iter().map(has_the_column));
        Self { circuit, is_met: after.is_met(), is_in_a_column, before, next, after }
    }

    /// Makes the same move from the same state with other counts, and asks whether anything changes.
    fn move_count(&self) -> MoveCount {
        let circuit = self.circuit;
        // The circuit cannot tell whether a well is stuck, and so not what that depends on.
        if self.before.question.goal == Goal::Stuck {
            return MoveCount::Matters;
        }
        let mut other = self.before.fork();
        for side in &mut other.sides {
            side.write(Register::MOVE, circuit.number(0, limits::LOG_ENTRIES as Value));
        }
        let other_after = other.after(NextStep::Move(&self.next));
        let changes = circuit.or(
            !go_on_alike(&self.after, &other_after),
            circuit.xor(self.is_met, other_after.is_met()),
        );
        if circuit.rules_out(changes, EFFORT) {
            return MoveCount::Irrelevant;
        }
        let changes_in_step = circuit.all([changes, is_in_step(&self.before), is_in_step(&other)]);
        if other.sides.len() > 1 && circuit.rules_out(changes_in_step, EFFORT) {
            MoveCount::IrrelevantInStep
        } else {
            MoveCount::Matters
        }
    }

    /// Starts with each column in four rotations, and adds any `wanted` move that none so far stands
    /// for. Also says whether it is proved that no such move is left.
    fn placements(&self, wanted: Wire, effort: u64) -> (Vec<Placement>, bool) {
        let (circuit, next) = (self.circuit, &self.next);
        let mut placements: Vec<_> =
            (0..4).map(|rotation| Placement { position: None, rotation }).collect();
        let mut is_new: Vec<_> =
            placements.iter().map(|&known| !self.stands_for_it(known)).collect();
        // Those four stand for themselves, which the solver would find hard to see.
        let has_usual_rotation = circuit.between(&next.rotation, &0.into(), &3.into());
        is_new.push(!circuit.and(self.is_in_a_column, has_usual_rotation));
        is_new.push(wanted);
        for size in SIZES {
            let is_small = self.is_no_larger_than(size);
            loop {
                let scenario = match circuit.solve(&[&is_new[..], &[is_small]].concat(), effort) {
                    Reply::Impossible => break,
                    Reply::Possible(scenario) if placements.len() < limits::PLACEMENTS => scenario,
                    Reply::Possible(_) | Reply::GaveUp => return (placements, false),
                };
                let mut new =
                    Placement { position: None, rotation: next.rotation.value(&scenario) };
                if !scenario.holds(self.is_in_a_column) {
                    new.position = Some(next.position.value(&scenario));
                }
                placements.push(new);
                is_new.push(!self.stands_for_it(new));
            }
        }
        (placements, true)
    }

    fn is_no_larger_than(&self, size: Value) -> Wire {
        let (circuit, next) = (self.circuit, &self.next);
        let least = (-size).into();
        let has_small_position = circuit.between(&next.position, &least, &size.into());
        let has_small_rotation =
            circuit.between(&next.rotation, &least, &size.saturating_add(3).into());
        circuit.and(circuit.or(self.is_in_a_column, has_small_position), has_small_rotation)
    }

    /// Whether the same figure, placed so, does just what the move does.
    fn stands_for_it(&self, placement: Placement) -> Wire {
        let (circuit, next) = (self.circuit, &self.next);
        let mut twin = next.clone();
        twin.rotation = placement.rotation.into();
        let mut is_tried = self.is_in_a_column;
        if let Some(position) = placement.position {
            twin.position = position.into();
            is_tried = TRUE;
        }
        let twin_after = self.before.after(NextStep::Move(&twin));
        // The two share all that is unknown about the landed figure. That is true to the real table
        // only if it lands in neither, or is the same shape in the same place.
        let sides = self.after.sides.iter().chain(&twin_after.sides);
        let lands = circuit.any(sides.map(|side| side.step.lands));
        let has_its_shape =
            circuit.is(&circuit.quarter_turns(&next.rotation), placement.rotation & 3);
        let falls_alike = circuit.and(has_its_shape, circuit.equal(&twin.position, &next.position));
        circuit.all([
            is_tried,
            circuit.or(!lands, falls_alike),
            go_on_alike(&self.after, &twin_after),
        ])
    }
}

/// Whether every side has made every move, and can make the next.
fn is_in_step(game: &UnknownGame) -> Wire {
    let circuit = game.circuit;
    let count = game.sides[0].read(Register::MOVE);
    circuit.all(game.sides.iter().map(|side| {
        let has_the_count = circuit.equal(&side.read(Register::MOVE), &count);
        circuit.all([has_the_count, side.is_playing(), !side.is_error()])
    }))
}

/// Whether two steps from the same facts and blocks broke the same rules, and left the same behind.
fn go_on_alike(one: &UnknownGame, other: &UnknownGame) -> Wire {
    let circuit = one.circuit;
    let alike = |(a, b): (&UnknownState, &UnknownState)| {
        let is_same = |part| circuit.equal(&a.get(part), &b.get(part));
        let facts = a.rules.changing_facts().take_while(|_| !circuit.is_spent());
        let registers = facts.flat_map(|fact| fact.registers(&a.rules.vocabulary));
        let has_same_facts = circuit.all(registers.map(StatePart::Register).map(is_same));
        // Bit by bit, the solver would be slow to see that facts that nothing changed are the same.
        let changes_nothing = circuit.and(!a.step.remembers, !b.step.remembers);
        let is_same_otherwise = circuit.all([
            !b.is_error(),
            is_same(StatePart::Stopped),
            is_same(StatePart::Ended),
            is_same(StatePart::Stack),
            circuit.or(changes_nothing, has_same_facts),
            !differences::in_violations(circuit, one.question, a, b),
        ]);
        // Nothing is left of a side that has failed.
        circuit.choice(a.is_error(), b.is_error(), is_same_otherwise)
    };
    circuit.all(one.sides.iter().zip(&other.sides).map(alike))
}

/// Those that draw no stack, the plainest first. Also says whether they are all that there are.
fn openings(
    question: &Question,
    work: &WorkLimit,
) -> Result<(Vec<(Transcript, usize)>, bool), Mismatch> {
    let circuit = &Circuit::new(work);
    let (opening, _) = UnknownGame::open(circuit, question)?;
    // A log that no side can read is no game.
    circuit.require(circuit.any(opening.sides.iter().map(|side| !side.unreadable)));
    circuit.require(!opening.has_stack);
    let mut preferences = opening.preferences();
    let mut all = Vec::new();
    while all.len() < limits::OPENINGS {
        match circuit.solve(&preferences, EFFORT) {
            Reply::Possible(scenario) => {
                all.extend(question.writers().into_iter().find_map(|side| {
                    let written = opening.in_scenario(&scenario, side)?;
                    Some((Transcript::new(written), side))
                }));
                // That one is in the list now.
                circuit.require(opening.differs_from(&scenario));
            }
            Reply::Impossible if preferences.is_empty() => return Ok((all, true)),
            // The last two keep numbers small, and so are given up last, the narrower one first.
            Reply::Impossible if preferences.len() > 2 => _ = preferences.remove(0),
            Reply::Impossible => _ = preferences.pop(),
            Reply::GaveUp => break,
        }
    }
    Ok((all, false))
}
