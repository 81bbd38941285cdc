//! Hands gates to the SAT solver. The only user of batsat.
//!
//! The solver knows *variables*, which are true or false, and *clauses*: lists of variables or
//! their opposites (*literals*), of which at least one must be true. Each gate gets a variable, and
//! clauses that tie it to its inputs.

use batsat::{Callbacks, ClauseKind, Lit, SolverInterface, SolverOpts, Var, lbool};

use super::wire::{Gate, Wire};
use super::work::WorkLimit;

/// The solver tells its work only when it pauses. It first does so after this many dead ends.
const FIRST_PAUSE: u64 = 200;

/// Whether some wires can be true together.
pub enum Reply {
    Possible(Scenario),
    Impossible,
    /// The work ran out. This proves nothing either way.
    GaveUp,
}

impl Reply {
    pub fn scenario(self) -> Option<Scenario> {
        match self {
            Self::Possible(scenario) => Some(scenario),
            Self::Impossible | Self::GaveUp => None,
        }
    }
}

/// The value of each gate in one game.
pub struct Scenario(Vec<bool>);

impl Scenario {
    /// For a wire that was made before this game was found.
    pub fn holds(&self, wire: Wire) -> bool {
        self.0[wire.gate()] != wire.is_negated()
    }
}

/// It is told only of the gates that a requirement or a question depends on. That changes no
/// reply, as any other gate just follows from its inputs, whatever they are.
pub(super) struct Solver {
    sat: batsat::Solver<Pause>,
    /// For each gate that it has been told of.
    variables: Vec<Option<Var>>,
    /// Those among them whose clauses it still lacks.
    pending: Vec<usize>,
    /// Whether the work ran out before it had all of its clauses.
    is_incomplete: bool,
    work: WorkLimit,
}

struct Pause {
    dead_ends_left: u64,
    work: WorkLimit,
}

impl Callbacks for Pause {
    /// The solver learns a clause from each dead end.
    fn on_new_clause(&mut self, _: &[Lit], kind: ClauseKind) {
        if matches!(kind, ClauseKind::Learnt) {
            self.dead_ends_left = self.dead_ends_left.saturating_sub(1);
            if self.work.is_interrupted() {
                self.dead_ends_left = 0;
            }
        }
    }

    fn stop(&self) -> bool {
        self.dead_ends_left == 0
    }
}

impl Solver {
    pub(super) fn new(work: WorkLimit) -> Self {
        let pause = Pause { dead_ends_left: 0, work: work.clone() };
        let sat = batsat::Solver::new(SolverOpts::default(), pause);
        Self { sat, variables: Vec::new(), pending: Vec::new(), is_incomplete: false, work }
    }

    pub(super) fn add(&mut self, clause: &[Wire], gates: &[Gate]) {
        let mut clause = self.literals(clause, gates);
        self.sat.add_clause_reuse(&mut clause);
    }

    pub(super) fn solve(&mut self, wires: &[Wire], effort: u64, gates: &[Gate]) -> Reply {
        let assumed = self.literals(wires, gates);
        if self.is_incomplete {
            return Reply::GaveUp;
        }
        let mut spent = 0;
        for pause in 1.. {
            let before = self.sat.num_propagations();
            self.sat.cb_mut().dead_ends_left = FIRST_PAUSE * pause;
            let answer = self.sat.solve_limited(&assumed);
            let work = self.sat.num_propagations() - before;
            self.work.spend(work);
            spent += work;
            if answer == lbool::TRUE {
                return Reply::Possible(self.scenario(gates));
            }
            if answer == lbool::FALSE {
                return Reply::Impossible;
            }
            if spent > effort || self.work.is_spent() || self.work.is_interrupted() {
                break;
            }
        }
        Reply::GaveUp
    }

    /// An input that the solver has not heard of is free, so it may as well be false.
    fn scenario(&self, gates: &[Gate]) -> Scenario {
        let mut scenario = Scenario(Vec::with_capacity(gates.len()));
        for (place, gate) in gates.iter().enumerate() {
            let value = match gate {
                Gate::Input => {
                    self.variable(place).is_some_and(|own| self.sat.value_var(own) == lbool::TRUE)
                }
                Gate::All(wires) => wires.iter().all(|&wire| scenario.holds(wire)),
                &Gate::Choice([condition, yes, no]) => {
                    scenario.holds(if scenario.holds(condition) { yes } else { no })
                }
            };
            scenario.0.push(value);
        }
        self.work.spend(gates.len() as u64 / 16);
        scenario
    }

    fn variable(&self, gate: usize) -> Option<Var> {
        *self.variables.get(gate)?
    }

    /// Also tells the solver of every gate that the wires depend on.
    fn literals(&mut self, wires: &[Wire], gates: &[Gate]) -> Vec<Lit> {
        self.variables.resize(gates.len(), None);
        let literals = wires.iter().map(|&wire| self.literal(wire)).collect();
        while let Some(gate) = self.pending.pop() {
            if self.work.is_spent() {
                self.is_incomplete = true;
                break;
            }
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

    /// Adds the clauses that make a gate's variable true just where the gate is.
    fn define(&mut self, place: usize, gate: &Gate) {
        let own = Lit::new(self.variable(place).expect("a pending gate has its variable"), true);
        let inputs: Vec<_> = gate.inputs().iter().map(|&wire| self.literal(wire)).collect();
        let mut add = |mut clause: Vec<Lit>| _ = self.sat.add_clause_reuse(&mut clause);
        match (gate, inputs.as_slice()) {
            (Gate::Choice(_), &[condition, yes, no]) => {
                // Once for where the gate is true, and once for where it is false.
                for (own, yes, no) in [(own, yes, no), (!own, !yes, !no)] {
                    add(vec![!condition, !yes, own]);
                    add(vec![condition, !no, own]);
                    // This follows from those two, but the solver is quicker for being told.
                    add(vec![!yes, !no, own]);
                }
            }
            (Gate::All(_), _) => {
                for &input in &inputs {
                    add(vec![!own, input]);
                }
                add(inputs.iter().map(|&input| !input).chain([own]).collect());
            }
            _ => {}
        }
        self.work.spend(inputs.len() as u64);
    }
}
