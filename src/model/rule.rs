//! A checked rule.

use super::Moment;
use crate::eval::{Expr, Machine, Measure, Message, Op, Register};
use crate::source::Span;
use crate::syntax::tree::Comparison;

/// What becomes of a move that breaks a rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Consequence {
    /// The move stands, and the later rules are still tried.
    Allow,
    /// The move has no effect, and no later rule is tried.
    Ignore,
    /// The game ends there.
    Stop,
}

impl Consequence {
    pub(crate) const ALL: [Self; 3] = [Self::Allow, Self::Ignore, Self::Stop];

    /// The word after `then`.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Allow => "allow",
            Self::Ignore => "ignore",
            Self::Stop => "stop",
        }
    }
}

/// Whom a rule or an update is about.
#[derive(Clone, Debug)]
pub enum Subject {
    Nobody,
    Mover,
    /// One player; nothing happens for none.
    One(Expr),
    /// Every player in turn, in this register.
    Each(Register),
}

#[derive(Debug)]
pub struct Rule {
    /// Its place among the rule set's rules.
    pub index: usize,
    pub name: String,
    pub name_span: Span,
    pub doc: Option<String>,
    /// Whether it is a guarantee about the input, and not something that a player gets wrong.
    pub promise: bool,
    pub moment: Moment,
    pub subject: Subject,
    pub condition: Expr,
    pub condition_span: Span,
    pub message: Message,
    pub consequence: Consequence,
}

impl Rule {
    /// The line that the condition keeps the stack from reaching, if it plainly names one.
    pub fn line_limit(&self, machine: &Machine) -> Option<usize> {
        let is_height = |expr: &Expr| {
            matches!(expr.op(), Op::Read(Register::LINES) | Op::Well(Measure::Height, _))
        };
        let mut limit = None;
        self.condition.walk(&mut |op| {
            let (bound, beyond) = match op {
                Op::Compare(Comparison::GreaterOrEqual, height, bound)
                | Op::Compare(Comparison::LessOrEqual, bound, height)
                    if is_height(height) =>
                {
                    (bound, 0)
                }
                Op::Compare(Comparison::Greater, height, bound)
                | Op::Compare(Comparison::Less, bound, height)
                    if is_height(height) =>
                {
                    (bound, 1)
                }
                _ => return,
            };
            let bound = match *bound.op() {
                Op::Constant(value) => value,
                Op::Read(register) => machine[register],
                _ => return,
            };
            limit = limit.or(usize::try_from(bound.saturating_add(beyond)).ok());
        });
        limit
    }
}
