//! Why a game cannot go on.

use std::fmt;

use crate::limits;
use crate::source::Span;

/// Why a game cannot go on, and the part of the rules concerned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fault {
    pub problem: FaultKind,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaultKind {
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

impl FaultKind {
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
            Self::NoLeader => {
                "check the hands, or name a fallback with `otherwise`; if equal hands leave a card undealt, take one out with `copies 0 of CARD`"
            }
            Self::BadWidth => "change the value that the width comes from",
            Self::OutsideWell | Self::StackTooHigh => {
                "keep a rule that stops or ignores such a move"
            }
        }
    }
}

impl fmt::Display for FaultKind {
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
