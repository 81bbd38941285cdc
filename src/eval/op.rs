//! The operations that expressions are made of.

use std::sync::Arc;

use super::{Copies, Expr, Fault, Field, Fold, Register, Value};
use crate::source::Span;
use crate::syntax::tree::{Arithmetic, Comparison};

#[derive(Clone, Debug)]
pub enum Op {
    Constant(Value),
    Read(Register),
    /// One of a fact's registers, counting from its first.
    ReadFor(Register, Expr),
    /// The same for a place that may be none, with the value to give then.
    OptionalReadFor(Register, Expr, Value),
    Field(Field, Expr),
    /// A field of a value that may be none, and then is none too.
    OptionalField(Field, Expr),
    /// An entry of a table, or none past its ends.
    Lookup(Arc<[Value]>, Expr),
    /// The place of a row and a column in a table of that width, or none outside it.
    Cell(Expr, Expr, Value),
    /// A number that a set can hold and a fact is kept for, or none. Any other is this fault.
    Slot(Expr, Fault),

    Not(Expr),
    And(Expr, Expr),
    Or(Expr, Expr),
    If(Expr, Expr, Expr),
    Otherwise(Expr, Expr),
    Compare(Comparison, Expr, Expr),
    Arithmetic(Arithmetic, Expr, Expr, Span),
    Least(Vec<Expr>),
    Greatest(Vec<Expr>),
    Absolute(Expr),
    /// Whether the first lies from the second to the third.
    Between(Expr, Expr, Expr),

    /// Whether a set has a bit.
    Member(Expr, Expr),
    /// The set of one bit, or the empty set for none.
    Singleton(Expr),
    /// With the deck's copies, for sets of cards that may hold some.
    Union(Expr, Expr, Option<Arc<Copies>>),
    Difference(Expr, Expr, Option<Arc<Copies>>),
    Intersection(Expr, Expr),
    Size(Expr),
    /// The cards of the round's standing plays.
    RoundCards(Option<Arc<Copies>>),

    Well(WellMeasure, Vec<Expr>),
    Fold(Fold),
    /// `Range` and `Plays` have no value; `in` and quantifiers look inside them.
    Range(Expr, Expr, Span),
    Plays,

    /// Writes its value on the machine's tape. Only [`Expr::recorded`] makes one.
    Recorded(Expr),
}

/// Something that is counted in the well when it is asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum WellMeasure {
    Blocks,
    FullLines,
    Holes,
    HolesIn,
    Height,
    Filled,
}

impl Op {
    /// In the order in which they are worked out.
    pub fn operands(&self) -> Vec<&Expr> {
        match self {
            Self::Constant(_) | Self::Read(_) | Self::RoundCards(_) | Self::Plays => vec![],
            Self::ReadFor(_, a)
            | Self::OptionalReadFor(_, a, _)
            | Self::Field(_, a)
            | Self::OptionalField(_, a)
            | Self::Lookup(_, a)
            | Self::Not(a)
            | Self::Absolute(a)
            | Self::Slot(a, _)
            | Self::Singleton(a)
            | Self::Size(a)
            | Self::Recorded(a) => vec![a],
            Self::Cell(a, b, _)
            | Self::And(a, b)
            | Self::Or(a, b)
            | Self::Otherwise(a, b)
            | Self::Compare(_, a, b)
            | Self::Arithmetic(_, a, b, _)
            | Self::Member(a, b)
            | Self::Union(a, b, _)
            | Self::Difference(a, b, _)
            | Self::Intersection(a, b)
            | Self::Range(a, b, _) => vec![a, b],
            Self::If(a, b, c) | Self::Between(a, b, c) => vec![a, b, c],
            Self::Least(all) | Self::Greatest(all) | Self::Well(_, all) => all.iter().collect(),
            Self::Fold(fold) => {
                [&fold.collection].into_iter().chain(&fold.filter).chain(&fold.body).collect()
            }
        }
    }

