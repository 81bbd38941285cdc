//! The state that expressions read.

use std::fmt;
use std::ops::{Index, IndexMut};

use super::{NONE, Tape, Value};
use crate::blocks::Stack;
use crate::limits;
use crate::source::Span;

/// The place of one value. The table's facts come first, and the rule set's own after them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Register(pub u32);

impl Register {
    /// The moves so far, the one being judged included.
    pub const MOVE: Self = Self(0);

    /// The card being judged. For a call, it holds only the player.
    pub const PLAY: Self = Self(1);
    pub const ROUND: Self = Self(2);
    pub const LEADER: Self = Self(3);
    /// The cards laid in this round, ignored ones included.
    pub const TURN: Self = Self(4);
    /// How many of `PLAYS` belong to this round.
    pub const STANDING: Self = Self(5);
    pub const WINNER: Self = Self(6);
    pub const HANDS_KNOWN: Self = Self(7);

    pub const FIGURE: Self = Self(8);
    pub const POSITION: Self = Self(9);
    pub const ROTATION: Self = Self(10);
    pub const FIGURE_WIDTH: Self = Self(11);
    pub const FIGURE_HEIGHT: Self = Self(12);
    /// The lowest line of the landed figure, from 1.
    pub const BOTTOM: Self = Self(13);
    pub const LINES: Self = Self(14);
    pub const CLEARED: Self = Self(15);
    /// The well's columns, as a set.
    pub const COLUMNS: Self = Self(16);

    /// The cards that the latest round still lacks.
    pub const MISSING: Self = Self(17);
    /// Whose turn it is, and the set of those who sit this round out.
    pub const MOVER: Self = Self(18);
    pub const SITTING_OUT: Self = Self(19);

    /// The phase that takes the next call; the number of phases, once the calls are over.
    pub const PHASE: Self = Self(20);
    pub const CALL: Self = Self(21);
    /// The calls so far, in the game and in this phase, the one being judged included.
    pub const CALLS: Self = Self(22);
    pub const PHASE_CALLS: Self = Self(23);
    pub const CALLS_KNOWN: Self = Self(24);

    pub const PLAYS: Self = Self(25);
    pub const HANDS: Self = Self::PLAYS.plus(limits::PLAYERS);
    pub const FIRST_FREE: Self = Self::HANDS.plus(limits::PLAYERS);

    pub const fn plus(self, offset: usize) -> Self {
        Self(self.0 + offset as u32)
    }
}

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
        // A search of a well does this for every move, and never changes the registers of tricks.
        if self.stack.width().min(other.stack.width()) > 0
            && self.registers.len() == other.registers.len()
        {
            for own in [
                0..Register::MISSING.0 as usize,
                Register::FIRST_FREE.0 as usize..other.registers.len(),
            ] {
                own.for_each(|register| self.registers[register] = other.registers[register]);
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
    pub fn fail(&mut self, problem: Problem, span: Span) -> Value {
        self.fault.get_or_insert(Fault { problem, span });
        0
    }

    /// The result of checked arithmetic, or a fault.
    #[inline]
    pub fn checked(&mut self, result: Option<Value>, span: Span) -> Value {
        result.filter(|&value| value != NONE).unwrap_or_else(|| self.fail(Problem::Overflow, span))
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

/// Why a game cannot go on, and the part of the rules concerned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fault {
    pub problem: Problem,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Problem {
    Overflow,
    DivisionByZero,
    NumberOutsideSet,
    NumberNotKept,
    RangeTooLong,
    NoLeader,
    NoCaller,
    BadWidth,
    StackWidth,
    OutsideWell,
    StackTooHigh,
}

impl Problem {
    /// Whether it is a move that the table cannot carry out, and no fault of an expression.
    pub fn is_the_tables(self) -> bool {
        matches!(self, Self::OutsideWell | Self::StackTooHigh)
    }

    pub fn help(self) -> &'static str {
        match self {
            Self::Overflow => "numbers have 64 bits; keep this one smaller, with `min` or `%`",
            Self::DivisionByZero => "check the divisor first, with `if` or `and`",
            Self::NumberOutsideSet => {
                "keep it in range; for larger numbers, use `==`, a range, or a single remembered number"
            }
            Self::NumberNotKept => "check the number first, with `if` or `and`",
            Self::NoCaller => "skip the phase with `when`, or name a fallback with `otherwise`",
            Self::StackWidth => "draw each row as wide as the well",
            Self::RangeTooLong => "shorten the range, or give it constant ends",
            Self::NoLeader => "check the log's hands, or name a fallback with `otherwise`",
            Self::BadWidth => "change the value that the width comes from",
            Self::OutsideWell | Self::StackTooHigh => {
                "keep a rule that stops or ignores such a move"
            }
        }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Overflow => write!(f, "a number overflows"),
            Self::DivisionByZero => write!(f, "a number is divided by zero"),
            Self::NumberOutsideSet => {
                write!(f, "a set holds only the numbers 0 to {}", limits::SET_SIZE - 1)
            }
            Self::RangeTooLong => {
                write!(f, "a range has more than {} numbers, the limit", limits::VARYING_RANGE)
            }
            Self::NumberNotKept => {
                write!(f, "a fact is kept only for the numbers 0 to {}", limits::SET_SIZE - 1)
            }
            Self::NoCaller => write!(f, "nobody makes the first call of a phase"),
            Self::StackWidth => write!(f, "the starting stack is not as wide as the well"),
            Self::NoLeader => write!(f, "nobody leads the first round"),
            Self::BadWidth => write!(f, "a well has 1 to {} columns", limits::SET_SIZE),
            Self::OutsideWell => {
                write!(f, "the well cannot carry out this move: the figure is outside it")
            }
            Self::StackTooHigh => write!(
                f,
                "the well cannot carry out this move: the stack passes {} lines, the limit",
                limits::WELL_LINES
            ),
        }
    }
}
