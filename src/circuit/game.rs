//! Every game of a rule set at once: what `table::State` is to one game.

use super::blocks::Blocks;
use super::gates::Circuit;
use super::wire::{FALSE, Wire};
use super::word::Word;
use crate::eval::{NONE, Register, Value};
use crate::model::{Change, Consequence, Rule, RuleSet};

/// Each method that takes a wire `on` acts only in the games where that is true.
#[derive(Clone)]
pub struct Game<'a> {
    pub(super) circuit: &'a Circuit,
    pub rules: &'a RuleSet,
    pub(super) registers: Vec<Word>,
    pub(super) blocks: Blocks,
    pub stopped: Wire,
    pub ended: Wire,
    /// Whether an expression has failed, or the log has something that these rules cannot read.
    /// All else means nothing then.
    pub fault: Wire,
    pub unreadable: Wire,
    pub forbidden: Forbidden,
    pub step: Step,
}

/// What the latest step has done.
#[derive(Clone)]
pub struct Step {
    pub hits: Vec<Hit>,
    /// Whether a round is over, and its winner.
    pub round_end: (Wire, Word),
    /// Whether the figure has come to rest in the well, and the lines that have then vanished.
    pub lands: Wire,
    pub cleared: Word,
    /// Whether any update has been made.
    pub remembers: Wire,
    /// Each update that may have been made, by its fact's first register, with its value.
    pub(super) changes: Vec<(Register, Change, Word)>,
}

impl Default for Step {
    fn default() -> Self {
        Self {
            hits: Vec::new(),
            round_end: (FALSE, NONE.into()),
            lands: FALSE,
            remembers: FALSE,
            cleared: 0.into(),
            changes: Vec::new(),
        }
    }
}

/// A rule that may apply.
#[derive(Clone)]
pub struct Hit {
    pub rule: usize,
    pub applies: Wire,
    pub player: Word,
    /// That of its `for each`.
    pub element: Word,
}

/// The violations that no game may have. Leaving those games out keeps much of the table constant.
#[derive(Clone, Copy, Default)]
pub struct Forbidden {
    pub promises: bool,
    pub stops: bool,
    pub all: bool,
}

impl Forbidden {
    pub(super) fn covers(self, rule: &Rule) -> bool {
        self.all
            || self.promises && rule.promise
            || self.stops && rule.consequence == Consequence::Stop
    }
}

/// Something that a game carries from one move to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Register(Register),
    Stopped,
    Ended,
    Stack,
}

impl<'a> Game<'a> {
    /// Before the givens are set, and before the start.
    pub(super) fn new(circuit: &'a Circuit, rules: &'a RuleSet) -> Self {
        Self {
            circuit,
            rules,
            registers: rules.registers.iter().map(|&value| value.into()).collect(),
            blocks: Blocks::new(circuit, rules),
            stopped: FALSE,
            ended: FALSE,
            fault: FALSE,
            unreadable: FALSE,
            forbidden: Forbidden::default(),
            step: Step::default(),
        }
    }

    pub fn get(&self, part: Part) -> Word {
        match part {
            Part::Register(register) => self.read(register),
            Part::Stopped => self.stopped.into(),
            Part::Ended => self.ended.into(),
            Part::Stack => self.blocks.stage.clone(),
        }
    }

    /// Takes over a part that is known to be the same in another game.
    pub fn share(&mut self, own: Part, other: &Self, theirs: Part) {
        match own {
            Part::Register(register) => self.write(register, other.get(theirs)),
            Part::Stopped => self.stopped = other.stopped,
            Part::Ended => self.ended = other.ended,
            Part::Stack => {
                self.blocks = other.blocks.clone();
                self.count_lines();
            }
        }
    }

    pub fn read(&self, register: Register) -> Word {
        self.registers[register.0 as usize].clone()
    }

    pub fn write(&mut self, register: Register, word: Word) {
        self.registers[register.0 as usize] = word;
    }

    pub(super) fn assign(&mut self, register: Register, word: &Word, on: Wire) {
        self.write(register, self.circuit.choose(on, word, &self.read(register)));
    }

    pub(super) fn add(&mut self, register: Register, amount: Value, on: Wire) {
        self.assign(register, &self.circuit.plus(&self.read(register), &amount.into()), on);
    }

    pub fn is(&self, register: Register, value: Value) -> Wire {
        self.circuit.is(&self.registers[register.0 as usize], value)
    }

    pub(super) fn fail(&mut self, fails: Wire, on: Wire) {
        self.fault = self.circuit.or(self.fault, self.circuit.and(fails, on));
    }

    pub fn is_playing(&self) -> Wire {
        self.circuit.and(!self.stopped, !self.ended)
    }

    pub fn is_error(&self) -> Wire {
        self.circuit.or(self.fault, self.unreadable)
    }

    /// Whether the latest step has broken one of some rules.
    pub fn broke(&self, counts: impl Fn(&Rule) -> bool) -> Wire {
        let hits = self.step.hits.iter().filter(|hit| counts(&self.rules.rules[hit.rule]));
        self.circuit.any(hits.map(|hit| hit.applies))
    }
}
