//! Every game of a rule set at once: what `table::State` is to one game.

use super::blocks::Blocks;
use super::gates::Circuit;
use super::wire::{FALSE, Wire};
use super::word::Word;
use crate::eval::{NONE, Register, Value};
use crate::model::{Change, Consequence, Rule, RuleSet};

/// Copying so many registers takes about as long as making a gate.
const REGISTERS_PER_WORK: usize = 16;

/// Each method that takes a wire `on` acts only in the games where that is true.
pub struct UnknownState<'a> {
    pub(super) circuit: &'a Circuit,
    pub rules: &'a RuleSet,
    pub(super) registers: Vec<Word>,
    pub(super) blocks: Blocks,
    /// Once it has stopped: the cards that the log's latest round lacks, as this side counts.
    pub(super) cards_due: Word,
    /// The width of the stack that the log draws, which is 0 for an empty one, or else none.
    pub(super) drawn_width: Word,
    /// Whether the log ends in a round that has no card yet.
    pub(super) has_empty_round: bool,
    pub stopped: Wire,
    pub ended: Wire,
    /// Whether an expression has failed, or the log has something that these rules cannot read.
    /// The log is then an error, so all else may be anything.
    pub fault: Wire,
    pub unreadable: Wire,
    pub forbidden: Forbidden,
    pub step: StepEffects,
}

/// What the latest step has done.
#[derive(Clone)]
pub struct StepEffects {
    pub hits: Vec<PossibleHit>,
    /// Whether a round is over, and its winner.
    pub round_end: (Wire, Word),
    /// Whether the figure has come to rest in the well, and the lines that have then vanished.
    pub lands: Wire,
    pub cleared: Word,
    /// At the end of the log: the set of those who have won, if the rules say who has.
    pub won_by: Option<Word>,
    /// Whether any update has been made.
    pub remembers: Wire,
    /// Each update that may have been made, by its fact's first register, with its value.
    pub(super) changes: Vec<(Register, Change, Word)>,
}

impl Default for StepEffects {
    fn default() -> Self {
        Self {
            hits: Vec::new(),
            round_end: (FALSE, NONE.into()),
            lands: FALSE,
            won_by: None,
            remembers: FALSE,
            cleared: 0.into(),
            changes: Vec::new(),
        }
    }
}

/// A rule that may apply.
#[derive(Clone)]
pub struct PossibleHit {
    pub rule: usize,
    pub applies: Wire,
    pub player: Word,
    /// That of its `for each`.
    pub element: Word,
}

/// The violations that no game may have. The games that have one are left out as the step is built,
/// so that what would follow from it needs no gates.
#[derive(Clone, Copy, Default)]
pub struct Forbidden {
    pub stops: bool,
    pub all: bool,
}

impl Forbidden {
    pub fn covers(self, rule: &Rule) -> bool {
        self.all || self.stops && rule.consequence == Consequence::Stop
    }
}

/// Something that a game carries from one move to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StatePart {
    Register(Register),
    Stopped,
    Ended,
    Stack,
}

impl<'a> UnknownState<'a> {
    /// Before the givens are set, and before the start.
    pub(super) fn new(circuit: &'a Circuit, rules: &'a RuleSet) -> Self {
        let mut registers = Vec::with_capacity(rules.registers.len());
        // A fact can have thousands of registers, which may as well share one word.
        for alike in rules.registers.chunk_by(PartialEq::eq) {
            registers.extend(std::iter::repeat_n(Word::from(alike[0]), alike.len()));
        }
        circuit.spend(registers.len() / REGISTERS_PER_WORK);
        Self {
            circuit,
            rules,
            registers,
            blocks: Blocks::new(circuit, rules),
            cards_due: 0.into(),
            drawn_width: NONE.into(),
            has_empty_round: false,
            stopped: FALSE,
            ended: FALSE,
            fault: FALSE,
            unreadable: FALSE,
            forbidden: Forbidden::default(),
            step: StepEffects::default(),
        }
    }

    /// A copy, which counts as work.
    pub fn fork(&self) -> Self {
        self.circuit.spend(self.registers.len() / REGISTERS_PER_WORK);
        Self {
            registers: self.registers.clone(),
            blocks: self.blocks.clone(),
            cards_due: self.cards_due.clone(),
            drawn_width: self.drawn_width.clone(),
            step: self.step.clone(),
            ..*self
        }
    }

    /// For the stack, this is only how far the latest move has got with it.
    pub fn get(&self, part: StatePart) -> Word {
        match part {
            StatePart::Register(register) => self.read(register),
            StatePart::Stopped => self.stopped.into(),
            StatePart::Ended => self.ended.into(),
            StatePart::Stack => self.blocks.stage.clone(),
        }
    }

    /// Takes over a part that is known to be the same on another side. Both then have the same
    /// wires, so that what they work out alike from it is made once, and is plainly equal.
    pub fn share(&mut self, own: StatePart, other: &Self, theirs: StatePart) {
        match own {
            StatePart::Register(register) => self.write(register, other.get(theirs)),
            StatePart::Stopped => self.stopped = other.stopped,
            StatePart::Ended => self.ended = other.ended,
            StatePart::Stack => {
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
