//! Checked expressions: names are registers, and what is constant is folded.

use std::fmt;
use std::sync::{Arc, OnceLock};

use super::by_card::ByCard;
use super::code::{self, Closure};
use super::{Fault, FaultKind, Field, Fold, Machine, NONE, Op, Register, Value, narrow};
use crate::syntax::tree::{Arithmetic, Comparison};

/// An operation with the code that evaluates it. Clones share both.
#[derive(Clone)]
pub struct Expr(Arc<Node>);

struct Node {
    code: Closure,
    op: Op,
    cost: u64,
    depth: usize,
    /// The lowest register that it reads from outside itself. Variables come after the game's
    /// state, and inner ones after outer ones, so this says whether it reads any at all.
    first_input: Option<Register>,
    certain_fault: Option<Fault>,
    recorded: OnceLock<Expr>,
}

impl Node {
    fn new(op: Op) -> Self {
        let operands = op.operands();
        let once =
            operands.iter().fold(1, |cost: u64, operand| cost.saturating_add(operand.cost()));
        let (cost, variable) = match &op {
            Op::Fold(fold) => (fold.cost(), Some(fold.variable)),
            _ => (once, None),
        };
        let inputs = operands.iter().filter_map(|operand| operand.0.first_input);
        let own_fault = match op {
            Op::Arithmetic(Arithmetic::Divide | Arithmetic::Remainder, _, ref divisor, span)
                if divisor.as_constant() == Some(0) =>
            {
                Some(Fault { problem: FaultKind::DivisionByZero, span })
            }
            _ => None,
        };
        Self {
            code: code::compile(&op),
            cost,
            depth: 1 + operands.iter().map(|operand| operand.depth()).max().unwrap_or(0),
            first_input: inputs.chain(op.register()).filter(|&read| Some(read) != variable).min(),
            certain_fault: operands.iter().find_map(|part| part.certain_fault()).or(own_fault),
            recorded: OnceLock::new(),
            op,
        }
    }

    /// Works it out now. A fault counts only if a game gets there, so then it stays as it is.
    fn folded(self, machine: &mut Machine) -> Self {
        let value = (self.code)(machine);
        match machine.fault.take() {
            None => Self::new(Op::Constant(value)),
            certain_fault => Self { certain_fault, ..self },
        }
    }
}

impl Expr {
    pub fn new(op: Op) -> Self {
        if let Some(simpler) = shortcut(&op) {
            return simpler;
        }
        let foldable = op.register().is_none()
            && !matches!(op, Op::Constant(_) | Op::Range(..) | Op::Fold(_))
            && op.operands().iter().all(|operand| operand.as_constant().is_some());
        let node = Node::new(op);
        Self(Arc::new(if foldable { node.folded(&mut Machine::default()) } else { node }))
    }

    /// Whether its value is the same in every game.
    pub fn is_fixed(&self) -> bool {
        self.0.first_input.is_none()
    }

    /// A fixed expression as its value, on a machine that has room for its variables.
    /// It keeps its cost, so that a limit does not depend on what could be worked out early.
    pub fn worked_out(&self, machine: &mut Machine) -> Self {
        Self(Arc::new(Node { cost: self.cost(), ..Node::new(self.op().clone()).folded(machine) }))
    }

    /// The same expression. If it is long, and only the card being judged decides it, it looks its
    /// value up in a table.
    pub fn tabled(self, deck: &[Value]) -> Self {
        const SHORT: usize = 3;
        let card = ByCard { registers: &[Register::PLAY], are_plays: true, deck };
        if self.depth() <= SHORT || !self.reads(Register::PLAY) {
            return self;
        }
        let Some(values) = card.values(&self) else { return self };
        let code = Box::new(move |machine: &mut Machine| {
            values[Field::INDEX.of(machine[Register::PLAY]) as usize]
        });
        Self(Arc::new(Node { code, ..Node::new(self.op().clone()) }))
    }

    /// The same expression, which also writes each value that it works out on the tape.
    pub fn recorded(&self) -> &Self {
        let plain = |op| Self(Arc::new(Node::new(op)));
        self.0.recorded.get_or_init(|| {
            let inner = self.op().map(|operand| operand.recorded().clone());
            match inner {
                // These have no value, and a quantifier looks inside them.
                Op::Range(..) | Op::Plays => plain(inner),
                Op::Fold(fold) => {
                    plain(Op::Recorded(plain(Op::Fold(Fold { recorded: true, ..fold }))))
                }
                _ => plain(Op::Recorded(plain(inner))),
            }
        })
    }

    /// A fault inside it that constants alone cause, whenever a game gets there.
    pub fn certain_fault(&self) -> Option<Fault> {
        self.0.certain_fault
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

    #[inline]
    pub fn eval(&self, machine: &mut Machine) -> Value {
        (self.0.code)(machine)
    }

    #[inline]
    pub fn holds(&self, machine: &mut Machine) -> bool {
        narrow(self.eval(machine)) != 0
    }

    /// For what is only shown: a fault gives nothing, and changes no verdict.
    pub fn eval_quietly(&self, machine: &mut Machine) -> Option<Value> {
        self.eval_apart(machine).ok()
    }

    /// Its value or its fault, which the machine does not keep.
    #[inline]
    pub fn eval_apart(&self, machine: &mut Machine) -> Result<Value, Fault> {
        let earlier = machine.fault.take();
        let value = self.eval(machine);
        std::mem::replace(&mut machine.fault, earlier).map_or(Ok(value), Err)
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

    /// Whether something in it can fail, other than by an overflow.
    pub fn may_fail(&self) -> bool {
        let mut may_fail = false;
        self.walk(&mut |op| may_fail |= op.may_fail());
        may_fail
    }

    pub fn reads(&self, register: Register) -> bool {
        let mut reads_it = false;
        self.walk(&mut |op| reads_it |= op.register() == Some(register));
        reads_it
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