    /// The same operation on other operands.
    pub fn map(&self, mut change: impl FnMut(&Expr) -> Expr) -> Self {
        let mut op = self.clone();
        let mut replace = |operand: &mut Expr| *operand = change(operand);
        match &mut op {
            Self::Constant(_) | Self::Read(_) | Self::RoundCards(_) | Self::Plays => {}
            Self::ReadFor(_, a)
            | Self::OptionalReadFor(_, a, _)
            | Self::Field(_, a)
            | Self::OptionalField(_, a)
            | Self::Lookup(_, a)
            | Self::Not(a)
            | Self::Absolute(a)
            | Self::Slot(a, _)
            | Self::Singleton(a)
            | Self::Size(a)
            | Self::Recorded(a) => replace(a),
            Self::Cell(a, b, _)
            | Self::And(a, b)
            | Self::Or(a, b)
            | Self::Otherwise(a, b)
            | Self::Compare(_, a, b)
            | Self::Arithmetic(_, a, b, _)
            | Self::Member(a, b)
            | Self::Union(a, b, _)
            | Self::Difference(a, b, _)
            | Self::Intersection(a, b)
            | Self::Range(a, b, _) => [a, b].into_iter().for_each(replace),
            Self::If(a, b, c) | Self::Between(a, b, c) => [a, b, c].into_iter().for_each(replace),
            Self::Least(all) | Self::Greatest(all) | Self::Well(_, all) => {
                all.iter_mut().for_each(replace);
            }
            Self::Fold(Fold { collection, filter, body, .. }) => {
                [collection].into_iter().chain(filter).chain(body).for_each(replace);
            }
        }
        op
    }

    /// Whether it can fail itself, other than by an overflow.
    pub fn may_fail(&self) -> bool {
        match self {
            Self::Slot(..) | Self::Range(..) => true,
            Self::Arithmetic(operator, ..) => {
                matches!(operator, Arithmetic::Divide | Arithmetic::Remainder)
            }
            Self::Constant(_)
            | Self::Read(_)
            | Self::ReadFor(..)
            | Self::OptionalReadFor(..)
            | Self::Field(..)
            | Self::OptionalField(..)
            | Self::Lookup(..)
            | Self::Cell(..)
            | Self::Not(_)
            | Self::And(..)
            | Self::Or(..)
            | Self::If(..)
            | Self::Otherwise(..)
            | Self::Compare(..)
            | Self::Least(_)
            | Self::Greatest(_)
            | Self::Absolute(_)
            | Self::Between(..)
            | Self::Member(..)
            | Self::Singleton(_)
            | Self::Union(..)
            | Self::Difference(..)
            | Self::Intersection(..)
            | Self::Size(_)
            | Self::RoundCards(_)
            | Self::Well(..)
            | Self::Fold(_)
            | Self::Plays
            | Self::Recorded(_) => false,
        }
    }

    /// The register that it reads itself; the first one, for a fact that has several.
    /// The blocks in the well count as `LINES`.
    pub fn register(&self) -> Option<Register> {
        match *self {
            Self::Read(register)
            | Self::ReadFor(register, _)
            | Self::OptionalReadFor(register, ..) => Some(register),
            Self::RoundCards(_) | Self::Plays => Some(Register::PLAYS),
            Self::Well(..) => Some(Register::LINES),
            Self::Constant(_)
            | Self::Field(..)
            | Self::OptionalField(..)
            | Self::Lookup(..)
            | Self::Cell(..)
            | Self::Slot(..)
            | Self::Not(_)
            | Self::And(..)
            | Self::Or(..)
            | Self::If(..)
            | Self::Otherwise(..)
            | Self::Compare(..)
            | Self::Arithmetic(..)
            | Self::Least(_)
            | Self::Greatest(_)
            | Self::Absolute(_)
            | Self::Between(..)
            | Self::Member(..)
            | Self::Singleton(_)
            | Self::Union(..)
            | Self::Difference(..)
            | Self::Intersection(..)
            | Self::Size(_)
            | Self::Fold(_)
            | Self::Range(..)
            | Self::Recorded(_) => None,
        }
    }
}
