//! Makes gates, and asks about them.
//!
//! Constants are folded, and a gate that is asked for twice is made once. Each such shortcut gives
//! a wire that has the same value in every game as the gate would have.

use std::cell::{Cell, RefCell};
use std::ops::Not;

use hashbrown::HashMap;

use super::solver::{Reply, Solver};
use super::wire::{FALSE, Gate, TRUE, Wire};
use super::work::WorkLimit;
use crate::limits;

/// Up to this many wires are kept from being true together by a clause for each pair.
const PAIRWISE: usize = 64;

/// Once it is spent, its new wires mean nothing. That is safe, as it then answers no more questions.
pub struct Circuit {
    gates: RefCell<Vec<Gate>>,
    known: RefCell<HashMap<Gate, Wire>>,
    /// The gates with their inputs, and the wires of all clauses.
    size: Cell<usize>,
    solver: RefCell<Solver>,
    work: WorkLimit,
    /// Whether the ranges of some sum or product have left room for an overflow.
    pub may_overflow: Cell<bool>,
}

impl Circuit {
    pub fn new(work: &WorkLimit) -> Self {
        let circuit = Self {
            // The first gate stands for the constants.
            gates: vec![Gate::Input].into(),
            known: RefCell::default(),
            size: 0.into(),
            solver: Solver::new(work.clone()).into(),
            work: work.clone(),
            may_overflow: false.into(),
        };
        circuit.require_any(&[TRUE]);
        circuit
    }

    pub fn is_spent(&self) -> bool {
        self.work.is_spent() || self.size.get() > limits::CIRCUIT
    }

    /// Counts one step of building, and says whether there is room for it.
    pub(super) fn may_grow(&self, size: usize) -> bool {
        self.work.spend(1);
        self.size.set(self.size.get() + size);
        !self.is_spent()
    }

    /// Counts work that makes no gate.
    pub(super) fn spend(&self, work: usize) {
        self.work.spend(work as u64);
    }

    /// A wire that may be true or false.
    pub fn input(&self) -> Wire {
        self.add(Gate::Input)
    }

    fn add(&self, gate: Gate) -> Wire {
        if !self.may_grow(1 + gate.inputs().len()) {
            return FALSE;
        }
        let mut gates = self.gates.borrow_mut();
        gates.push(gate);
        Wire(2 * (gates.len() as u32 - 1))
    }

    fn shared(&self, gate: Gate) -> Wire {
        if self.is_spent() {
            return FALSE;
        }
        self.work.spend(1);
        *self.known.borrow_mut().entry(gate).or_insert_with_key(|gate| self.add(gate.clone()))
    }

    pub fn all(&self, wires: impl IntoIterator<Item = Wire>) -> Wire {
        let mut wires: Vec<_> = wires.into_iter().filter(|&wire| wire != TRUE).collect();
        // In this order `FALSE` comes first, and a wire stands beside its opposite.
        wires.sort_unstable();
        wires.dedup();
        match wires[..] {
            [] => TRUE,
            [only] => only,
            [FALSE, ..] => FALSE,
            _ if wires.array_windows().any(|&[a, b]| a == !b) => FALSE,
            _ => self.shared(Gate::All(wires.into())),
        }
    }

    pub fn any(&self, wires: impl IntoIterator<Item = Wire>) -> Wire {
        !self.all(wires.into_iter().map(Not::not))
    }

    pub fn and(&self, a: Wire, b: Wire) -> Wire {
        match (a, b) {
            (FALSE, _) | (_, FALSE) => FALSE,
            (TRUE, other) | (other, TRUE) => other,
            _ => self.all([a, b]),
        }
    }

    pub fn or(&self, a: Wire, b: Wire) -> Wire {
        !self.and(!a, !b)
    }

    /// Whether just one of the two is true.
    pub fn xor(&self, a: Wire, b: Wire) -> Wire {
        // One order for both ways of asking, so that they share the gate.
        let (a, b) = (a.min(b), a.max(b));
        self.choice(a, !b, b)
    }

    /// `yes` where the condition holds, and `no` elsewhere.
    pub fn choice(&self, condition: Wire, yes: Wire, no: Wire) -> Wire {
        match condition {
            TRUE => return yes,
            FALSE => return no,
            _ => {}
        }
        // Inside a branch, the condition's own value is known.
        let knowing = |known: Wire, wire: Wire| {
            if wire.gate() == known.gate() { Wire::from(wire == known) } else { wire }
        };
        match (knowing(condition, yes), knowing(!condition, no)) {
            (yes, no) if yes == no => yes,
            (TRUE, no) => self.or(condition, no),
            (FALSE, no) => self.and(!condition, no),
            (yes, TRUE) => self.or(!condition, yes),
            (yes, FALSE) => self.and(condition, yes),
            // One form for the four ways of asking, so that they share the gate.
            (yes, no) if condition.is_negated() => self.choice(!condition, no, yes),
            (yes, no) if yes.is_negated() => !self.choice(condition, !yes, !no),
            (yes, no) => self.shared(Gate::Choice([condition, yes, no])),
        }
    }

    /// Leaves out, for good, the games in which a wire is false. Whoever calls this must say why
    /// none of them is a real game that the question is about.
    pub fn require(&self, wire: Wire) {
        let gate = self.gates.borrow()[wire.gate()].clone();
        match gate {
            // "Not all of these" is one clause, and needs no variable of its own.
            Gate::All(wires) if wire.is_negated() => {
                self.require_any(&Vec::from_iter(wires.iter().map(|&wire| !wire)));
            }
            _ if wire != TRUE => self.require_any(&[wire]),
            _ => {}
        }
    }

    /// Requires that at least one of some wires is true.
    pub fn require_any(&self, wires: &[Wire]) {
        if self.may_grow(wires.len()) {
            self.solver.borrow_mut().add(wires, &self.gates.borrow());
        }
    }

    pub fn require_at_most_one(&self, wires: &[Wire]) {
        let mut in_earlier_block = FALSE;
        for block in wires.chunks(PAIRWISE) {
            for (place, &wire) in block.iter().enumerate() {
                for &other in block[..place].iter().chain([&in_earlier_block]) {
                    self.require_any(&[!wire, !other]);
                }
            }
            in_earlier_block = self.or(in_earlier_block, self.any(block.iter().copied()));
        }
    }

    /// Whether some game makes all of some wires true. It gives up after about `effort`.
    pub fn solve(&self, wires: &[Wire], effort: u64) -> Reply {
        if self.is_spent() {
            Reply::GaveUp
        } else if wires.contains(&FALSE) {
            Reply::Impossible
        } else {
            self.solver.borrow_mut().solve(wires, effort, &self.gates.borrow())
        }
    }

    /// Whether it is proved that no game keeps all that has been required.
    pub fn has_no_game_left(&self, effort: u64) -> bool {
        self.rules_out(TRUE, effort)
    }

    /// Whether it is proved that no game makes a wire true.
    pub fn rules_out(&self, wire: Wire, effort: u64) -> bool {
        matches!(self.solve(&[wire], effort), Reply::Impossible)
    }
}
