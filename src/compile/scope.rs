//! What an expression can see: the facts of its moment, and its variables.

use super::typed::Typed;
use crate::model::Moment;
use crate::source::Span;
use crate::syntax::tree::Name;

/// When an expression is evaluated.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum When {
    /// In a setting or a starting value, before there is any game.
    Load,
    /// In `columns`, when a log's givens are known and nothing else is.
    Setup,
    At(Moment),
    Winner,
    /// In a definition that is checked apart from its uses.
    Anywhere,
}

impl From<Moment> for When {
    fn from(moment: Moment) -> Self {
        Self::At(moment)
    }
}

impl When {
    pub fn phrase(self) -> String {
        match self {
            Self::Load => "in a value that is fixed before the game".to_owned(),
            Self::Setup => "in `columns`".to_owned(),
            Self::At(moment) => format!("`{}`", moment.phrase()),
            Self::Winner | Self::Anywhere => "in `winner`".to_owned(),
        }
    }
}

#[derive(Clone)]
pub struct Scope<'a> {
    pub when: When,
    pub locals: Vec<Local<'a>>,
    /// The use of a definition that led here.
    pub via: Option<Span>,
    /// How often a `for each` may repeat it.
    pub repeats: u64,
}

impl<'a> Scope<'a> {
    pub fn at(when: impl Into<When>) -> Self {
        Self { when: when.into(), locals: Vec::new(), via: None, repeats: 1 }
    }

    pub fn local(&self, name: &str) -> Option<&Local<'a>> {
        self.locals.iter().rfind(|local| local.name == name)
    }
}

/// A quantifier's variable, or a parameter.
#[derive(Clone)]
pub struct Local<'a> {
    pub name: &'a str,
    pub declared: Span,
    pub value: Typed,
}

impl<'a> Local<'a> {
    pub fn new(name: &'a Name, value: Typed) -> Self {
        Self { name: &name.value, declared: name.span, value }
    }
}
