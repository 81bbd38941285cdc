//! What a game keeps: values that a log gives, and remembered facts with their updates.

use std::fmt;
use std::sync::Arc;

use super::Subject;
use super::pile::{Draw, PileOrder, PileWork};
use crate::eval::{Copies, Expr, Kind, Machine, Message, NONE, Register, Type, Value, Vocabulary};
use crate::source::Span;

/// The numbers that a setting may be.
#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    pub low: Value,
    pub high: Option<Value>,
    pub span: Span,
}

impl Bounds {
    /// `none` is in every range whose type lets it through.
    pub fn contains(self, value: Value) -> bool {
        value == NONE || value >= self.low && self.high.is_none_or(|high| value <= high)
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

/// The numbers that a given may be. Its ends may read other givens.
#[derive(Clone, Debug)]
pub struct Range {
    pub low: Expr,
    pub high: Option<Expr>,
    pub span: Span,
}

impl Range {
    pub fn ends(&self) -> impl Iterator<Item = &Expr> {
        [&self.low].into_iter().chain(&self.high)
    }

    pub fn bounds(&self, machine: &mut Machine) -> Bounds {
        Bounds {
            low: self.low.eval(machine),
            high: self.high.as_ref().map(|high| high.eval(machine)),
            span: self.span,
        }
    }
}

/// A named register, or one for each value of a kind or of two.
#[derive(Clone, Debug)]
pub struct Fact {
    pub name: String,
    pub ty: Type,
    pub per: Vec<Kind>,
    pub register: Register,
}

impl Fact {
    /// How many registers it has.
    pub fn size(&self, vocabulary: &Vocabulary) -> usize {
        self.per.iter().map(|&kind| vocabulary.slots(kind)).product()
    }

    /// The register for a value of each kind that it is kept per.
    pub fn register_for(&self, keys: &[Value], vocabulary: &Vocabulary) -> Register {
        let places = self.per.iter().zip(keys);
        self.register.plus(
            places.fold(0, |place, (&kind, &key)| {
                place * vocabulary.slots(kind) + kind.index_of(key)
            }),
        )
    }

    /// Each register that is in use.
    pub fn registers(&self, vocabulary: &Vocabulary) -> Vec<Register> {
        let mut places = vec![0];
        for &kind in &self.per {
            let (slots, values) = (vocabulary.slots(kind), vocabulary.values(kind));
            let within =
                |place: usize| values.iter().map(move |&key| place * slots + kind.index_of(key));
            places = places.into_iter().flat_map(within).collect();
        }
        places.into_iter().map(|place| self.register.plus(place)).collect()
    }

    /// The names of the values that one of its registers is for.
    pub fn keys(&self, register: Register, vocabulary: &Vocabulary) -> Vec<String> {
        let mut place = (register.0 - self.register.0) as usize;
        let name = |&kind: &Kind| {
            let index = place % vocabulary.slots(kind);
            place /= vocabulary.slots(kind);
            vocabulary.show(vocabulary.element(kind, index), Type::One(kind))
        };
        let mut keys: Vec<_> = self.per.iter().rev().map(name).collect();
        keys.reverse();
        keys
    }

    /// How an expression would read one of its registers.
    pub fn written(&self, register: Register, vocabulary: &Vocabulary) -> String {
        self.keys(register, vocabulary)
            .iter()
            .fold(self.name.clone(), |all, key| format!("{all}[{key}]"))
    }
}

/// A setting that a log may choose.
#[derive(Clone, Debug)]
pub struct Given {
    pub fact: Fact,
    pub range: Option<Range>,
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
    /// The deck's copies, for a set of cards that may hold some.
    pub copies: Option<Arc<Copies>>,
    pub because: Option<Message>,
    pub pile_work: Option<Box<PileWork>>,
    pub span: Span,
}

impl Update {
    pub fn draw(&self) -> Option<&Draw> {
        self.pile_work.as_ref()?.draw.as_ref()
    }

    /// The order of the pile that it changes, if it changes one that has an order.
    pub fn order(&self) -> Option<PileOrder> {
        self.pile_work.as_ref()?.own
    }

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
