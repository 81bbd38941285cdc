//! What turns deals into a match.

use super::memory::Fact;
use crate::eval::{Expr, Register};
use crate::source::Span;

#[derive(Clone, Debug)]
pub struct Match {
    pub span: Span,
    /// The deal's number, and the first of the players' totals before it.
    pub deal: Register,
    pub totals: Register,
    /// The remembered facts that a deal takes over from the last.
    pub kept: Vec<Fact>,
    pub givens: Vec<EachDeal>,
    pub until: Expr,
    pub until_span: Span,
}

/// A given that the match sets.
#[derive(Clone, Debug)]
pub struct EachDeal {
    pub register: Register,
    pub value: Expr,
    /// Whether it is left to the log in the first deal.
    pub is_later: bool,
}
