//! Asks the rules which moves are legal, from a well that is given as a short key.

use super::Halt;
use crate::blocks::Stack;
use crate::diagnostic::{Code, Diagnostic};
use crate::eval::{Expr, Op, Register, Value};
use crate::model::{Moment, RuleSet, Update};
use crate::source::Span;
use crate::table::{Figure, Move, Referee, State};
use crate::wording::{listed, quoted};

struct Candidate {
    made: Move,
    /// An earlier candidate that leaves the same blocks, and so need not be repeated if it is legal.
    twin: Option<usize>,
}

pub struct Board {
    /// The rules without the facts that no move's rule depends on.
    pub rules: RuleSet,
    state: State,
    /// The remembered facts that are part of a position.
    live: Vec<Register>,
    candidates: Vec<Vec<Candidate>>,
    line_bytes: usize,
    /// The position that moves are tried from.
    facts: Vec<Value>,
    lines: Vec<u64>,
    key: Vec<u8>,
    legal: Vec<bool>,
}

impl Board {
    pub fn new(full: &RuleSet) -> Result<Self, Diagnostic> {
        let state = State::empty_well(full)?;
        let live = live_facts(full)?;
        let mut rules = full.clone();
        let updates = &mut rules.stages[Moment::AfterMove as usize].updates;
        updates.retain(|update| live.contains(&update.register));
        let remembers_rotation = updates
            .iter()
            .flat_map(Update::inputs)
            .any(|expr| reads(expr).contains(&Register::ROTATION));
        let candidates = Figure::all(full)
            .map(|figure| candidates(&state, full, figure, !remembers_rotation))
            .collect();
        let line_bytes = state.machine.stack.width().div_ceil(8);
        Ok(Self {
            rules,
            state,
            live,
            candidates,
            line_bytes,
            facts: vec![],
            lines: vec![],
            key: vec![],
            legal: vec![],
        })
    }

    pub fn figures(&self) -> usize {
        self.candidates.len()
    }

    /// The key of the empty well.
    pub fn start(&self) -> Vec<u8> {
        let fresh = State::empty_well(&self.rules).expect("these rules have started before");
        self.live.iter().flat_map(|&register| fresh.machine[register].to_le_bytes()).collect()
    }

    /// Makes a key the position that moves are tried from.
    pub fn enter(&mut self, key: &[u8]) {
        let (facts, lines) = key.split_at(size_of::<Value>() * self.live.len());
        self.facts.clear();
        self.facts.extend(facts.as_chunks().0.iter().copied().map(Value::from_le_bytes));
        self.lines.clear();
        self.lines.extend(
            lines
                .chunks(self.line_bytes)
                .map(|bytes| bytes.iter().rfold(0, |line, &byte| line << 8 | u64::from(byte))),
        );
    }

    /// The blocks of the position that was last entered.
    pub fn stack(&mut self) -> &Stack {
        self.state.machine.stack.set_lines(&self.lines);
        &self.state.machine.stack
    }

    /// Visits each legal move of a figure, with the key and the blocks that it leaves.
    #[inline]
    pub fn each_move(
        &mut self,
        figure: Figure,
        mut visit: impl FnMut(Move, &[u8], &Stack) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        self.legal.clear();
        for index in 0..self.candidates[usize::from(figure.0)].len() {
            let Candidate { made, twin } = self.candidates[usize::from(figure.0)][index];
            let repeats = twin.is_some_and(|twin| self.legal[twin]);
            let legal = !repeats && self.try_move(made)?;
            self.legal.push(legal || repeats);
            if legal {
                visit(made, &self.key, &self.state.machine.stack)?;
            }
        }
        Ok(())
    }

    #[inline]
    fn try_move(&mut self, made: Move) -> Result<bool, Halt> {
        let (state, mut referee) = (&mut self.state, Referee::default());
        (state.stopped, state.machine[Register::MOVE]) = (false, 0);
        state.machine.stack.set_lines(&self.lines);
        self.live
            .iter()
            .zip(&self.facts)
            .for_each(|(&register, &value)| state.machine[register] = value);
        let stepped = state.step(&self.rules, made, &mut referee);
        state.machine.fault = None;
        if referee.objects {
            return Ok(false);
        }
        stepped.map_err(Halt::Fault)?;
        self.key.clear();
        for &register in &self.live {
            self.key.extend(state.machine[register].to_le_bytes());
        }
        for line in state.machine.stack.lines() {
            (0..self.line_bytes).for_each(|byte| self.key.push((line >> (8 * byte)) as u8));
        }
        Ok(true)
    }

    /// A move between the walls if there is one, whatever the rules say of it.
    pub fn any_move(&self, figure: Figure) -> Move {
        let first = self.candidates[usize::from(figure.0)].first();
        first.map_or(Move::Drop { figure, position: 0, rotation: 0 }, |candidate| candidate.made)
    }

    /// Names the remembered facts, as each of their values makes every well a new position.
    pub fn memory_hint(&self) -> String {
        let live = self.rules.facts.iter().filter(|fact| self.live.contains(&fact.register));
        match listed(live.map(|fact| quoted(&fact.name)), "and") {
            _ if self.live.is_empty() => String::new(),
            names => format!(
                "; the search also tells apart every value of {names}, so keep those bounded"
            ),
        }
    }
}

fn candidates(state: &State, rules: &RuleSet, figure: Figure, merge_twins: bool) -> Vec<Candidate> {
    let footprint = |made: Move| match made {
        Move::Drop { position, rotation, .. } => {
            Some((position, rules.vocabulary.figures[usize::from(figure.0)].turned(rotation)))
        }
        Move::Play(_) => None,
    };
    let moves: Vec<Move> = state.drops(rules, figure).collect();
    let twin = |index: usize| {
        moves[..index]
            .iter()
            .rposition(|&earlier| merge_twins && footprint(earlier) == footprint(moves[index]))
    };
    moves.iter().enumerate().map(|(index, &made)| Candidate { made, twin: twin(index) }).collect()
}

fn reads(expr: &Expr) -> Vec<Register> {
    let mut registers = Vec::new();
    expr.walk(&mut |op| {
        registers.extend(if let Op::Read(register) = op { Some(*register) } else { None })
    });
    registers
}

/// The facts that change during a game and that a move's rules read, directly or through other facts.
fn live_facts(rules: &RuleSet) -> Result<Vec<Register>, Diagnostic> {
    let updates = &rules.stage(Moment::AfterMove).updates;
    let conditions = rules.rules.iter().filter(|rule| rule.moment.has_move());
    let mut pending: Vec<(&Expr, Span)> =
        conditions.map(|rule| (&rule.condition, rule.condition_span)).collect();
    let mut live = Vec::new();
    while let Some((expr, span)) = pending.pop() {
        for register in reads(expr) {
            if register == Register::MOVE {
                return Err(Diagnostic::new(Code::Unsearchable, "these rules cannot be searched: they read `move`, so no position ever comes back")
                    .at(rules.sources.site(span))
                    .with_help("remember a counter that stays bounded instead, as with `assign min(count + 1, 10)`"));
            }
            let mut own = updates.iter().filter(|update| update.register == register).peekable();
            if !live.contains(&register) && own.peek().is_some() {
                live.push(register);
                pending
                    .extend(own.flat_map(|update| update.inputs().map(|expr| (expr, update.span))));
            }
        }
    }
    Ok(live)
}
