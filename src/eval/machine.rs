//! The state that expressions read.

use std::ops::{Index, IndexMut};

use super::fault::Fault;
use super::register::Register;
use super::{FaultKind, Field, LARGEST, Tape, Value};
use crate::blocks::Stack;
use crate::source::Span;

#[derive(Debug, Default)]
pub struct Machine {
    registers: Vec<Value>,
    pub stack: Stack,
    /// Kept aside, so that evaluation need not return a `Result` at every step.
    pub fault: Option<Fault>,
    /// Empty, except while causes are traced.
    pub(super) tape: Tape,
}

impl Clone for Machine {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    /// Allocates nothing, which a derived `Clone` would.
    #[inline]
    fn clone_from(&mut self, other: &Self) {
        // A search of a well does this before every move, which needs few of the table's registers.
        if self.stack.full_line() & other.stack.full_line() != 0
            && self.registers.len() == other.registers.len()
        {
            let (own, others) = (&mut self.registers[..], &other.registers[..]);
            own[..Register::KEPT_IN_A_WELL].copy_from_slice(&others[..Register::KEPT_IN_A_WELL]);
            let first = Register::FIRST_FREE.0 as usize;
            if first < others.len() {
                own[first..].copy_from_slice(&others[first..]);
            }
        } else {
            self.registers.clone_from(&other.registers);
        }
        self.stack.copy_from(&other.stack);
        self.fault = other.fault;
    }
}

impl Machine {
    pub fn new(registers: Vec<Value>) -> Self {
        Self { registers, ..Self::default() }
    }

    /// Makes sure that there are so many registers.
    pub fn grow(&mut self, registers: usize) {
        self.registers.resize(registers.max(self.registers.len()), 0);
    }

    /// Records the first fault. The value is a harmless one to go on with.
    #[cold]
    pub fn fail(&mut self, problem: FaultKind, span: Span) -> Value {
        self.fault.get_or_insert(Fault { problem, span });
        0
    }

    /// The result of some arithmetic, or a fault if that is too large for a number.
    #[inline]
    pub fn checked(&mut self, result: Value, span: Span) -> Value {
        if (-LARGEST..=LARGEST).contains(&result) {
            result
        } else {
            self.fail(FaultKind::Overflow, span)
        }
    }

    /// Some registers in a row.
    pub fn row(&mut self, first: Register, length: usize) -> &mut [Value] {
        &mut self.registers[first.0 as usize..][..length]
    }

    /// Puts another card in place of the one being judged.
    #[inline]
    pub fn replace_card(&mut self, card: Value) {
        let play = self[Register::PLAY] & !Field::CARD.holding(-1) | card;
        let place = Register::PLAYS.plus(self[Register::STANDING] as usize - 1);
        (self[Register::PLAY], self[place]) = (play, play);
    }

    /// The round's standing plays.
    #[inline]
    pub fn plays(&self) -> &[Value] {
        &self.registers[Register::PLAYS.0 as usize..][..self[Register::STANDING] as usize]
    }
}

impl Index<Register> for Machine {
    type Output = Value;

    #[inline]
    fn index(&self, register: Register) -> &Value {
        &self.registers[register.0 as usize]
    }
}

impl IndexMut<Register> for Machine {
    #[inline]
    fn index_mut(&mut self, register: Register) -> &mut Value {
        &mut self.registers[register.0 as usize]
    }
}
