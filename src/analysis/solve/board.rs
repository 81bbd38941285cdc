//! Asks the rules which moves are legal, from a position that is given as a short key.

use super::Halt;
use super::pruning::Pruned;
use crate::blocks::Stack;
use crate::diagnostic::Diagnostic;
use crate::eval::{Register, Value};
use crate::model::RuleSet;
use crate::table::{Figure, Move, Referee, State};
use crate::wording::{listed, quoted};

/// A key is the live facts and then the well's lines, each line in as few bytes as it needs.
pub struct Board {
    pruned: Pruned,
    state: State,
    line_bytes: usize,
    /// The key of the empty well.
    pub start: Vec<u8>,
    /// The position that moves are tried from.
    facts: Vec<Value>,
    lines: Vec<u64>,
    /// The key that the last move led to.
    key: Vec<u8>,
}

impl Board {
    pub fn new(rules: &RuleSet) -> Result<Self, Diagnostic> {
        let state = State::empty_well(rules)?;
        let pruned = Pruned::new(rules, &state)?;
        let start =
            pruned.live.iter().flat_map(|&fact| state.machine[fact].to_le_bytes()).collect();
        let line_bytes = state.machine.stack.width().div_ceil(8);
        Ok(Self { pruned, state, line_bytes, start, facts: vec![], lines: vec![], key: vec![] })
    }

    pub fn rules(&self) -> &RuleSet {
        &self.pruned.rules
    }

    pub fn figures(&self) -> usize {
        self.pruned.moves.len()
    }

    /// Makes a key the position that moves are tried from.
    pub fn enter(&mut self, key: &[u8]) {
        let (facts, lines) = key.split_at(size_of::<Value>() * self.pruned.live.len());
        let line = |bytes: &[u8]| bytes.iter().rfold(0, |line, &byte| line << 8 | u64::from(byte));
        self.facts.clear();
        self.facts.extend(facts.as_chunks().0.iter().copied().map(Value::from_le_bytes));
        self.lines.clear();
        self.lines.extend(lines.chunks(self.line_bytes).map(line));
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
        let Self { pruned: Pruned { rules, live, moves }, state, key, .. } = self;
        for &made in &moves[usize::from(figure.0)] {
            (state.stopped, state.machine.fault, state.machine[Register::MOVE]) = (false, None, 0);
            state.machine.stack.set_lines(&self.lines);
            live.iter().zip(&self.facts).for_each(|(&fact, &value)| state.machine[fact] = value);

            let mut referee = Referee::default();
            let stepped = state.step(rules, made, &mut referee);
            if referee.objects {
                continue;
            }
            stepped.map_err(Halt::Fault)?;

            key.clear();
            live.iter().for_each(|&fact| key.extend(state.machine[fact].to_le_bytes()));
            for line in state.machine.stack.lines() {
                (0..self.line_bytes).for_each(|byte| key.push((line >> (8 * byte)) as u8));
            }
            visit(made, key, &state.machine.stack)?;
        }
        Ok(())
    }

    /// A move for a figure that has no legal one.
    pub fn any_move(&self, figure: Figure) -> Move {
        let first = self.pruned.moves[usize::from(figure.0)].first().copied();
        let between_walls = || self.state.drops(self.rules(), figure).next();
        first.or_else(between_walls).unwrap_or(Move::Drop { figure, position: 0, rotation: 0 })
    }

    /// Names the remembered facts, as each of their values makes every well a new position.
    pub fn memory_hint(&self) -> String {
        let live =
            self.rules().facts.iter().filter(|fact| self.pruned.live.contains(&fact.register));
        match listed(live.map(|fact| quoted(&fact.name)), "and") {
            _ if self.pruned.live.is_empty() => String::new(),
            names => format!(
                "; the search also tells apart every value of {names}, so keep those bounded"
            ),
        }
    }
}
