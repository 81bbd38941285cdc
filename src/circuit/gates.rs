//! Makes gates. Constants are folded, and a gate that is asked for twice is made once.

use std::cell::{Cell, RefCell};
use std::ops::Not;

use hashbrown::HashMap;

use super::Allowance;
use super::solver::{Model, Solver};
use super::wire::{FALSE, Gate, TRUE, Wire};
use crate::limits;

/// Up to this many wires are kept from being true together by a clause for each pair.
const PAIRWISE: usize = 64;

/// Once it is spent, its wires mean nothing, and it answers no more questions.
pub struct Circuit {
    gates: RefCell<Vec<Gate>>,
    known: RefCell<HashMap<Gate, Wire>>,
    /// The inputs of all gates, and the literals of all clauses.
    size: Cell<usize>,
    solver: RefCell<Solver>,
    allowance: Allowance,
    /// Whether the ranges of some sum or product have left room for an overflow.
    pub may_overflow: Cell<bool>,
}

impl Circuit {
    pub fn new(allowance: &Allowance) -> Self {
        let circuit = Self {
            gates: vec![Gate::Input].into(),
            known: RefCell::default(),
            size: 0.into(),
            solver: Solver::new(allowance.clone()).into(),
            allowance: allowance.clone(),
            may_overflow: false.into(),
        };
        circuit.clause(&[TRUE]);
        circuit
    }

    pub fn is_spent(&self) -> bool {
        self.allowance.is_spent() || self.size.get() > limits::CIRCUIT
    }

    /// Counts one step of building, and says whether there is room for it.
    pub(super) fn may_grow(&self, size: usize) -> bool {
        self.allowance.spend(1);
        self.size.set(self.size.get() + size);
        !self.is_spent()
    }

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
        self.allowance.spend(1);
        *self.known.borrow_mut().entry(gate).or_insert_with_key(|gate| self.add(gate.clone()))
    }

    pub fn all(&self, wires: impl IntoIterator<Item = Wire>) -> Wire {
        let mut wires: Vec<_> = wires.into_iter().filter(|&wire| wire != TRUE).collect();
        wires.sort_unstable();
        wires.dedup();
        match wires[..] {
            [] => TRUE,
            [only] => only,
            [FALSE, ..] => FALSE,
            _ if wires.array_windows().any(|&[a, b]| a == !b) || self.is_spent() => FALSE,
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

    pub fn xor(&self, a: Wire, b: Wire) -> Wire {
        self.choice(a.min(b), !a.max(b), a.max(b))
    }

    pub fn choice(&self, condition: Wire, yes: Wire, no: Wire) -> Wire {
        let given = |wire: Wire, truth: bool| match wire {
            _ if wire.gate() == condition.gate() && wire.gate() != 0 => {
                Wire::from((wire == condition) == truth)
            }
            _ => wire,
        };
        match (condition, given(yes, true), given(no, false)) {
            (TRUE, chosen, _) | (FALSE, _, chosen) => chosen,
            (_, yes, no) if yes == no => yes,
            (_, TRUE, no) => self.or(condition, no),
            (_, FALSE, no) => self.and(!condition, no),
            (_, yes, TRUE) => self.or(!condition, yes),
            (_, yes, FALSE) => self.and(condition, yes),
            _ if self.is_spent() => FALSE,
            (_, yes, no) if condition.is_negated() => self.choice(!condition, no, yes),
            (_, yes, no) if yes.is_negated() => !self.choice(condition, !yes, !no),
            (_, yes, no) => self.shared(Gate::Choice([condition, yes, no])),
        }
    }

    /// Keeps only the games in which a wire is true.
    pub fn require(&self, wire: Wire) {
        let gate = self.gates.borrow()[wire.gate()].clone();
        match gate {
            Gate::All(wires) if wire.is_negated() => {
                self.clause(&Vec::from_iter(wires.iter().map(|&wire| !wire)));
            }
            _ if wire != TRUE => self.clause(&[wire]),
            _ => {}
        }
    }

    pub fn clause(&self, wires: &[Wire]) {
        if self.may_grow(wires.len()) {
            self.solver.borrow_mut().add(wires, &self.gates.borrow());
        }
    }

    pub fn at_most_one(&self, wires: &[Wire]) {
        let mut earlier = FALSE;
        for block in wires.chunks(PAIRWISE) {
            for (place, &wire) in block.iter().enumerate() {
                block[..place]
                    .iter()
                    .chain([&earlier])
                    .for_each(|&other| self.clause(&[!wire, !other]));
            }
            earlier = self.or(earlier, self.any(block.iter().copied()));
        }
    }

    /// A game in which some wires are true, or `Some(None)` if there is none.
    /// Nothing, if that is not settled within about `effort`.
    pub fn solve(&self, wires: &[Wire], effort: u64) -> Option<Option<Model>> {
        (!self.is_spent()).then_some(())?;
        if wires.contains(&FALSE) {
            return Some(None);
        }
        self.solver.borrow_mut().solve(wires, effort, &self.gates.borrow())
    }

    pub fn rules_out(&self, wire: Wire, effort: u64) -> bool {
        matches!(self.solve(&[wire], effort), Some(None))
    }
}
