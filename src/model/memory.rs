//! What a game keeps: values that a log gives, and remembered facts with their updates.

use std::fmt;

use super::Subject;
use crate::eval::{Expr, Message, Register, Type, Value, Vocabulary};
use crate::source::Span;

/// The numbers that a setting may be.
#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    pub low: Value,
    pub high: Option<Value>,
    pub span: Span,
}

impl Bounds {
    pub fn contains(self, value: Value) -> bool {
        value >= self.low && self.high.is_none_or(|high| value <= high)
    }
}

impl fmt::Display for Bounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.high {
            Some(high) => write!(f, "from {} to {high}", self.low),
            None => write!(f, "{} or more", self.low),
        }
    }
}

/// A named register, or one for each player.
#[derive(Clone, Debug)]
pub struct Fact {
    pub name: String,
    pub ty: Type,
    pub per_player: bool,
    pub register: Register,
}

impl Fact {
    /// How an expression would read it.
    pub fn written(&self, player: Option<usize>, vocabulary: &Vocabulary) -> String {
        match player {
            Some(player) => format!("{}[{}]", self.name, vocabulary.players[player]),
            None => self.name.clone(),
        }
    }
}

/// A setting that a log may choose.
#[derive(Clone, Debug)]
pub struct Given {
    pub fact: Fact,
    pub bounds: Option<Bounds>,
    pub has_default: bool,
    /// Whether `--set` has fixed it, whatever the log says.
    pub pinned: bool,
}

#[derive(Clone, Debug)]
pub struct Update {
    /// Its place among the rule set's facts.
    pub fact: usize,
    pub register: Register,
    pub subject: Subject,
    pub guard: Option<Expr>,
    pub change: Change,
    pub value: Expr,
    pub because: Option<Message>,
    pub span: Span,
}

impl Update {
    /// The expressions that decide the new value.
    pub fn inputs(&self) -> impl Iterator<Item = &Expr> {
        self.subject.inputs().chain(&self.guard).chain([&self.value])
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Include,
    Exclude,
    Increase,
    Decrease,
    Assign,
}
