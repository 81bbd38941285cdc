//! What a game keeps: values that a log gives, and remembered facts with their updates.

use std::fmt;

use super::Subject;
use crate::eval::{Expr, Message, Register, Seat, Type, Value, Vocabulary};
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
    pub fn register_for(&self, player: Option<Seat>) -> Register {
        self.register.plus(player.map_or(0, Seat::index))
    }

    /// Its registers: one, or one for each player.
    pub fn registers(&self, vocabulary: &Vocabulary) -> impl Iterator<Item = Register> + use<> {
        let (first, count) =
            (self.register, if self.per_player { vocabulary.players.len() } else { 1 });
        (0..count).map(move |offset| first.plus(offset))
    }

    /// How an expression would read one of its registers.
    pub fn written(&self, register: Register, vocabulary: &Vocabulary) -> String {
        if !self.per_player {
            return self.name.clone();
        }
        format!("{}[{}]", self.name, vocabulary.players[(register.0 - self.register.0) as usize])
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
