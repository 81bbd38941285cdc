//! Who sees what. None of this changes a verdict.

use super::memory::Fact;
use crate::eval::{Expr, Type};

#[derive(Clone, Debug, Default)]
pub struct Sight {
    /// The forms of call whose values only their player sees.
    pub secret_calls: Vec<u8>,
    pub shown: Vec<Shown>,
    /// The set of players whose hands lie open.
    pub open_hands: Option<Expr>,
}

/// Something that lies on the table for all.
#[derive(Clone, Debug)]
pub struct Shown {
    pub label: String,
    pub value: ShownValue,
    pub guard: Option<Expr>,
}

#[derive(Clone, Debug)]
pub enum ShownValue {
    One(Expr, Type),
    /// A fact that is kept per something.
    Each(Fact),
}
