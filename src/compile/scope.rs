//! What an expression can see: the facts of its moment, and its variables.

use std::rc::Rc;

use super::typed::Typed;
use crate::eval::Vocabulary;
use crate::model::{Moment, Timing};
use crate::source::Span;
use crate::syntax::tree::Name;

/// When an expression is evaluated.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum When {
    /// In a setting or a starting value, before there is any game.
    Load,
    /// When a log's givens are known and nothing else is; with where that is, in words.
    Setup(&'static str),
    /// In `sitting out`.
    Between,
    /// In the condition of an `offer`.
    Offer,
    Show,
    Chooser,
    /// In `each deal`, which is also worked out before the first.
    EachDeal,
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
    pub fn phrase(self, vocabulary: &Vocabulary) -> String {
        match self {
            Self::Load => "in a value that is fixed before the game".to_owned(),
            Self::Setup(place) => format!("in {place}"),
            Self::Between => "between rounds".to_owned(),
            Self::Offer => "in an `offer`".to_owned(),
            Self::Show => "in `show`".to_owned(),
            Self::Chooser => "in `chooser`".to_owned(),
            Self::EachDeal => "in `each deal`".to_owned(),
            Self::At(moment) => format!("`{}`", moment.phrase(vocabulary)),
            Self::Winner | Self::Anywhere => "in `winner`".to_owned(),
        }
    }
}

#[derive(Clone)]
pub struct Scope<'a> {
    pub when: When,
    /// In a phase's own clauses, when that phase is held.
    pub timing: Option<Timing>,
    pub locals: Vec<Local<'a>>,
    /// A call's values, or the player whose score it is. Definitions see them as they see facts.
    pub at_hand: Rc<[Local<'a>]>,
    /// The use of a definition that led here.
    pub via: Option<Span>,
    /// How often a `for each` may repeat it.
    pub repeats: u64,
}

impl<'a> Scope<'a> {
    pub fn at(when: impl Into<When>) -> Self {
        Self {
            when: when.into(),
            timing: None,
            locals: Vec::new(),
            at_hand: [].into(),
            via: None,
            repeats: 1,
        }
    }

    /// For writing out a declaration that is used at `span`. It sees no variables but its own.
    pub fn inside(&self, locals: Vec<Local<'a>>, span: Span) -> Self {
        Self { locals, at_hand: self.at_hand.clone(), via: self.via.or(Some(span)), ..*self }
    }

    /// Lets definitions see its variables too.
    pub fn shared(self) -> Self {
        Self { at_hand: self.locals.as_slice().into(), ..self }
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
