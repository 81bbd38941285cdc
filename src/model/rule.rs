//! A checked rule.

use std::sync::OnceLock;

use super::Moment;
use super::consequence::Consequence;
use crate::eval::{
    Expr, Fold, Kind, Machine, Message, Op, Register, Sieve, Value, Vocabulary, WellMeasure,
};
use crate::source::Span;
use crate::syntax::tree::Comparison;

/// Whom a rule or an update is about, and what it is repeated for.
#[derive(Clone, Debug)]
pub struct Subject {
    pub whose: Whose,
    /// The outermost first. A rule has one at most.
    pub each: Vec<Fold>,
}

#[derive(Clone, Debug)]
pub enum Whose {
    Nobody,
    Mover,
    /// A rule's player, or the place among a fact's registers. Nothing happens for none.
    Chosen(Expr),
}

impl Subject {
    /// The expressions that it evaluates.
    pub fn inputs(&self) -> impl Iterator<Item = &Expr> {
        let player = if let Whose::Chosen(player) = &self.whose { Some(player) } else { None };
        self.each.iter().map(|each| &each.collection).chain(player)
    }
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
    /// The settings that are folded into it, and the steps that it may take.
    pub settings: Vec<(String, Value)>,
    pub steps: u64,
    /// For a card that follows, and for one that leads. They are made when first asked for.
    pub sieves: OnceLock<Option<[Sieve; 2]>>,
}

impl Rule {
    /// The expressions that decide whether it applies.
    pub fn inputs(&self) -> impl Iterator<Item = &Expr> {
        self.subject.inputs().chain([&self.condition])
    }

    /// The kind of the elements of its `for each`.
    pub fn repeats_for(&self) -> Option<Kind> {
        self.subject.each.first().map(|each| each.kind)
    }

    /// The condition for all cards at once, unless the rule has a `for`.
    #[inline]
    pub fn sieve(&self, leads: bool, vocabulary: &Vocabulary) -> Option<&Sieve> {
        let both =
            || [false, true].map(|leads| Sieve::new(&self.condition, leads, &vocabulary.deck));
        let sieves = self.sieves.get_or_init(|| self.subject.inputs().next().is_none().then(both));
        Some(&sieves.as_ref()?[usize::from(leads)])
    }

    /// The line that the condition keeps the stack from reaching, if it plainly names one.
    pub fn line_limit(&self, machine: &Machine) -> Option<usize> {
        let is_height = |expr: &Expr| {
            matches!(expr.op(), Op::Read(Register::LINES) | Op::Well(WellMeasure::Height, _))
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
            limit = limit.or(usize::try_from(bound + beyond).ok());
        });
        limit
    }
}
