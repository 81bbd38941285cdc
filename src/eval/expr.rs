//! Checked expressions: names are registers, and what is constant is folded.

use std::fmt;
use std::sync::Arc;

use super::code::{self, Closure};
use super::{Field, Fold, Machine, NONE, Register, Value};
use crate::source::Span;
use crate::syntax::tree::{Arithmetic, Comparison};

#[derive(Clone, Debug)]
pub enum Op {
    Constant(Value),
    Read(Register),
    /// The register that belongs to a player, counting from the first player's.
    ReadFor(Register, Expr),
    Field(Field, Expr),
    /// A field of a value that may be none, and then is none too.
    OptionalField(Field, Expr),
    /// An entry of a table, or none past its ends.
    Lookup(Arc<[Value]>, Expr),

    Not(Expr),
    And(Expr, Expr),
    Or(Expr, Expr),
    If(Expr, Expr, Expr),
    Otherwise(Expr, Expr),
    Compare(Comparison, Expr, Expr),
    Arithmetic(Arithmetic, Expr, Expr, Span),
    /// Whether the first lies from the second to the third.
    Between(Expr, Expr, Expr),

    /// Whether a set has a bit.
    Member(Expr, Expr),
    /// The set of one bit, or the empty set for none.
    Singleton(Expr, Span),
    Union(Expr, Expr),
    Difference(Expr, Expr),
    Size(Expr),
    /// The cards of the round's standing plays.
    RoundCards,

    Well(Measure, Vec<Expr>),
    Fold(Fold),
    /// `Range` and `Plays` have no value; `in` and quantifiers look inside them.
    Range(Expr, Expr, Span),
    Plays,
}

/// Something that is counted in the well when it is asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    Columns,
    Blocks,
    FullLines,
    Holes,
    HolesIn,
    Height,
    Filled,
}

impl Op {
    pub fn operands(&self) -> Vec<&Expr> {
        match self {
            Self::Constant(_) | Self::Read(_) | Self::RoundCards | Self::Plays => vec![],
            Self::ReadFor(_, a)
            | Self::Field(_, a)
            | Self::OptionalField(_, a)
            | Self::Lookup(_, a)
            | Self::Not(a)
            | Self::Singleton(a, _)
            | Self::Size(a) => vec![a],
            Self::And(a, b)
            | Self::Or(a, b)
            | Self::Otherwise(a, b)
            | Self::Compare(_, a, b)
            | Self::Arithmetic(_, a, b, _)
            | Self::Member(a, b)
            | Self::Union(a, b)
            | Self::Difference(a, b)
            | Self::Range(a, b, _) => vec![a, b],
            Self::If(a, b, c) | Self::Between(a, b, c) => vec![a, b, c],
            Self::Well(_, arguments) => arguments.iter().collect(),
            Self::Fold(fold) => {
                [&fold.collection].into_iter().chain(&fold.filter).chain(&fold.body).collect()
            }
        }
    }

    fn reads_state(&self) -> bool {
        matches!(
            self,
            Self::Read(_) | Self::ReadFor(..) | Self::RoundCards | Self::Well(..) | Self::Plays
        )
    }
}

/// An operation with the code that evaluates it. Clones share both.
#[derive(Clone)]
pub struct Expr(Arc<Node>);

struct Node {
    code: Closure,
    op: Op,
    cost: u64,
    depth: usize,
}

impl Expr {
    pub fn new(op: Op) -> Self {
        if let Some(simpler) = shortcut(&op) {
            return simpler;
        }
        let operands = op.operands();
        let depth = 1 + operands.iter().map(|operand| operand.depth()).max().unwrap_or(0);
        let once =
            operands.iter().fold(1, |cost: u64, operand| cost.saturating_add(operand.cost()));
        let cost = match &op {
            Op::Fold(fold) => fold.cost(),
            _ => once,
        };
        let foldable = !op.reads_state()
            && !matches!(op, Op::Constant(_) | Op::Range(..) | Op::Fold(_))
            && operands.iter().all(|operand| operand.as_constant().is_some());
        let expr = Self(Arc::new(Node { code: code::compile(&op), op, cost, depth }));
        if foldable {
            let mut machine = Machine::default();
            let value = expr.eval(&mut machine);
            // A fault counts only if a game gets there, so such an expression stays as it is.
            if machine.fault.is_none() {
                return Self::constant(value);
            }
        }
        expr
    }

    pub fn constant(value: Value) -> Self {
        Self::new(Op::Constant(value))
    }

    pub fn read(register: Register) -> Self {
        Self::new(Op::Read(register))
    }

    pub fn field(self, field: Field) -> Self {
        Self::new(Op::Field(field, self))
    }

    pub fn compare(self, comparison: Comparison, other: Self) -> Self {
        Self::new(Op::Compare(comparison, self, other))
    }

    /// `then(self)`, or `absent` when this is none.
    pub fn unless_none(self, absent: Value, then: impl FnOnce(Self) -> Self) -> Self {
        let is_none = self.clone().compare(Comparison::Equal, Self::constant(NONE));
        match is_none.as_constant() {
            Some(1) => Self::constant(absent),
            _ => Self::new(Op::If(is_none, Self::constant(absent), then(self))),
        }
    }

    #[inline]
    pub fn eval(&self, machine: &mut Machine) -> Value {
        (self.0.code)(machine)
    }

    #[inline]
    pub fn holds(&self, machine: &mut Machine) -> bool {
        self.eval(machine) != 0
    }

    pub fn op(&self) -> &Op {
        &self.0.op
    }

    pub fn as_constant(&self) -> Option<Value> {
        match *self.op() {
            Op::Constant(value) => Some(value),
            _ => None,
        }
    }

    /// A bound on the steps that one evaluation takes.
    pub fn cost(&self) -> u64 {
        self.0.cost
    }

    pub fn depth(&self) -> usize {
        self.0.depth
    }

    /// Visits this operation and every one inside it.
    pub fn walk(&self, visit: &mut impl FnMut(&Op)) {
        visit(self.op());
        for operand in self.op().operands() {
            operand.walk(visit);
        }
    }
}

impl fmt::Debug for Expr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.op().fmt(f)
    }
}

/// A cheaper expression with the same value and the same causes.
fn shortcut(op: &Op) -> Option<Expr> {
    Some(match op {
        Op::If(condition, yes, no) => if condition.as_constant()? != 0 { yes } else { no }.clone(),
        Op::And(left, right) => if left.as_constant()? != 0 { right } else { left }.clone(),
        Op::Or(left, right) => if left.as_constant()? != 0 { left } else { right }.clone(),
        Op::Otherwise(left, right) => {
            if left.as_constant()? != NONE { left } else { right }.clone()
        }
        Op::Field(field, whole) => match whole.op() {
            // A card's fields stand in the same bits of a play.
            Op::Field(Field::CARD, play) => play.clone().field(*field),
            _ => return None,
        },
        _ => return None,
    })
}
