//! Hands gates to the SAT solver, as far as a question depends on them. The only user of batsat.

use batsat::{Callbacks, ClauseKind, Lit, SolverInterface, SolverOpts, Var, lbool};

use super::Allowance;
use super::wire::{Gate, Wire};

/// The solver counts its work only between turns. The first lasts this many conflicts.
const FIRST_TURN: u64 = 200;

pub(super) struct Solver {
    sat: batsat::Solver<Turn>,
    /// For each gate that it has been told of.
    variables: Vec<Option<Var>>,
    /// Those among them whose clauses it still lacks.
    pending: Vec<usize>,
    allowance: Allowance,
}

struct Turn {
    conflicts_left: u64,
    allowance: Allowance,
}

impl Callbacks for Turn {
    fn on_new_clause(&mut self, _: &[Lit], kind: ClauseKind) {
        if matches!(kind, ClauseKind::Learnt) {
            self.conflicts_left =
                if self.allowance.is_late() { 0 } else { self.conflicts_left.saturating_sub(1) };
        }
    }

    fn stop(&self) -> bool {
        self.conflicts_left == 0
    }
}

/// The value of each gate in one game.
pub struct Model(Vec<bool>);

impl Model {
    /// For a wire that was made before this game was found.
    pub fn holds(&self, wire: Wire) -> bool {
        self.0[wire.gate()] != wire.is_negated()
    }
}

impl Solver {
    pub(super) fn new(allowance: Allowance) -> Self {
        let turn = Turn { conflicts_left: 0, allowance: allowance.clone() };
        let sat = batsat::Solver::new(SolverOpts::default(), turn);
        Self { sat, variables: Vec::new(), pending: Vec::new(), allowance }
    }

    pub(super) fn add(&mut self, clause: &[Wire], gates: &[Gate]) {
        let mut clause = self.literals(clause, gates);
        self.sat.add_clause_reuse(&mut clause);
    }

    pub(super) fn solve(
        &mut self,
        wires: &[Wire],
        effort: u64,
        gates: &[Gate],
    ) -> Option<Option<Model>> {
        let (assumed, mut spent) = (self.literals(wires, gates), 0);
        for turn in 1.. {
            let before = self.sat.num_propagations();
            self.sat.cb_mut().conflicts_left = FIRST_TURN * turn;
            let answer = self.sat.solve_limited(&assumed);
            let work = self.sat.num_propagations() - before;
            self.allowance.spend(work);
            spent += work;
            if answer != lbool::UNDEF {
                return Some((answer == lbool::TRUE).then(|| self.model(gates)));
            }
            if spent > effort || self.allowance.is_spent() {
                break;
            }
        }
        None
    }

    fn model(&self, gates: &[Gate]) -> Model {
        let mut model = Model(Vec::with_capacity(gates.len()));
        for (place, gate) in gates.iter().enumerate() {
            let value = match gate {
                Gate::Input => {
                    self.variable(place).is_some_and(|own| self.sat.value_var(own) == lbool::TRUE)
                }
                Gate::All(wires) => wires.iter().all(|&wire| model.holds(wire)),
                &Gate::Choice([condition, yes, no]) => {
                    model.holds(if model.holds(condition) { yes } else { no })
                }
            };
            model.0.push(value);
        }
        self.allowance.spend(gates.len() as u64 / 16);
        model
    }

    fn variable(&self, gate: usize) -> Option<Var> {
        *self.variables.get(gate)?
    }

    fn literals(&mut self, wires: &[Wire], gates: &[Gate]) -> Vec<Lit> {
        self.variables.resize(gates.len(), None);
        let literals = wires.iter().map(|&wire| self.literal(wire)).collect();
        while let Some(gate) = self.pending.pop() {
            self.define(gate, &gates[gate]);
        }
        literals
    }

    fn literal(&mut self, wire: Wire) -> Lit {
        let variable = self.variables[wire.gate()].get_or_insert_with(|| {
            self.pending.push(wire.gate());
            self.sat.new_var_default()
        });
        Lit::new(*variable, !wire.is_negated())
    }

    fn define(&mut self, place: usize, gate: &Gate) {
        let own = Lit::new(self.variable(place).expect("a pending gate has its variable"), true);
        let inputs: Vec<_> = gate.inputs().iter().map(|&wire| self.literal(wire)).collect();
        let mut add = |mut clause: Vec<Lit>| _ = self.sat.add_clause_reuse(&mut clause);
        match (gate, inputs.as_slice()) {
            (Gate::Choice(_), &[condition, yes, no]) => {
                for (own, yes, no) in [(own, yes, no), (!own, !yes, !no)] {
                    [[!condition, !yes, own], [condition, !no, own], [!yes, !no, own]]
                        .map(Vec::from)
                        .into_iter()
                        .for_each(&mut add);
                }
            }
            (Gate::All(_), _) => {
                inputs.iter().for_each(|&input| add(vec![!own, input]));
                add(inputs.iter().map(|&input| !input).chain([own]).collect());
            }
            _ => {}
        }
        self.allowance.spend(inputs.len() as u64);
    }
}
